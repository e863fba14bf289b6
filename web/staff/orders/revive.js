// Giving an expired order its places again, for money that came late.

import { isProblem } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { askForPayment, readAgain } from "../payments/take.js";
import { Refusal } from "../refusals.js";
import { refresh } from "../router.js";
import { postOnce } from "../session.js";
import { ask } from "../ui/dialog.js";
import { submit } from "../ui/form.js";
import { newDeadline, shortly } from "./deadline.js";
import { isToHandBack } from "./state.js";

/** @type {Record<string, string>} */
const OBSTACLES = {
  seats_unavailable: "Some of its places have gone to someone else",
  promo_code_used_up: "Its promo code has too few uses left",
};

/** @type {(order: import("../../lib/types.js").Order, show: import("../../lib/types.js").Show) => void} */
export function askToRevive(order, show) {
  const deadline = newDeadline(shortly(), show.time_zone);
  const hasDeposit = order.amount_owed > 0 || order.refunds.some(isToHandBack);
  const content = [
    h("p", {}, "If all its places are still free, it gets them again at the same price. Take no money until then."),
    hasDeposit && h("p", {}, "A deposit that has not been handed back counts again."),
    deadline.element,
  ];
  ask("Revive this order?", content, submit("Revive"), async () => {
    await postOnce(`/v1/orders/${order.id}/revive`, order, { expires_at: deadline.get() }).catch((error) => {
      if (!isProblem(error, ...Object.keys(OBSTACLES))) throw error;
      throw new Refusal(`${OBSTACLES[error.code]}, so it stays expired. Make a new sale at the counter.`);
    });
    const [now] = await Promise.all([readAgain(order), refresh()]);
    if (now?.status === "pending") askForPayment(now, show, "The order has its places again.");
  });
}
