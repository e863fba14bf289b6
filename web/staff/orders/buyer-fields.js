// What the counter and an order's screen ask about a buyer.

import { api } from "../../lib/api.js";
import { field, h } from "../../lib/dom.js";
import { checkField, textField } from "../ui/fields.js";
import { select } from "../ui/layout.js";

/** @param {string | null} tag */
export const languageName = (tag) =>
  tag ? (new Intl.DisplayNames("en", { type: "language", languageDisplay: "standard" }).of(tag) ?? tag) : "The venue's";

/** @returns {import("../ui/fields.js").Field} */
function languageField() {
  const control = select([["", languageName(null)]], { name: "locale" });
  /** @param {string} tag An order's can be one that is not listed, such as de-AT. */
  const offer = (tag) =>
    [...control.options].some(({ value }) => value === tag) ||
    control.append(h("option", { value: tag }, languageName(tag)));
  // No sale waits for the list, or fails without it.
  api("GET", "/assets/locales/index.json").then(
    (/** @type {{ tag: string }[]} */ languages) => languages.forEach(({ tag }) => offer(tag)),
    () => {},
  );
  return {
    name: "locale",
    label: "Language of mail",
    element: field("Language of mail", control),
    get: () => control.value || null,
    set: (tag) => {
      offer(tag ?? "");
      control.value = tag ?? "";
    },
    describe: languageName,
  };
}

export const buyerFields = () => ({
  name: textField("buyer/name", "Name", { maxlength: 200 }),
  email: textField("buyer/email", "Email", { inputmode: "email", autocapitalize: "none", maxlength: 254 }),
  phone: textField("buyer/phone", "Phone", { type: "tel", maxlength: 40 }),
  locale: languageField(),
  consent: checkField("marketing_consent", "Consents to marketing by mail"),
});
