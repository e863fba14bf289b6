// Money that waits at the counter: for a cancelled show, or the deposit of an order that has ended.

import { isProblem, newKey } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { dotted, money } from "../../lib/format.js";
import { keepFresh } from "../../lib/fresh.js";
import { slot } from "../../lib/storage.js";
import { isToHandBack, orderLink } from "../orders/state.js";
import { refresh } from "../router.js";
import { call, get } from "../session.js";
import { ask, insist } from "../ui/dialog.js";
import { button, done, submit } from "../ui/form.js";
import { twoLines } from "../ui/layout.js";
import { methodName, paidBy, wayBack } from "../words.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").Refund} Refund */

/**
 * The key of each confirmation whose outcome staff have not been told. It is what tells this desk's
 * confirmation from another's, so it outlives the button and a reload.
 */
const unsettled = slot("sessionStorage", "hand-backs", /** @type {Confirmation[]} */ ([]));

/** @typedef {{ orderId: string, refundId: string, key: string }} Confirmation */

/** @param {Order} order */
export function handBackLine(order) {
  const owed = order.refunds.filter(isToHandBack);
  const amounts = owed.map(
    ({ amount, method }) => `${money(amount, order.currency)} to hand back (${methodName(method).toLowerCase()})`,
  );
  return [twoLines(dotted(...amounts), orderLink(order)), owed.length > 0 && handBackButton(order, owed[0])];
}

/** @param {Order} order */
const payee = (order) => `${order.buyer.name ?? "the buyer"} (order ${order.reference})`;

/** @param {string} refundId */
const unsettledFor = (refundId) => unsettled.get().find((sent) => sent.refundId === refundId);

/** @param {string} refundId */
const forget = (refundId) => unsettled.set(unsettled.get().filter((sent) => sent.refundId !== refundId));

/** @param {Confirmation} confirmation Gives whether this is the one that counts, and not another desk's. */
const send = ({ orderId, refundId, key }) =>
  call("POST", `/v1/orders/${orderId}/refunds/${refundId}/confirm`, { key }).then(
    () => true,
    (error) => (isProblem(error, "wrong_state") ? false : Promise.reject(error)),
  );

/** @param {Confirmation} confirmation */
async function read({ orderId, refundId }) {
  /** @type {Order} */
  const order = await get(`/v1/orders/${orderId}`);
  const [refund] = order.refunds.filter(({ id }) => id === refundId);
  return { order, refund };
}

/** @type {(amount: string, refund: Refund) => void} */
function sayNotToPay(amount, { status, taken_by: by }) {
  if (status === "failed") insist("Not to be handed back", `The order has been revived. Keep the ${amount} for it.`);
  else insist("Already handed back", `The ${amount} is recorded as handed back by ${by}. Do not pay it a second time.`);
}

/** Says what became of the confirmations that got no answer. */
async function settle() {
  for (const confirmation of unsettled.get()) {
    const { order, refund } = await read(confirmation);
    // Only once the refund is closed is a repeat a mere question.
    if (isToHandBack(refund)) continue;
    const isOwn = await send(confirmation);
    if (document.querySelector("dialog[open]") || !unsettledFor(refund.id)) continue;
    forget(refund.id);
    const amount = money(refund.amount, order.currency);
    const news = `Your confirmation went through. Now pay ${payee(order)} ${amount} ${paidBy(refund.method)}.`;
    if (isOwn) insist(`Hand back ${amount}`, news);
    else sayNotToPay(amount, refund);
  }
}

let settleNow = async () => {};

/** For as long as the console is open, whichever screen it shows. */
export function watchHandBacks() {
  settleNow = keepFresh(settle, { everyMs: 15_000 });
  settleNow();
}

/** @type {(order: Order, refund: Refund) => HTMLElement} */
export function handBackButton(order, refund) {
  const amount = money(refund.amount, order.currency);
  const record = async () => {
    const confirmation = unsettledFor(refund.id) ?? { orderId: order.id, refundId: refund.id, key: newKey() };
    forget(refund.id);
    unsettled.set([...unsettled.get(), confirmation]);
    const others = (await send(confirmation)) ? null : (await read(confirmation)).refund;
    forget(refund.id);
    if (!others) return done(`Recorded: ${amount} ${wayBack(refund.method)}.`);
    await refresh();
    sayNotToPay(amount, others);
  };
  const how = paidBy(refund.method);
  const text = `Confirm first, then pay ${payee(order)} ${how}: you are told if another desk already has.`;
  const confirm = () =>
    ask(`Hand back ${amount}?`, [h("p", {}, text)], submit("Confirm"), record).addEventListener("close", settleNow);
  return button("Hand back", confirm, "small", order.reference);
}
