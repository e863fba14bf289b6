// Sending a test, and its result.

import { fill, h } from "../../lib/dom.js";
import { post } from "../session.js";
import { button } from "../ui/form.js";
import { card, hint, row } from "../ui/layout.js";
import { findDelivery, pathOf } from "./data.js";
import { answerTo, STATUSES } from "./delivery.js";

/**
 * @param {{ id: string }} webhook
 * @param {() => Promise<void>} onSent
 */
export function testCard(webhook, onSent) {
  /** @type {string | null} The test whose result has yet to come. */
  let awaited = null;
  const result = h("div", { role: "status" });

  /** @param {import("./data.js").Delivery} test */
  const show = (test) => {
    awaited = test.status === "pending" ? test.event_id : null;
    const outcome = `The test ${test.status === "failed" ? "failed" : "arrived"}. ${answerTo(test)}`;
    const [, tone] = STATUSES[test.status];
    fill(result, h("p", { class: `notice ${tone}` }, awaited ? "The test is on its way…" : outcome));
  };
  const send = async () => {
    awaited = null;
    fill(result);
    show(await post(`${pathOf(webhook)}/test`));
    await onSent();
  };
  const [sender, about] = [button("Send a test", send), hint()];

  /** @param {boolean} isOn */
  const load = async (isOn) => {
    sender.disabled = !isOn;
    fill(about, isOn ? "It is signed like any event, and tried once." : "Turn the webhook on to send a test.");
    const test = awaited && (await findDelivery(webhook, (delivery) => delivery.event_id === awaited));
    if (test && test.event_id === awaited && test.status !== "pending") show(test);
  };
  return { element: card("Test", about, row(sender), result), load };
}
