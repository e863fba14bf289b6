// What the console says and keeps when it cannot know whether a request was carried out, or by whom.

import assert from "node:assert/strict";
import { test } from "node:test";

import { heading, openConsole, press, pressUnanswered, see, type } from "./console-support.js";
import { loseAnswers, useSite } from "./support.js";

const site = useSite();
const readOrder = (order) => site.api("GET", `/v1/orders/${order.id}`);
const readShow = (show) => site.api("GET", `/v1/shows/${show.id}`);
const editShow = (show, changes) => site.api("PATCH", `/v1/shows/${show.id}`, changes, { ifMatch: "*" });
const price = (page) => page.getByLabel("Price", { exact: true });

for (const email of ["ada@example.org", "ada@example.net"]) {
  test(`a typo whose save got no answer can be replaced by ${email}`, async (t) => {
    const order = await site.sell(await site.createShow(), [1]);
    const page = await openConsole(site, t, `/orders/${order.id}`);
    await press(page, "Edit buyer");
    await type(page, "Email", "typo@example.org");
    await pressUnanswered(page, "Save", `**/v1/orders/${order.id}`);
    await type(page, "Email", email);
    await press(page, "Save");
    await see(page, "typo@example.org can still open");
    assert.equal(await page.locator("#toast").textContent(), "Saved.");
    assert.equal((await readOrder(order)).buyer.email, email);
  });
}

test("a price whose save got no answer can be put back, beside another desk's new price", async (t) => {
  const show = await site.createShow();
  const page = await openConsole(site, t, `/shows/${show.id}/edit`);
  await price(page).fill("52");
  await pressUnanswered(page, "Save", `**/v1/shows/${show.id}`);
  await editShow(show, { prices: [...(await readShow(show)).prices, { category: "Box", amount: 9000 }] });
  await price(page).fill("25");
  await press(page, "Save");
  await see(page, "Saved, along with");
  assert.deepEqual((await readShow(show)).prices.map(({ amount }) => amount), [2500, 9000]);
});

test("a price is not merged unseen into another desk's new currency", async (t) => {
  const show = await site.createShow();
  const page = await openConsole(site, t, `/shows/${show.id}/edit`);
  await price(page).fill("30");
  await editShow(show, { currency: "JPY" });
  await press(page, "Save");
  await see(page, "changed the currency to JPY, so nothing is saved yet");
  assert.equal((await readShow(show)).prices[0].amount, 2500);
  await price(page).fill("4800");
  await press(page, "Save");
  await heading(page, show.title).waitFor();
  assert.equal((await readShow(show)).prices[0].amount, 4800);
});

for (const [way, advice] of [
  ["Cash", "Hand back the €50.00"],
  ["Card terminal", "Refund the €50.00"],
]) {
  test(`a duplicated tab does not sell the same cart again: ${way}`, async (t) => {
    const page = await openConsole(site, t, `/counter/${(await site.createShow()).id}`);
    await press(page, "Add");
    await see(page, "2 tickets");
    const [copy] = await Promise.all([page.waitForEvent("popup"), page.evaluate(() => void open(location.href))]);
    await see(copy, "2 tickets");
    await press(page, "Cash");
    await see(page, "Sold: €50.00");
    await press(copy, way);
    await see(copy.getByRole("dialog"), `Your payment was not recorded. ${advice}`);
  });
}

test("a reloaded tab repeats its key", async (t) => {
  const order = await site.order(await site.createShow(), [1]);
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await page.route("**/payments", (route) => route.abort());
  const keyOfPayment = async () => {
    await press(page, "Take payment");
    const [request] = await Promise.all([page.waitForRequest("**/payments"), press(page, "Cash")]);
    await page.reload();
    return request.headers()["idempotency-key"];
  };
  assert.equal(await keyOfPayment(), await keyOfPayment());
});

test("a key or a show that was made without an answer is shown", async (t) => {
  const keys = await openConsole(site, t, "/keys");
  await type(keys, "Name", "Foyer desk");
  await pressUnanswered(keys, "Create key", "**/v1/keys");
  await keys.getByRole("button", { name: "Revoke: Foyer desk" }).waitFor();

  const page = await openConsole(site, t, "/shows/new");
  await type(page, "Title", "Unanswered");
  await type(page, "Starts", `${new Date().getFullYear() + 2}-06-01T19:30`);
  await loseAnswers(page, "**/v1/shows", 1);
  await press(page, "Create show");
  await see(page, "The show is saved as a draft.");
});
