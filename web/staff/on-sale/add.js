// Putting a caller on the waiting list.

import { buyerFields } from "../orders/buyer-fields.js";
import { call, session } from "../session.js";
import { ask } from "../ui/dialog.js";
import { bodyOf } from "../ui/edit.js";
import { checkField, numberField, selectField, textField } from "../ui/fields.js";
import { submit } from "../ui/form.js";
import { grid, hint } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { showLink, wishOf } from "./entry.js";

const MOST_TOGETHER = 100;
const ABOUT = "They need not confirm. Somebody who is waiting already keeps their place, with this wish instead.";

/** @type {(show: import("../../lib/types.js").Show, onChange: () => Promise<void>) => void} */
export function askToAdd(show, onChange) {
  const max = Math.min(MOST_TOGETHER, show.max_seats_per_cart, show.max_seats_per_buyer ?? Infinity);
  const email = textField("email", "Email", { required: true, inputmode: "email", autocapitalize: "none" });
  const quantity = numberField("quantity", "Places together", { min: 1, max, step: 1, value: Math.min(2, max) });
  const wheelchairs = numberField("accessible_quantity", "Of them for wheelchairs", { min: 0, step: 1, value: 0 });
  const names = new Set(show.prices.filter((price) => !price.staff_only).map((price) => price.category));
  /** @type {[string, string][]} */
  const categories = [...names].map((name) => [name, name]);
  const category = selectField("category", "Category", [["", "Any"], ...categories]);
  const anyDate = checkField("any_date", "Any date of the production will do");
  const { locale } = buyerFields();
  const content = [
    email.element,
    grid(quantity.element, wheelchairs.element, category.element, locale.element),
    show.production_id && anyDate.element,
    hint(ABOUT),
  ];
  ask("Add to the waiting list", content, submit("Add"), async () => {
    const body = bodyOf([email, quantity, wheelchairs, category, anyDate, locale]);
    /** @type {import("./data.js").Entry} An address has one entry, so a repeat does no harm. */
    const entry = await call("POST", `/v1/shows/${show.id}/waiting-list`, { body, retry: true });
    await onChange();
    if (entry.status === "offered") toast(`${entry.email} has an offer already, which stays as it is.`, "warn");
    else toast(`${entry.email} is on the list for ${wishOf(entry)}.`);
    if (!session.sendsMail) showLink(entry);
  });
}
