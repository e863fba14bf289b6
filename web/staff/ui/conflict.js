// What an editor is shown when someone else has saved first.

import { fill, h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { combineTexts, same, textChanges } from "./merge.js";

/** @typedef {import("./fields.js").Field} Field */

/** Characters of unchanged text that are shown on either side of a change. */
const CONTEXT = 50;
const MIDDLE = new RegExp(`^(.{${CONTEXT}}\\S{0,15}).*?(\\S{0,15}.{${CONTEXT}})$`, "su");

let choicesMade = 0;

/** @type {(field: Field, value: unknown) => string} */
const inWords = (field, value) => (value === undefined ? "Removed" : field.describe(value) || "(empty)");

/** @param {string} text */
const shortened = (text) => (text.length > 3 * CONTEXT ? text.replace(MIDDLE, "$1 … $2") : text);

/** @type {(field: Field, seen: any, value: any) => (Node | string)[]} The value, with what is new in it marked. */
function marked(field, seen, value) {
  if (!seen || !value) return [inWords(field, value)];
  const before = field.describe(seen);
  let at = 0;
  const parts = textChanges(before, field.describe(value)).flatMap(({ start, end, text }) => {
    const kept = shortened(before.slice(at, start));
    at = end;
    const shown = text.trim() ? text : before.slice(start, end) || text;
    const words = shown.trimStart();
    return [kept, shown.slice(0, shown.length - words.length), h(shown === text ? "mark" : "del", {}, words)];
  });
  return [...parts, shortened(before.slice(at))];
}

/** @type {(title: string, text: string) => HTMLElement} */
const forReference = (title, text) =>
  text.length > 2 * CONTEXT
    ? h("details", { class: "small" }, h("summary", {}, title), h("p", { class: "prose" }, text))
    : h("p", { class: "small prose" }, h("strong", {}, `${title}: `), text);

/**
 * The two versions of one field, beside what it was. The form will not save until one is picked.
 * Whatever is typed in the field becomes Yours, so no choice discards text that was merged by hand.
 * @param {Field} field Holds `yours`.
 * @param {[seen: any, yours: any, theirs: any]} versions
 * @param {AbortSignal} signal Aborts once a later conflict has replaced this one.
 */
export function choice(field, [seen, yours, theirs], signal) {
  const name = `choice ${++choicesMade}`;
  /** @type {(whose: string, value: () => unknown) => { radio: HTMLInputElement, text: Element, label: Element }} */
  const option = (whose, value) => {
    const radio = h("input", { type: "radio", name, required: true, onchange: () => field.set(value()) });
    const text = h("span", {}, marked(field, seen, value()));
    return { radio, text, label: h("label", {}, radio, h("strong", {}, whose), text) };
  };
  const drafts = [yours];
  const both = field.isProse && combineTexts(seen, yours, theirs);
  const own = option("Yours", () => yours);
  const options = [own, option("Theirs", () => theirs), ...(both && seen ? [option("Both", () => both)] : [])];
  const earlier = h("div", { class: "contents" });

  const follow = () => {
    // Typing over another choice replaces Yours at a stroke, so what that was stays in sight.
    if (!own.radio.checked && !drafts.includes(yours)) drafts.push(yours);
    own.radio.checked = true;
    try {
      yours = field.get();
    } catch {
      // Half an amount, say. Saving reports it.
      return;
    }
    fill(own.text, marked(field, seen, yours));
    fill(
      earlier,
      drafts.map((draft) => !same(draft, yours) && forReference("You had", inWords(field, draft))),
    );
  };
  field.element.addEventListener("input", follow, { signal });

  return h(
    "fieldset",
    { class: "conflict notice warn", tabindex: -1 },
    h("legend", {}, `You both ${seen === undefined ? "added" : "changed"} “${field.label}”`),
    seen !== undefined && forReference("It was", inWords(field, seen)),
    h(
      "div",
      { class: "versions" },
      options.map(({ label }) => label),
    ),
    earlier,
    yours !== undefined && h("p", { class: "small" }, "Pick one, or edit the field itself."),
  );
}

/** @type {(field: Field, seen: unknown, theirs: unknown) => HTMLElement} For a change that needed no choice. */
export function theirChange(field, seen, theirs) {
  const text =
    seen === undefined
      ? "Someone else added this."
      : theirs === undefined
        ? `Someone else removed ${field.label}.`
        : `Someone else changed this. It was: ${shortened(inWords(field, seen))}`;
  return h("span", { class: "their-change" }, text);
}

/**
 * Stays in sight, says how many choices are left, and leads to the next.
 * @param {HTMLElement[]} choices
 * @param {boolean} isAgain
 */
export function conflictBar(choices, isAgain) {
  const open = () => choices.filter((choice) => !choice.querySelector(":checked"));
  const showNext = () => {
    const [next] = open();
    next.closest("details")?.setAttribute("open", "");
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "center" });
  };
  const next = h("button", { type: "button", class: "small", onclick: showNext }, "Show me");
  const save = h("button", { class: "small primary" }, "Save now");
  const left = h("span");
  const title = h("strong", {}, isAgain ? "Someone else has saved again. " : "Someone else saved first. ");
  const element = h("div", { class: "conflict-bar notice warn" }, h("p", { role: "status" }, title, left), next, save);
  const update = () => {
    const { length } = open();
    fill(left, length ? `${count(length, "choice")} to make before yours is saved.` : "Every choice is made.");
    [next.hidden, save.hidden] = [length === 0, length > 0];
  };
  update();
  return { element, update, showNext };
}
