// Money that is moved by hand is announced though its answer was lost, and is never moved by the asking.

import assert from "node:assert/strict";
import { test } from "node:test";

import { inShort, openConsole, press, pressUnanswered, readOrder, see, THREE_TYPES, type } from "./console-support.js";
import { eventually, useSite } from "./support.js";

const site = useSite();
const read = (order) => readOrder(site, order);
const sold = async () => site.sell(await site.createShow({ prices: THREE_TYPES }), [1], {});

async function beginRefund(page) {
  await press(page, "Refund");
  await page.getByLabel("An amount").check();
  await type(page, "Amount in EUR", "5");
}

const ATTEMPTS = {
  refund: {
    prepare: sold,
    begin: beginRefund,
    last: ["Make the refund", "**/refunds"],
    news: /Now pay the buyer \(order \S+\) €5.00 in cash./,
  },
  "change of price": {
    prepare: sold,
    begin: async (page, order) => {
      await press(page, `Change type: ${order.tickets[0].label}`);
      await page.getByLabel("Ticket type").selectOption("Child");
    },
    last: ["Change the type", "**/exchanges"],
    news: /Now pay the buyer \(order \S+\) €15.00 in cash./,
  },
  payment: {
    prepare: async () => site.order(await site.createShow(), [1]),
    begin: (page) => press(page, "Take payment"),
    last: ["Card terminal", "**/payments"],
    news: /: €25.00, card terminal. The order is paid./,
  },
  confirmation: {
    prepare: async () => {
      const order = await sold();
      await site.api("POST", `/v1/shows/${order.tickets[0].show_id}/cancel`, {});
      await eventually(async () => (await read(order)).status, "refunded");
      return order;
    },
    begin: (page, order) => press(page, `Hand back: ${order.reference}`),
    last: ["Confirm", "**/confirm"],
    news: /Now pay the buyer \(order \S+\) €25.00 in cash./,
  },
};

const WAYS_OUT = { "a reload": (page) => page.reload(), "going back": (page) => press(page, "Go back") };

for (const [kind, { prepare, begin, last, news }] of Object.entries(ATTEMPTS)) {
  for (const [way, leave] of Object.entries(WAYS_OUT)) {
    test(`a ${kind} that got no answer is announced after ${way}`, async (t) => {
      const order = await prepare();
      const page = await openConsole(site, t, `/orders/${order.id}`);
      await begin(page, order);
      await pressUnanswered(page, ...last);
      const { etag } = await read(order);
      await leave(page);
      await see(page.getByRole("dialog", { name: / of €/ }), `Your ${kind} went through.`);
      assert.match(await page.getByRole("dialog").textContent(), news);
      assert.equal((await read(order)).etag, etag);
    });
  }
}

test("a refund that never arrived is not made by asking, nor taken for another desk's", async (t) => {
  const order = await sold();
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await beginRefund(page);
  await page.route("**/refunds", (route) => route.abort());
  await press(page, "Make the refund");
  await see(page, "No answer came");
  await page.unroute("**/refunds");
  await site.api("POST", `/v1/orders/${order.id}/refunds`, { amount: 500 });
  const [asked] = await Promise.all([page.waitForResponse("**/refunds"), page.reload()]);
  assert.equal(asked.status(), 412);
  await beginRefund(page);
  await press(page, "Make the refund");
  await see(page.getByRole("dialog"), "Refunded: €5.00 to hand back in cash.");
  assert.deepEqual(inShort((await read(order)).refunds), ["cash 500", "cash 500"]);
});

test("a refund is not made again while the news of the first is still to come", async (t) => {
  const order = await sold();
  const page = await openConsole(site, t, `/orders/${order.id}`);
  await beginRefund(page);
  await pressUnanswered(page, "Make the refund", "**/refunds");
  await page.route("**/refunds", (route) => route.abort());
  await page.reload();
  await beginRefund(page);
  await page.unroute("**/refunds");
  await press(page, "Make the refund");
  await see(page.getByRole("dialog"), /What you tried after it was not done. Now pay .* €5.00 in cash./);
  assert.deepEqual(inShort((await read(order)).refunds), ["cash 500"]);
});
