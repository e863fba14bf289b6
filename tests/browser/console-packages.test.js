// Packages and their renewals in the console.

import assert from "node:assert/strict";
import { test } from "node:test";

import { follow, heading, openConsole, payFor, press, see, THREE_TYPES, type, visit } from "./console-support.js";
import { assertAccessible, loseAnswers, MARKUP, rows, useSite } from "./support.js";

const site = useSite();
const YEAR = new Date().getFullYear() + 2;

const showOn = (day, title, fields) => site.createShow({ title, starts_at: `${YEAR}-${day}T19:30:00`, ...fields });
const idsOf = (shows) => shows.map(({ id }) => id);
const createPackage = (title, shows) =>
  site.api("POST", "/v1/packages", { title, show_ids: idsOf(shows), prices: [{ category: "Standard", amount: 4000 }] });
const tick = (page, name) => page.getByRole("checkbox", { name }).check();
const pressFor = (page, name) => page.getByRole("button", { name }).click();

async function subscribe(pack, seatIds, buyer) {
  const { id } = await site.api("POST", "/v1/carts", { show_id: pack.show_ids[0] });
  const { cart } = await site.api("POST", `/v1/carts/${id}/holds/package`, { package_id: pack.id, seat_ids: seatIds });
  const order = await site.api("POST", `/v1/carts/${id}/checkout`, { buyer }, { ifMatch: cart.etag });
  await payFor(site, order, "cash");
  return order;
}

test("a package is made, merged with another's edit, mended after a cancellation and deleted", async (t) => {
  const late = await showOn("03-20", "Lear", { prices: THREE_TYPES });
  const early = await showOn("03-01", "Médée", { prices: THREE_TYPES });
  await showOn("03-05", "Tour", { currency: "GBP" });
  await showOn("03-06", "Studio", { plan: { seats: rows(1, 2, { section: "Floor" }) } });
  const page = await openConsole(site, t, "/packages");
  await follow(page, "New package");
  await type(page, "Title", MARKUP);
  await press(page, "Create package");
  await see(page, "Choose at least one date.");
  await tick(page, "Lear");
  await type(page, "Standard, Standard", "45");
  for (const [title, fault] of Object.entries({ Tour: "different currencies", Studio: "No seat is on all" })) {
    await tick(page, title);
    await press(page, "Create package");
    await see(page, fault);
    await pressFor(page, `Remove: ${title}`);
  }
  await type(page, "Find dates", "medee");
  assert.equal(await page.locator(".date-choices input").count(), 1);
  await tick(page, "Médée");
  await page.getByLabel(/Child.*Bought singly: €20.00/).fill("15");
  await assertAccessible(page);
  await press(page, "Create package");
  await heading(page, MARKUP).waitFor();
  await see(page, "Free on all dates30");
  const path = `/v1/packages/${page.url().split("/").at(-1)}`;
  const read = async () => {
    const { show_ids, prices, closed } = await site.api("GET", path);
    return [show_ids, prices.map(({ amount }) => amount), closed];
  };
  assert.deepEqual(await read(), [idsOf([early, late]), [4500, 1500], false]);

  const middle = await showOn("03-10", "Faust");
  await follow(page, "Edit");
  await tick(page, "Faust");
  await type(page, "Standard, Standard", "80");
  const unseen = await showOn("03-25", "Nora");
  const theirs = { show_ids: idsOf([early, late, unseen]), prices: [THREE_TYPES[0], THREE_TYPES[1]] };
  await site.api("PATCH", path, theirs, { ifMatch: "*" });
  await press(page, "Save");
  await see(page, "Someone else has changed the dates");
  await page.getByRole("radio", { name: "Yours" }).check();
  await press(page, "Save now");
  await press(page, "Close online sales");
  await see(page, "The shop does not sell it.");
  assert.deepEqual(await read(), [idsOf([early, middle, late, unseen]), [8000, 1000], true]);

  await follow(page, "Faust");
  await press(page, "Delete show");
  await see(page, "once you have taken it out of");
  await press(page, "Go back");
  await press(page, "Cancel show");
  await see(page, "comes off sale");
  await tick(page, "I understand");
  await press(page, "Cancel the show");
  await see(page, "The show is cancelled.");
  await follow(page, MARKUP);
  await heading(page, "This package is not on sale").waitFor();
  assert.equal(await page.getByRole("link", { name: "Sell at the counter" }).count(), 0);
  await pressFor(page, "Take it out");
  await type(page, "Standard, Standard", "60");
  await press(page, "Save");
  await see(page, "The date is out of the package.");
  await press(page, "Reopen online sales");
  await see(page, "Online sales are reopened.");
  assert.deepEqual(await read(), [idsOf([early, late, unseen]), [6000, 1000], false]);

  await follow(page, "Edit");
  await pressFor(page, "Remove: Nora");
  await press(page, "Save");
  await see(page, "would cost €60.00 in the package, and €50.00 bought singly.");
  await press(page, "Save anyway");
  await press(page, "Delete package");
  assert.deepEqual(await read(), [idsOf([early, late]), [6000, 1000], false]);
  await see(page, "You can only close its online sales.");
  await press(page, "Delete the package");
  await see(page, "There are no packages yet.");
});

