// A webhook's URL and types, for adding one and for editing it.

import { isProblem } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { invalid } from "../refusals.js";
import { textField } from "../ui/fields.js";
import { check } from "../ui/layout.js";
import { typeNames, TYPES } from "./words.js";

/** @typedef {import("../ui/fields.js").Field} Field */

const ALL = Object.keys(TYPES);

export const webhookFields = () => [urlField(), typesField()];

/** @returns {Field} */
function urlField() {
  const hint = "Where the other system receives events. It starts with https://.";
  const text = textField("url", "URL", { required: true, inputmode: "url", autocapitalize: "off", hint });
  // As the server will spell it, so that one's own unanswered save is not taken for someone else's.
  return { ...text, get: () => (URL.canParse(text.get()) ? new URL(text.get()).href : text.get()) };
}

/** @returns {Field} */
function typesField() {
  const all = h("input", { type: "radio", name: "which types", checked: true });
  const some = h("input", { type: "radio", name: "which types" });
  const boxes = ALL.map((value) => h("input", { type: "checkbox", value }));
  const labels = boxes.map((box) => check([TYPES[box.value], " ", h("code", { class: "muted" }, box.value)], box));
  const choices = h("div", { class: "event-types inset", hidden: true }, labels);
  const element = h(
    "fieldset",
    { name: "types", tabindex: -1, onchange: () => (choices.hidden = all.checked) },
    h("legend", {}, "Events"),
    check("All events, also kinds that are added later", all),
    check("Only the ones I choose", some),
    choices,
  );
  return {
    name: "types",
    label: "Events",
    element,
    get() {
      const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
      if (some.checked && chosen.length === 0) throw invalid("types", "choose at least one");
      return all.checked ? null : chosen;
    },
    set(types) {
      (types ? some : all).checked = true;
      choices.hidden = !types;
      for (const box of boxes) box.checked = Boolean(types?.includes(box.value));
    },
    describe: typeNames,
    adapt: (types) => types && ALL.filter((type) => types.includes(type)),
    blend(seen, yours, theirs) {
      if (!seen || !yours || !theirs) return [yours, theirs];
      const both = ALL.filter((type) => (yours.includes(type) === seen.includes(type) ? theirs : yours).includes(type));
      return both.length > 0 ? [both, both] : [yours, theirs];
    },
  };
}

/** @type {(error: unknown) => never} The server's words for a closed address name one of its flags. */
export function rewordUrlFault(error) {
  const isClosed = isProblem(error, 422) && error.errors.some(({ detail }) => detail.includes("--webhook-network"));
  if (!isClosed) throw error;
  throw invalid("url", "must be a public https:// address. Whoever runs the server can allow others");
}
