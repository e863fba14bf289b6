// New codes and a new link, sent to an address that staff have had reason to check.

import { isProblem } from "../../lib/api.js";
import { field, h } from "../../lib/dom.js";
import { count, dateTime } from "../../lib/format.js";
import { session } from "../session.js";
import { ask } from "../ui/dialog.js";
import { done, submit } from "../ui/form.js";
import { check } from "../ui/layout.js";
import { actOn } from "./act.js";

/** @typedef {import("../../lib/types.js").Order} Order */

/** @param {Order} order */
const changedByLink = (order) => order.email_changes.some((change) => change.changed_by === null);

/** @type {(order: Order, zone: string | undefined) => HTMLElement | false} */
export function emailChanges(order, zone) {
  const changes = order.email_changes.map(({ previous_email: previous, changed_at: at, changed_by: by }) => {
    const what = previous ? `The address was changed from ${previous}` : "An address was added";
    return h("p", {}, `${what} by ${by ?? "someone with the order's link"} on ${dateTime(at, zone)}.`);
  });
  const [first, ...later] = changes;
  const summary = h("summary", {}, count(later.length, "later change"));
  const more = later.length > 1 ? h("details", {}, summary, later) : later;
  return changes.length > 0 && h("div", { class: `notice stack ${changedByLink(order) ? "warn" : ""}` }, first, more);
}

/**
 * None is chosen in advance, since the present address may be a thief's.
 * @param {Order} order
 */
function whichAddress(order) {
  const history = [...order.email_changes.map((change) => change.previous_email), order.buyer.email];
  /** @param {string} value */
  const radio = (value) => h("input", { type: "radio", name: "address", value, required: true });
  const choices = [...new Set(history)].filter((address) => address !== null).map(radio);
  const note = (/** @type {string} */ address) =>
    address === history[0] ? " (at purchase)" : address === order.buyer.email ? " (now)" : "";
  const typed = h("input", { name: "email", inputmode: "email", autocapitalize: "none", maxlength: 254 });
  const other = radio("");
  const box = h("div", { class: "inset", hidden: true }, field("Email", typed, "Leave it empty to send no email."));
  const element = h(
    "fieldset",
    { oninput: () => (box.hidden = !other.checked) },
    h("legend", {}, "Which address is the buyer's?"),
    choices.map((choice) => check(choice.value + note(choice.value), choice)),
    [check("Another, or none", other), box],
  );
  return { element, get: () => choices.find((choice) => choice.checked)?.value ?? typed.value };
}

/** @type {(order: Order, zone: string | undefined, reason?: string) => void} */
export function askToReissue(order, zone, reason) {
  const { email } = order.buyer;
  const text = "The tickets get new codes and a new link. Those that the buyer has now, printed or not, stop working.";
  const question = changedByLink(order) ? whichAddress(order) : null;
  const destination = session.sendsMail && email && h("p", {}, `They will be sent to ${email}.`);
  const why = reason ? h("p", { class: "notice warn" }, reason) : emailChanges(order, zone);
  const content = [why, h("p", {}, text), question?.element ?? destination];
  ask("Reissue the tickets?", content, submit("Reissue", "danger"), async () => {
    const body = { reissue: true, email: question?.get() ?? email ?? "" };
    try {
      await actOn(order, "resend", body);
    } catch (error) {
      // Once staff have chosen the address, a thief who keeps editing the order must not stop them.
      const isSame = (/** @type {Order} */ now) => JSON.stringify(now.tickets) === JSON.stringify(order.tickets);
      if (!question || !isProblem(error, 412) || !isSame(error.current)) throw error;
      await actOn(order, "resend", body, { ifMatch: "*" });
    }
    await done("The tickets are reissued. The old ones no longer admit.");
  });
}
