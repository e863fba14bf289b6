// New codes and a new link, sent to an address that staff have had reason to check.

import { h } from "../../lib/dom.js";
import { dateTime } from "../../lib/format.js";
import { session } from "../session.js";
import { ask } from "../ui/dialog.js";
import { patchTo } from "../ui/edit.js";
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
  return changes.length > 0 && h("div", { class: `notice stack ${changedByLink(order) ? "warn" : ""}` }, changes);
}

/** @type {(order: Order, zone: string | undefined) => void} */
export function askToReissue(order, zone) {
  const { email } = order.buyer;
  const text = "The tickets get new codes and a new link. Those that the buyer has now, printed or not, stop working.";
  const earlier = changedByLink(order) ? order.email_changes.map((change) => change.previous_email) : [];
  const addresses = [...new Set([...earlier, email])].filter((address) => address !== null);
  // None is chosen in advance, since the present one may be a thief's.
  const choices = addresses.map((value) => h("input", { type: "radio", name: "email", value, required: true }));
  const question = h(
    "fieldset",
    {},
    h("legend", {}, "Which address is the buyer's?"),
    choices.map((choice) => check(`${choice.value} (${choice.value === email ? "now" : "before"})`, choice)),
  );
  const destination = session.sendsMail && email && h("p", {}, `They will be sent to ${email}.`);
  const content = [h("p", {}, text), emailChanges(order, zone), choices.length > 1 ? question : destination];
  let seen = order;
  ask("Reissue the tickets?", content, submit("Reissue", "danger"), async () => {
    const chosen = choices.find((choice) => choice.checked)?.value ?? email;
    if (chosen !== seen.buyer.email) seen = await patchTo(`/v1/orders/${order.id}`)({ buyer: { email: chosen } }, seen);
    await actOn(seen, "resend", { reissue: true });
    await done("The tickets are reissued. The old ones no longer admit.");
  });
}
