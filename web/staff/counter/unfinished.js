// The sales that this tab has left with places still held.

import { h } from "../../lib/dom.js";
import { dotted, list, money } from "../../lib/format.js";
import { refresh } from "../router.js";
import { call, find } from "../session.js";
import { button } from "../ui/form.js";
import { link, row } from "../ui/layout.js";
import { Catalogue, contentsOf } from "./catalogue.js";
import { backTo, dropNote } from "./notes.js";

/** @typedef {import("../../lib/types.js").Cart} Cart */

/** @param {Cart} cart "3 tickets for Hamlet and Tosca · €75.00" */
export async function summaryOf({ items, total, currency }) {
  const catalogue = new Catalogue();
  await catalogue.read(items);
  const titles = items.flatMap(
    (item) => (catalogue.packages.get(item.package_id ?? "") ?? catalogue.shows.get(item.show_id))?.title ?? [],
  );
  return dotted(`${contentsOf(items)} for ${list([...new Set(titles)]) || "a deleted show"}`, money(total, currency));
}

/** @param {import("./notes.js").Note} note */
async function unfinishedSale({ id, home }) {
  /** @type {Cart | null} */
  const cart = await find(`/v1/carts/${id}`);
  if (!cart?.items.length || cart.status === "expired") return void dropNote(id);
  // An offer that was only looked at is still its buyer's, and not this desk's to clear.
  if (cart.is_offer && !cart.order_id) return void dropNote(id);
  const back = home ?? backTo(cart);
  if (cart.order_id) return h("p", { class: "notice warn" }, "A sale was interrupted. ", link(back, "Check it"));
  const summary = await summaryOf(cart);
  const clear = async () => {
    await call("DELETE", `/v1/carts/${id}`, { ifMatch: "*" });
    await refresh();
  };
  return h(
    "div",
    { class: "notice warn row spread" },
    h("p", {}, h("strong", {}, "Another sale is not finished: "), summary),
    row(link(back, "Go back to it", "button small"), button("Clear it", clear, "quiet small", summary)),
  );
}

/** @param {import("./notes.js").Note[]} notes One that cannot be read must not stop the next sale. */
export const unfinishedSales = (notes) => Promise.all(notes.map((note) => unfinishedSale(note).catch(() => null)));
