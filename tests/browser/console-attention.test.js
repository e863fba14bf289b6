// What the overview asks staff to look at.

import assert from "node:assert/strict";
import { test } from "node:test";

import { openConsole, press, refusingMailServer, see, visit } from "./console-support.js";
import { assertAccessible, eventually, MARKUP, useSite } from "./support.js";

const site = useSite(await refusingMailServer());

test("mail that could not be sent is listed, and can be retried", async (t) => {
  const order = await site.sell(await site.createShow(), [1]);
  await eventually(async () => (await site.api("GET", "/v1/jobs")).items.length, 1);
  const page = await openConsole(site, t, "/");
  await page.getByText("Technical details").click();
  await see(page, "No mail today");
  await assertAccessible(page);
  const [retried] = await Promise.all([
    page.waitForResponse("**/retry"),
    press(page, "Retry: An email could not be sent"),
  ]);
  const job = await retried.json();
  assert.deepEqual([job.subject, job.attempts], [order.id, 0]);
});

test("sending tickets again makes one more mail, though two desks press it", async (t) => {
  const order = await site.sell(await site.createShow(), [1]);
  const mails = async () => (await site.api("GET", "/v1/jobs")).items.filter((job) => job.subject === order.id).length;
  await eventually(mails, 1);
  const [page, otherDesk] = await Promise.all([1, 2].map(() => openConsole(site, t, `/orders/${order.id}`)));
  await press(page, "Send again");
  await see(page, "on their way to ada@example.org");
  await press(otherDesk, "Send again");
  await see(otherDesk, "They are not sent twice");
  await eventually(mails, 2);
});

test("a key that Stripe refuses is put in a few words, on the overview and on the order", async (t) => {
  const order = await site.sell(await site.createShow(), [1], { name: "No address" });
  const cause = "Stripe: --stripe-secret-key needs Refunds write: The provided key lacks rak_charge_write";
  const job = { id: "job", kind: "send_refund", subject: order.id, last_error: cause, run_at: null };
  const page = await openConsole(site, t, "/orders");
  await page.route(/v1\/jobs\?/, (route) => route.fulfill({ json: { items: [job] } }));
  for (const path of ["/", `/orders/${order.id}`]) {
    await visit(page, path);
    await see(page, "Our Stripe key lacks a permission");
    assert.doesNotMatch(await page.locator("main").innerText(), /secret-key/);
  }
});

test("the overview's day follows the shows' clock, wherever the device is", async (t) => {
  await site.sell(await site.createShow(), [1], { name: "No address" });
  // These two are never on the same day.
  const headings = ["Pacific/Kiritimati", "Pacific/Pago_Pago"].map(async (timezoneId) => {
    const page = await openConsole(site, t, "/", { timezoneId });
    return page.locator(".heading p, dd").allTextContents();
  });
  const [east, west] = await Promise.all(headings);
  assert.deepEqual(east, west);
});

test("work that has waited over a minute is listed", async (t) => {
  const page = await openConsole(site, t, "/orders");
  const since = (seconds) => new Date(Date.now() - seconds * 1000);
  const items = [
    { kind: "send_mail", waiting: 1200, waiting_since: since(300), failed: 0 },
    { kind: "send_refund", waiting: 3, waiting_since: since(1), failed: 0 },
  ];
  await page.route("**/v1/jobs/backlog", (route) => route.fulfill({ json: { items } }));
  await visit(page, "/");
  await see(page, "1,200 emails are waiting to be sent");
  await see(page, "The oldest for 5 minutes");
  assert.equal(await page.getByText("refunds are waiting").count(), 0);
});

test("a ticket that two doors admitted is reported with both scans", async (t) => {
  const show = await site.createShow({ starts_at: new Date(Date.now() + 3_600_000).toISOString() });
  const { tickets } = await site.sell(show, [1], { name: "Zoë Quill" });
  for (const [device, door] of [
    ["first-device", "North"],
    ["second-device", MARKUP],
  ]) {
    const scan = {
      number: 1,
      scan_id: `${device}-scan`,
      ticket_id: tickets[0].id,
      direction: "in",
      scanned_at: new Date(),
    };
    await site.api("POST", `/v1/shows/${show.id}/scans/sync`, { device, door, scans: [scan] });
  }
  const page = await openConsole(site, t, "/");
  await page.getByRole("listitem").filter({ hasText: "1 ticket was admitted at two doors" }).getByRole("link").click();
  const line = await page.getByRole("listitem").filter({ hasText: "Zoë Quill" }).textContent();
  assert.ok(line.includes("in at North") && line.includes(`in at ${MARKUP}`), line);
  await assertAccessible(page);
});

test("thousands of failed mails take one line, and hide no other failure", async (t) => {
  const page = await openConsole(site, t, "/orders");
  const job = (kind, id) => ({ id, kind, subject: `ord_${id}`, last_error: "The mail server said no", run_at: null });
  const jobs = [...Array.from({ length: 3000 }, (_, id) => job("send_bulk_mail", id)), job("send_refund", "last")];
  const items = [
    { kind: "send_bulk_mail", waiting: 40, waiting_since: new Date(Date.now() - 300_000), failed: 3000 },
    { kind: "send_refund", waiting: 0, waiting_since: null, failed: 1 },
  ];
  await page.route("**/v1/jobs/backlog", (route) => route.fulfill({ json: { items } }));
  await page.route(/v1\/jobs\?/, (route) => {
    const query = new URL(route.request().url()).searchParams;
    const [from, end] = [Number(query.get("cursor")), Number(query.get("cursor")) + Number(query.get("limit"))];
    return route.fulfill({ json: { items: jobs.slice(from, end), next_cursor: end < jobs.length ? end : null } });
  });
  await visit(page, "/");
  await see(page, "3,000 emails to an audience could not be sent");
  await see(page, "40 emails to an audience are waiting");
  assert.equal(await page.getByText("Technical details").count(), 1);
  await press(page, "List: A refund could not be sent to Stripe");
  assert.equal(await page.getByRole("dialog").getByRole("link").getAttribute("href"), "#/orders/ord_last");
  await press(page, "Done");
  // The server does not know this job, as it would not one that has succeeded meanwhile.
  const retried = page.waitForRequest("**/last/retry");
  await press(page, "Retry all: A refund could not be sent to Stripe");
  await retried;
  await see(page, "Trying again now");
});
