// One entry of the waiting list, and what staff can do for it.

import { isProblem } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { count, dateTime, dotted } from "../../lib/format.js";
import { withSale } from "../counter/notes.js";
import { Refusal } from "../refusals.js";
import { go } from "../router.js";
import { call, get } from "../session.js";
import { copyField } from "../ui/copy.js";
import { ask, dialog } from "../ui/dialog.js";
import { button, submit } from "../ui/form.js";
import { hint, row, twoLines } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { badge, when } from "../words.js";

/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("./data.js").Entry} Entry */

/** @param {Entry} entry */
export const wishOf = (entry) =>
  dotted(
    count(entry.quantity, "place"),
    entry.category,
    entry.accessible_quantity && `with ${count(entry.accessible_quantity, "wheelchair place")}`,
    entry.any_date && "any date",
  );

/**
 * @param {Entry} entry
 * @param {Show} show
 * @param {Show | null | undefined} date That of its offer.
 * @param {() => Promise<void>} onChange
 */
export function entryLine(entry, show, date, onChange) {
  const { email, status, offer_ends_at: deadline } = entry;
  const offer = deadline && `${status === "taken" ? "Ordered" : "Offer"} for ${date ? when(date) : "another date"}`;
  const until = deadline && status === "offered" && ` · kept until ${dateTime(deadline, show.time_zone)}`;
  const detail = [
    h("div", {}, dotted(wishOf(entry), `joined ${dateTime(entry.created_at, show.time_zone)}`)),
    offer && h("div", {}, offer, until),
    status === "unconfirmed" && h("div", {}, "Gets no offer until the link in their email is used."),
    status === "lapsed" && h("div", {}, deadline ? "The offer ran out or was declined." : "The show was cancelled."),
  ];
  const actions = [
    status === "offered" && button("Sell at the counter", () => openOffer(entry, onChange), "small primary", email),
    status === "taken" && button("Open order", () => openOffer(entry, onChange), "small", email),
    status !== "lapsed" && status !== "taken" && button("Link", () => showLink(entry), "small", email),
    button("Remove", () => askToRemove(entry, onChange), "small quiet", email),
  ];
  // An address can be on the list again after its offer has lapsed.
  for (const action of actions) if (action) action.dataset.key = `${entry.id} ${action.textContent}`;
  const state = status === "lapsed" ? h("span", { class: "badge" }, "Ended") : badge(status);
  return [twoLines([h("strong", {}, email), " ", state], detail), row(actions)];
}

/** @type {(entry: Entry, onChange: () => Promise<void>) => Promise<unknown>} As it is now: a sale, or its order. */
async function openOffer({ id }, onChange) {
  /** @type {Entry} */
  const { cart, status, email, show_id: showId } = await get(`/v1/waiting-list/${id}`);
  if (cart?.order_id) return go(`/orders/${cart.order_id}`);
  // Old carts are cleared away. An open one is an order that its buyer has gone back to change.
  if (status === "taken" && cart?.status !== "open") return go(`/orders?${new URLSearchParams({ q: email })}`);
  if (cart) return go(withSale(`/counter/${showId}`, cart.id));
  await onChange();
  throw new Refusal("That offer has run out or been declined in the meantime.");
}

/** @param {Entry} entry */
export function showLink({ email, link }) {
  dialog("Their link", (close) => [
    copyField(`Link for ${email}`, link),
    hint("It shows their place in line, and lets them take an offer or leave. Give it to nobody else."),
    row(button("Done", close, "primary")),
  ]);
}

/** @type {(entry: Entry, onChange: () => Promise<void>) => void} */
function askToRemove({ id, email, status }, onChange) {
  const rest =
    status === "taken"
      ? "The order that was made from it stays."
      : "If they have an open offer, its places go to the next in line. They are not told.";
  const content = [h("p", {}, "The entry of ", h("strong", {}, email), " is erased for good."), h("p", {}, rest)];
  ask("Remove from the waiting list?", content, submit("Remove", "danger"), async () => {
    const removal = call("DELETE", `/v1/waiting-list/${id}`, { retry: true });
    await removal.catch((error) => isProblem(error, 404) || Promise.reject(error));
    await onChange();
    toast(`${email} is off the list.`);
  });
}
