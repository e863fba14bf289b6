// Lost tickets. The answer is the same for every address, so that nobody learns who has booked.

import { api, isProblem } from "../lib/api.js";
import { field, fill, h } from "../lib/dom.js";
import { locale } from "../lib/language.js";
import { say } from "../lib/messages.js";
import { explain, message, setTitle } from "./frame.js";
import { objection } from "./objection.js";
import { ownOrders } from "./own-orders.js";

/** @param {import("../lib/types.js").Shop} shop */
export function lostPage(shop) {
  if (!shop.sends_mail) return message(say("lost"), say("lost.no-mail"));
  setTitle(say("lost"));
  const email = h("input", { type: "email", autocomplete: "email", required: true, maxlength: 254 });
  const refusal = objection("lost-error", email);
  const submit = h("button", { class: "primary wide" }, say("lost.send"));
  const outcome = h("div", { class: "notice stack", role: "status" });
  const form = h("form", { class: "card stack" }, refusal.under(field(say("buyer-email"), email)), submit, outcome);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (submit.ariaDisabled) return;
    const address = email.value;
    fill(outcome);
    if (!/@.+\.[^.]{2,}$/.test(address)) return refusal.raise(say("buyer-email.incomplete"));
    fill(refusal.element);
    submit.ariaDisabled = "true";
    try {
      // Never repeated, as each repeat would use up one of the day's mails.
      await api("POST", "/v1/orders/recover", { body: { email: address, locale } });
      fill(outcome, h("p", {}, say("lost.sent", { email: address })), h("p", { class: "small" }, say("lost.limit")));
    } catch (error) {
      if (isProblem(error, 422)) refusal.raise(say("buyer-email.refused"));
      else fill(refusal.element, explain(error));
    }
    submit.ariaDisabled = null;
  };
  return h(
    "div",
    { class: "stack lost" },
    h("h1", {}, say("lost")),
    h("p", { class: "muted" }, say("lost.text")),
    form,
    ownOrders(),
  );
}
