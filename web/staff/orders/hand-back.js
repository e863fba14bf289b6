// Money that a cancelled show owes at the counter.

import { isProblem, newKey } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { dotted, money } from "../../lib/format.js";
import { refresh } from "../router.js";
import { call, get } from "../session.js";
import { ask, insist } from "../ui/dialog.js";
import { button, done, submit } from "../ui/form.js";
import { link, twoLines } from "../ui/layout.js";
import { methodName } from "../words.js";
import { isOwed, ROUTES_BACK } from "./refund.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Refund} Refund */

/** @param {Order} order */
export const orderLink = (order) => link(`/orders/${order.id}`, dotted(order.reference, order.buyer.name));

/** @param {Order} order */
export function handBackLine(order) {
  const owed = order.refunds.filter(isOwed);
  const amounts = owed.map(
    ({ amount, method }) => `${money(amount, order.currency)} to hand back (${methodName(method).toLowerCase()})`,
  );
  return [twoLines(dotted(...amounts), orderLink(order)), owed.length > 0 && handBackButton(order, owed[0])];
}

/** @type {(order: Order, refund: Refund) => HTMLElement} */
export function handBackButton(order, refund) {
  const amount = money(refund.amount, order.currency);
  // The key is what tells this desk's retry from another desk's confirmation.
  const key = newKey();
  const record = async () => {
    try {
      await call("POST", `/v1/orders/${order.id}/refunds/${refund.id}/confirm`, { key });
      await done(`Recorded: ${amount} ${ROUTES_BACK[refund.method]}.`);
    } catch (error) {
      if (!isProblem(error, "wrong_state")) throw error;
      /** @type {Order} */
      const now = await get(`/v1/orders/${order.id}`);
      const by = now.refunds.find(({ id }) => id === refund.id)?.taken_by;
      await refresh();
      insist("Already handed back", `The ${amount} is recorded as handed back by ${by}. Do not pay it a second time.`);
    }
  };
  const text = `Confirm first, then pay ${order.buyer.name ?? "the buyer"}: you are told if another desk already has.`;
  const confirm = () => ask(`Hand back ${amount}?`, [h("p", {}, text)], submit("Confirm"), record);
  return button("Hand back", confirm, "small", order.reference);
}
