// The basket's word on a cancelled show: a cart must let go of it, and an unpaid order already has.

import { fill, h } from "../lib/dom.js";
import { say } from "../lib/messages.js";
import { releaseAll } from "./actions.js";
import { occasion } from "./offer.js";

/** @typedef {import("./shopping.js").Shopping} Shopping */

/** @param {Shopping} shopping Empty while every show goes ahead. */
export function calledOffLines({ cart, catalogue, cancelledItems }) {
  /** @param {(string | null)[]} ids */
  const products = (ids) => [...new Set(ids)].flatMap((id) => (id ? catalogue.get(id) : []));
  /** @param {import("../lib/types.js").Item[]} items */
  const cancellations = (items) =>
    products(items.map((item) => item.show_id))
      .filter((show) => show.status === "cancelled")
      .map((show) => {
        const values = { occasion: occasion(show) };
        return show.isGone ? say("called-off.withdrawn", values) : say("called-off", values);
      });
  const packages = products(cancelledItems.map((item) => item.package_id));
  return [
    ...cancellations(cart.droppedItems).map((text) => `${text} ${say("called-off.dropped")}`),
    ...cancellations(cancelledItems),
    ...packages.map(({ title }) => say("called-off.subscription", { title })),
  ];
}

/** @param {Shopping} shopping */
export function calledOffNotice(shopping) {
  const element = h("div", { class: "notice bad stack", role: "alert" });
  const onclick = () => releaseAll(shopping, shopping.cancelledItems);
  let shown = "";
  const update = () => {
    const lines = calledOffLines(shopping);
    // An alert is read out each time that it is written.
    if (lines.join() === shown) return;
    shown = lines.join();
    const remove = h("button", { class: "primary", onclick }, say("called-off.remove"));
    fill(element, lines.map((text) => h("p", {}, text)), shopping.cancelledItems.length > 0 && remove);
  };
  shopping.addEventListener("change", update);
  update();
  return element;
}
