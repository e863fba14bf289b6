// Writing to a show's audience.

import assert from "node:assert/strict";
import { test } from "node:test";

import { mailSink } from "./audience-support.js";
import { openConsole, press, see, type, visit } from "./console-support.js";
import { assertAccessible, eventually, MARKUP, useSite } from "./support.js";

const sink = await mailSink();
const site = useSite(sink.flags);

/** The messages screen of a show that has an order for each address, and one without any. */
async function audience(t, addresses) {
  const show = await site.createShow();
  for (const [index, email] of [...addresses, null].entries()) await site.sell(show, [index + 1], { email });
  const path = `/shows/${show.id}/messages`;
  const subjects = async () => (await site.api("GET", `/v1${path}`)).items.map(({ subject }) => subject);
  return { page: await openConsole(site, t, path), path, subjects };
}

async function write(page, subject, text = "The doors open late.") {
  await type(page, "Subject", subject);
  await type(page, "Text", text);
}

test("a message is previewed, tried and sent, and a viewer sees how far it got", async (t) => {
  const { page, path } = await audience(t, ["ada@example.org", "unknown@example.org"]);
  await see(page, "It will reach 2 orders. 1 order has no email address");
  await write(page, "Late start", MARKUP);
  await page.reload();
  const mail = page.frameLocator("main iframe");
  await see(mail, MARKUP);
  assert.equal(await mail.getByRole("heading").evaluate((title) => getComputedStyle(title).fontSize), "26px");

  await type(page, "Your email address", "unknown@example.org");
  await press(page, "Send a test");
  await see(page, /refused the test.*No such mailbox/);
  await type(page, "Your email address", "me@example.org");
  await press(page, "Send a test");
  await see(page, "on its way to me@example.org");
  await assertAccessible(page);

  await press(page, "Review and send");
  await see(page.getByRole("dialog"), /Twelfth Night on .*12 Jun.*19:30/);
  await see(page.frameLocator("dialog iframe"), MARKUP);
  const release = sink.hold();
  await page.getByRole("button", { name: "Send to 2 orders" }).dblclick();
  await see(page, /\d waiting/);
  release();
  await see(page, "Sent to 1 of 2 orders 1 failed");
  assert.deepEqual(sink.recipientsOf("Late start"), ["ada@example.org", "me@example.org"]);
  await page.reload();
  assert.equal(await page.getByLabel("Subject").inputValue(), "");
  assert.equal(await page.getByLabel("Your email address").inputValue(), "me@example.org");
  await visit(page, "/");
  await see(page, "An email to an audience could not be sent");

  const { key } = await site.api("POST", "/v1/keys", { name: "Accounts", role: "viewer" });
  const viewer = await openConsole(site, t, path, { key });
  await see(viewer, "Late start");
  assert.equal(await viewer.locator("main :is(form, button)").count(), 0);
});

test("neither a reload without an answer nor a colleague's message leads to one too many", async (t) => {
  const { page, path, subjects } = await audience(t, ["ada@example.org"]);
  /** Reloads while the request is on its way, and gives what lets it arrive. */
  const sendAndReload = async () => {
    await page.route(`**/v1${path}`, () => {}, { times: 1 });
    await press(page, "Review and send");
    const [request] = await Promise.all([page.waitForRequest(`**/v1${path}`), press(page, "Send to 1 order")]);
    await page.reload();
    await see(page, "Sending has not been confirmed");
    return () => fetch(request.url(), { method: "POST", headers: request.headers(), body: request.postData() });
  };

  await write(page, "First");
  await (await sendAndReload())();
  await page.reload();
  await see(page, "Your last message did go out");
  assert.equal(await page.getByLabel("Subject").inputValue(), "");
  await page.reload();
  await page.getByLabel("Subject").waitFor();
  assert.equal(await page.getByText("Your last message did go out").count(), 0);

  // The first attempt arrives at the last moment, and its words have been changed since.
  await write(page, "Second");
  const arrive = await sendAndReload();
  await write(page, "Second, reworded");
  await page.route(`**/v1${path}`, (route) => arrive().then(() => route.continue()), { times: 1 });
  await press(page, "Review and send");
  await press(page, "Send to 1 order");
  await see(page, "Your earlier attempt went through");
  assert.deepEqual(await subjects(), ["Second", "First"]);

  const otherTab = await page.context().newPage();
  await otherTab.goto(page.url());
  assert.equal(await otherTab.getByLabel("Subject").inputValue(), "Second, reworded");
  await write(page, "Third");
  await press(page, "Review and send");
  await see(page, "already sent this audience “Second”");
  await site.api("POST", `/v1${path}`, { subject: "From a colleague", text: "Late." });
  await press(page, "Send to 1 order");
  await see(page, "already sent this audience “From a colleague”");
  assert.equal((await subjects()).length, 3);
  await press(page, "Send to 1 order");
  await eventually(() => otherTab.getByLabel("Subject").inputValue(), "");
  assert.deepEqual(await subjects(), ["Third", "From a colleague", "Second", "First"]);
});