test("renewals are offered once, and say whose seat is gone and who needs the link", async (t) => {
  const old = await createPackage("Last season", [await showOn("04-01", "Old")]);
  const second = await showOn("10-08", "Tosca", { plan: { seats: rows(2, 10) } });
  const pack = await createPackage("Next season", [await showOn("10-01", "Carmen"), second]);
  await subscribe(old, [1, 21], { name: MARKUP });
  await subscribe(old, [2], { name: "Bea Late", email: "bea@example.org" });
  const inTheWay = await site.order(second, [2]);

  const page = await openConsole(site, t, `/packages/${pack.id}`);
  await press(page, "Offer renewals");
  await page.getByLabel("Last season's package").selectOption(old.id);
  await type(page, "Keep the seats until", `${YEAR}-10-02T12:00`);
  await press(page, "Make the offers");
  await see(page, "Must be no later than the first date");
  await type(page, "Keep the seats until", `${YEAR}-09-01T12:00`);
  const keys = await loseAnswers(page, (url) => url.pathname.endsWith("/renewals") && !url.search, 1);
  await press(page, "Make the offers");
  await see(page, "Making offers to 2 subscribers.");
  assert.deepEqual(keys, [keys[0], keys[0]]);
  await see(page, /C.*1 no longer exists: it is not in the plan of Tosca/);
  await see(page, /A.*2 was held for someone else for Tosca/);
  await see(page, "No email address: they must be given the link.");
  await assertAccessible(page);
  await press(page, "Get the link");
  assert.match(await page.getByRole("dialog").getByRole("textbox").inputValue(), /\/order#./);
  await press(page, "Done");

  await site.api("POST", `/v1/orders/${inTheWay.id}/cancel`, {}, { ifMatch: "*" });
  await press(page, "Offer again to those not offered");
  await press(page, "Make the offers");
  await see(page, "Offered2");
  const { items } = await site.api("GET", `/v1/packages/${pack.id}/renewals`);
  const deadlines = items.map(({ expires_at }) => Date.parse(expires_at));
  assert.deepEqual(deadlines, Array(2).fill(Date.parse(`${YEAR}-09-01T10:00Z`)));
  await payFor(site, { id: items.find(({ buyer }) => buyer.email).order_id }, "cash");
  await press(page, "Delete package");
  await press(page, "Delete the package");
  await see(page, "This package has orders");
  await press(page, "Go back");
  await visit(page, `/orders/${items.find(({ buyer }) => !buyer.email).order_id}`);
  await see(page, /1 seat could not be offered again: .*C.*1/);

  const { key } = await site.api("POST", "/v1/keys", { name: "Accounts", role: "viewer" });
  const viewer = await openConsole(site, t, "/packages", { key });
  const controls = viewer.locator("main :is(button, .button)").filter({ visible: true });
  assert.deepEqual(await controls.allTextContents(), []);
  await visit(viewer, `/packages/${pack.id}`);
  assert.deepEqual(await controls.allTextContents(), ["Copy"]);
  await viewer.getByLabel("Status").selectOption("Renewed");
  assert.deepEqual(await viewer.locator(".subscriber strong").allTextContents(), ["Bea Late"]);
});
