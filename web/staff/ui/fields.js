// Fields that know which member of a resource they edit, so that forms can compare and merge them.

import { field, h } from "../../lib/dom.js";
import { money, moneyInput, parseMoney } from "../../lib/format.js";
import { wallClockName } from "../words.js";
import { invalid } from "./form.js";
import { check, select } from "./layout.js";

/**
 * @typedef {object} Field
 * @property {string} name The member's JSON pointer, less the first slash.
 * @property {string} label
 * @property {HTMLElement} element
 * @property {() => any} get What is typed, as the API takes it.
 * @property {(value: any) => void} set
 * @property {(value: any) => string} describe The value in words.
 * @property {(member: any) => any} [adapt] Turns what the API gives into what `get` would.
 * @property {boolean} [isProse] Whether two people's changes to different words can be combined.
 * @property {(...versions: Versions) => [Field, ...Versions][]} [split] Redraws a list as rows that merge one by one.
 * @property {(...versions: Versions) => [yours: any, theirs: any]} [blend] Gives each the other's harmless changes.
 */

/** @typedef {[seen: any, yours: any, theirs: any]} Versions */

/** @typedef {{ hint?: string } & Record<string, unknown>} Attributes Those of the control, and a hint. */

/** @type {(name: string, label: string, attributes?: Attributes) => Field} */
export function textField(name, label, { hint, ...attributes } = {}) {
  const control = h(attributes.rows ? "textarea" : "input", { name, autocomplete: "off", ...attributes });
  return {
    name,
    label,
    element: field(label, control, hint),
    get: () => control.value.trim(),
    set: (value) => (control.value = value ?? ""),
    describe: (value) => String(value),
    isProse: Boolean(attributes.rows),
    adapt: (member) =>
      (member ?? "")
        .replace(/\r\n?/g, "\n")
        .replaceAll("\n", attributes.rows ? "\n" : "")
        .trim(),
  };
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Attributes} attributes
 * @param {number} [scale] How many of the API's whole units make one of the field's: 60 for minutes.
 * @returns {Field}
 */
export function numberField(name, label, attributes, scale) {
  const text = textField(name, label, { type: "number", required: true, step: "any", ...attributes });
  /** @param {number} value */
  const shown = (value) => (scale ? Number((value / scale).toFixed(2)) : value);
  return {
    ...text,
    get: () => (scale ? Math.round(text.get() * scale) : Number(text.get())),
    set: (value) => text.set(shown(value)),
    describe: (value) => shown(value).toLocaleString(),
    adapt: undefined,
  };
}

/** @type {(name: string, label: string, attributes?: Attributes) => Field} A wall clock, as a show's times are. */
export function timeField(name, label, attributes) {
  const text = textField(name, label, { type: "datetime-local", max: "2999-12-31T23:59", ...attributes });
  return {
    ...text,
    get: () => text.get() || null,
    describe: (value) => (value ? wallClockName(value) : ""),
    adapt: (member) => member?.slice(0, 16) ?? null,
  };
}

/**
 * A stored value that is not among the options is added to them. The empty value is null.
 * @type {(name: string, label: string, options: [value: string, label: string][], hint?: string) => Field}
 */
export function selectField(name, label, options, hint) {
  const control = select(options, { name });
  /** @param {string | null} value */
  const optionFor = (value) => [...control.options].find((option) => option.value === (value ?? ""));
  return {
    name,
    label,
    element: field(label, control, hint),
    get: () => control.value || null,
    set: (value) => {
      if (!optionFor(value)) control.append(h("option", { value }, value));
      control.value = value ?? "";
    },
    describe: (value) => optionFor(value)?.text ?? value,
  };
}

/** @type {(name: string, label: string) => Field} */
export function checkField(name, label) {
  const box = h("input", { type: "checkbox", name });
  return {
    name,
    label,
    element: check(label, box),
    get: () => box.checked,
    set: (value) => (box.checked = value),
    describe: (value) => (value ? "Yes" : "No"),
  };
}

/**
 * @param {HTMLInputElement} input
 * @param {string} currency
 */
export function readMoney(input, currency) {
  const amount = parseMoney(input.value, currency);
  if (amount !== null) return amount;
  if (/^[^\d]*[-−]\D*\d/.test(input.value)) throw invalid(input.name, "must not be negative");
  const advice = /\d[.,]\d{3}/.test(input.value) ? "without thousands separators" : "in figures";
  throw invalid(input.name, `must be an amount in ${currency}, ${advice}`);
}

/**
 * Left empty, it is 0.
 * @param {string} name
 * @param {string} label
 * @param {() => string} currency As the form has it at the moment.
 * @param {Attributes} attributes
 * @returns {Field}
 */
export function moneyField(name, label, currency, { hint, ...attributes }) {
  const input = h("input", { name, inputmode: "decimal", autocomplete: "off", ...attributes });
  return {
    name,
    label,
    element: field(label, input, hint),
    get: () => (input.value === "" && !input.required ? 0 : readMoney(input, currency())),
    set: (amount) => (input.value = amount === undefined ? "" : moneyInput(amount, currency())),
    describe: (amount) => money(amount, currency()),
  };
}

/** @type {(id: string, values: string[]) => HTMLElement} */
export const suggestions = (id, values) =>
  h(
    "datalist",
    { id },
    values.map((value) => h("option", { value })),
  );
