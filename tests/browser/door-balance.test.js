// A ticket whose order has something to pay admits, and the door says how much.

import assert from "node:assert/strict";
import { test } from "node:test";

import { night, openDoor, scan, setOffline, status } from "./door-support.js";
import { RISING_PRICES, atTheDesk, changeType } from "./shop-support.js";
import { assertAccessible, useSite } from "./support.js";

const site = useSite();

const DUE = "€15.00 to pay on this order";

async function nightWithBalance() {
  const tonight = await night(site, 3, { prices: RISING_PRICES });
  await changeType(site, tonight.order, "Adult");
  const { tickets } = await site.api("GET", `/v1/orders/${tonight.order.id}`);
  return { ...tonight, codes: tickets.map(({ code }) => code) };
}

test("the verdict and the guest search show a balance, until it is paid", async (t) => {
  const tonight = await nightWithBalance();
  const page = await openDoor(site, t, tonight, "North");
  assert.match(await scan(page, tonight.codes[0]), RegExp(`^Admit.*${DUE}`, "s"));
  await assertAccessible(page);
  const search = page.getByLabel("Find a guest");
  const balance = page.getByRole("list", { name: "Guests" }).getByText(DUE).first();
  await search.fill("Ada");
  await balance.waitFor();

  await atTheDesk(site, tonight.order, "payments", { method: "cash" });
  await search.fill("Buyer");
  await balance.waitFor({ state: "detached" });
  await search.fill("");
  await search.blur();
  assert.doesNotMatch(await scan(page, tonight.codes[1]), /to pay/);
});

test("offline they show it from the list", async (t) => {
  const tonight = await nightWithBalance();
  const page = await openDoor(site, t, tonight, "North");
  await setOffline(page, true);
  await status(page, "Offline");
  assert.match(await scan(page, tonight.codes[0]), RegExp(`^Admit.*${DUE}.*Checked on this device`, "s"));
  await page.getByLabel("Find a guest").fill("Ada");
  await page.getByRole("list", { name: "Guests" }).getByText(DUE).first().waitFor();
});

test("a list that an earlier version stored, without balances, still admits", async (t) => {
  const tonight = await nightWithBalance();
  const page = await openDoor(site, t, tonight, "North");
  await setOffline(page, true);
  await page.evaluate(async () => {
    const { result, transact } = await import("/assets/door/database.js");
    await transact(["lists"], "readwrite", async (lists) => {
      const cursor = await result(lists.openCursor());
      const list = cursor.value;
      for (const ticket of list.tickets) for (const name of ["balance_due", "currency"]) delete ticket[name];
      cursor.update(list);
    });
  });
  await page.context().route("**/v1/**", (route) => route.abort());
  await page.reload();
  await status(page, "Offline");
  const verdict = await scan(page, tonight.codes[0]);
  assert.match(verdict, /^Admit.*Checked on this device/s);
  assert.doesNotMatch(verdict, /to pay/);
});
