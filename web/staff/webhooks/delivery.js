// One delivery, in words.

import { serverNow } from "../../lib/clock.js";
import { h } from "../../lib/dom.js";
import { count, dateTime, dotted } from "../../lib/format.js";
import { link, twoLines } from "../ui/layout.js";
import { cause, tag, typeName } from "./words.js";

/** @typedef {import("./data.js").Delivery} Delivery */

/** @type {Record<Delivery["status"], [label: string, tone: string]>} */
export const STATUSES = {
  pending: ["Waiting", "warn"],
  succeeded: ["Arrived", "good"],
  failed: ["Given up", "bad"],
};

/** @param {Delivery} delivery How the last attempt ended, if one has. */
export const answerTo = ({ error, response_status: status }) =>
  error ? cause(error) : status && `The receiver answered ${status}.`;

/** @type {(delivery: Delivery, isOn: boolean) => string | null} */
function nextAttempt({ next_attempt_at: next }, isOn) {
  if (!next) return null;
  if (!isOn) return "Waits until the webhook is on.";
  return Date.parse(next) < serverNow() + 60_000 ? "Next attempt within a minute." : `Next attempt ${dateTime(next)}.`;
}

/** @param {Delivery} delivery */
export function payloadView({ payload }) {
  const text = JSON.stringify(JSON.parse(payload), null, 2);
  return h("details", { class: "payload" }, h("summary", {}, "Payload"), h("pre", {}, text));
}

/**
 * @param {Delivery} delivery
 * @param {boolean} isOn Its webhook.
 * @param {HTMLElement} [payload]
 */
export function deliveryText(delivery, isOn, payload) {
  const { order_id: orderId } = JSON.parse(delivery.payload).data;
  const last = delivery.attempts > 1 && delivery.last_attempt_at;
  const attempts = count(delivery.attempts, "attempt") + (last ? `, the last ${dateTime(last)}` : "");
  const order = orderId && [" · ", link(`/orders/${orderId}`, "Open the order")];
  return twoLines(
    [h("strong", {}, typeName(delivery.type)), " ", tag(...STATUSES[delivery.status])],
    [
      h("p", {}, dotted(dateTime(delivery.created_at), attempts), order),
      h("p", {}, [answerTo(delivery), nextAttempt(delivery, isOn)].filter(Boolean).join(" ")),
      payload,
    ],
  );
}
