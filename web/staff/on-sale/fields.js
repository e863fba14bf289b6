// The settings that can also be switched off.

import { fill, h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { numberField } from "../ui/fields.js";
import { button } from "../ui/form.js";
import { check, hint, stack } from "../ui/layout.js";
import { rateName } from "./words.js";

/** @typedef {import("../ui/fields.js").Field} Field */

const FIRST_RATE = 60;
const SHARE_OF_HALL = 0.02;
const MOST_SUGGESTED = 100;
/** Two full orders are suggested only where they are no more of the hall than this. */
const SHARE_FOR_TWO = 0.1;

/** @type {(name: string, label: string, hint: string) => Field} Left empty, there is no limit. */
export function limitField(name, label, hint) {
  const attributes = { required: false, min: 1, max: 20_000, step: 1, placeholder: "No limit", hint };
  const number = numberField(name, label, attributes);
  return {
    ...number,
    get: () => number.get() || null,
    describe: (value) => (value === null ? "No limit" : number.describe(value)),
  };
}

/** @returns {Field} The switch and the rate, which are one member. */
export function roomField() {
  const box = h("input", { type: "checkbox", onchange: () => showRate() });
  const rate = numberField("queue_per_minute", "People to let in each minute", {
    min: 0,
    max: 1_000_000,
    step: 1,
    hint: "0 pauses the room. You can also change this in the live view, as the sale runs.",
  });
  const part = h("fieldset", {}, rate.element);
  const showRate = () => (part.hidden = part.disabled = !box.checked);
  return {
    name: rate.name,
    label: "Waiting room",
    element: stack(check("Send buyers through a waiting room", box), part),
    get: () => (box.checked ? rate.get() : null),
    set: (value) => {
      box.checked = value !== null;
      rate.set(value ?? FIRST_RATE);
      showRate();
    },
    describe: rateName,
  };
}

/** @type {(places: number, perOrder: number) => number} The server takes no less than one full order. */
function suggestedLimit(places, perOrder) {
  const orders = 2 * perOrder <= places * SHARE_FOR_TWO ? 2 : 1;
  return Math.max(perOrder, Math.min(MOST_SUGGESTED, Math.max(orders * perOrder, Math.round(places * SHARE_OF_HALL))));
}

/**
 * A figure for `unpaid` from the hall's size. `update` follows what is typed for one order.
 * @param {Field} unpaid
 * @param {Field} perOrder
 * @param {number} places
 */
export function suggestion(unpaid, perOrder, places) {
  const figure = () => suggestedLimit(places, perOrder.get());
  const why = hint("Once the show has a plan, a figure is suggested here from the size of its hall.");
  const take = () => {
    unpaid.set(figure());
    unpaid.element.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const use = button("Use", take, "small");
  const update = () => {
    const orders = count(Math.floor(figure() / Math.max(1, perOrder.get())), "full order");
    const needed = count(Math.ceil(places / figure()), "address", "addresses");
    fill(use, `Use ${figure().toLocaleString()}`);
    fill(why, `Suggested for a hall of ${count(places, "place")}: it leaves a household room for ${orders}, `);
    why.append(`and it would take ${needed} to hold the whole hall.`);
  };
  if (places === 0) return { element: why, update: () => {} };
  return { element: h("div", { class: "suggestion" }, use, why), update };
}
