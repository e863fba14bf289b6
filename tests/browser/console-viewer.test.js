// The viewer, who reads the console and changes nothing.

import assert from "node:assert/strict";
import { test } from "node:test";

import { heading, openConsole, payFor, press, see, THREE_TYPES, type, visit } from "./console-support.js";
import { assertAccessible, PHONE, useSite } from "./support.js";

const site = useSite();

test("a viewer reads every screen, with nothing to press that would be refused", async (t) => {
  const { id: production_id } = await site.api("POST", "/v1/productions", { title: "Winter season" });
  const show = await site.createShow({ prices: THREE_TYPES, production_id });
  const dropped = await site.createShow({ title: "Lear" });
  const [paid, unpaid] = [await site.sell(show, [1]), await site.order(show, [2])];
  const owed = await site.sell(dropped, [1]);
  await payFor(site, unpaid, "cash", 500);
  await site.api("POST", `/v1/shows/${show.id}/scans`, { code: paid.tickets[0].code });
  await site.api("POST", `/v1/shows/${show.id}/blocks`, { seat_ids: [9], blocked: true, note: "Sound desk" });
  await site.api("POST", `/v1/shows/${dropped.id}/cancel`, {}, { ifMatch: "*" });

  const admin = await openConsole(site, t, "/keys");
  await type(admin, "Name", "Accounts");
  await admin.getByLabel("Role").selectOption("Viewer");
  await press(admin, "Create key");
  const key = await admin.getByRole("dialog").getByRole("textbox").last().inputValue();

  const page = await site.open(t, "/staff");
  const refused = [];
  page.on("response", (response) => response.status() >= 400 && refused.push(response.url()));
  await type(page, "Staff key", key);
  await press(page, "Sign in");
  await heading(page, "Overview").waitFor();
  const tabs = await page.locator("#sections a").allTextContents();
  assert.deepEqual(tabs, ["Overview", "Orders", "Unpaid", "Shows", "Takings"]);

  const files = ["Orders", "Door list", "Plan"];
  const periods = ["Today", "Yesterday", "This month", "Last month", "All time"];
  const sellers = [`/orders/${paid.id}/print`, `/orders/${paid.id}/move`, `/counter/${show.id}`];
  const screens = [
    ["/shows", "Lear", ["Past shows"]],
    ["/", "Coming up", []],
    [`/shows/${dropped.id}`, "€25.00 to hand back", ["Seats", "Messages", ...files]],
    [`/shows/${show.id}`, "Net sales", ["Seats", "Messages", ...files]],
    ["/productions", "Winter season", []],
    [`/productions/${production_id}`, "1 of 30 sold", []],
    [`/shows/${show.id}/seats`, "1 blocked", []],
    ["/orders?status=to_hand_back", owed.reference, []],
    ["/unpaid", unpaid.reference, []],
    [`/orders/${owed.id}`, "There is €25.00 to hand back", []],
    [`/orders/${unpaid.id}`, "€20.00 is due", []],
    [`/orders/${paid.id}`, "was scanned in", []],
    ["/takings/day", paid.reference, ["Print", "Show the day"]],
    ["/takings", "In EUR", ["Show takings", ...periods]],
    ["/takings/tax", "Net of tax", ["Show tax", ...periods]],
    ["/takings/ledger", "accountant", ["Download", ...periods]],
    ...sellers.map((path) => [path, "Not found", []]),
  ];
  const controls = page.locator("main :is(button, .button):not(.seatmap *)").filter({ visible: true });
  for (const [path, text, expected] of screens) {
    await visit(page, path);
    await see(page.locator("main"), text);
    assert.deepEqual(await controls.allTextContents(), expected, path);
    if (expected.includes("Plan"))
      for (const name of files) await Promise.all([page.waitForEvent("download"), press(page, name)]);
  }
  assert.deepEqual(refused, []);
});

test("the door refuses a viewer's key, and leaves its console signed in", async (t) => {
  const show = await site.createShow({ title: "Macbeth" });
  const [{ code }] = (await site.sell(show, [1])).tickets;
  const keyOf = async (role) => (await site.api("POST", "/v1/keys", { name: role, role })).key;
  const key = await keyOf("viewer");
  const typed = await site.open(t, "/door", PHONE);
  await type(typed, "Staff key", key);
  await press(typed, "Sign in");
  await heading(typed, "This key cannot scan tickets").waitFor();
  await assertAccessible(typed);
  await type(typed, "Staff key", await keyOf("door"));
  await press(typed, "Sign in");
  await heading(typed, "Which show?").waitFor();

  const desk = await openConsole(site, t, "/", { key });
  const door = await desk.context().newPage();
  await door.goto(`/door#${code}`);
  await heading(door, "This key cannot scan tickets").waitFor();
  await desk.reload();
  await heading(desk, "Overview").waitFor();
  await press(door, "Sign out");
  await heading(desk, "Staff sign-in").waitFor();
});

test("a tab does not keep a key that another tab has replaced", async (t) => {
  const { key } = await site.api("POST", "/v1/keys", { name: "Accounts", role: "viewer" });
  const first = await openConsole(site, t, "/");
  await first.getByRole("link", { name: "Counter" }).first().waitFor();
  await (await first.context().newPage()).goto(`/staff#key=${key}`);
  await first.getByText("Accounts", { exact: true }).waitFor();
  assert.equal(await first.getByRole("link", { name: "Counter" }).count(), 0);
});
