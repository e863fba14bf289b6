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
  /** @type {string | null} One such as de-AT shows as German, and keeps its region unless another is chosen. */
  let given = null;
  const givenLanguage = () => given?.split("-")[0] ?? "";
  /** @param {string} tag An order's can be one that is not listed. */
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
    label: "Language of emails",
    element: field("Language of emails", control),
    get: () => (control.value === givenLanguage() ? given : control.value) || null,
    set: (tag) => {
      given = tag;
      offer(givenLanguage());
      control.value = givenLanguage();
    },
    describe: languageName,
  };
}

export const buyerFields = () => ({
  name: textField("buyer/name", "Name", { maxlength: 200 }),
  email: textField("buyer/email", "Email", { inputmode: "email", autocapitalize: "none", maxlength: 254 }),
  phone: textField("buyer/phone", "Phone", { type: "tel", maxlength: 40 }),
  locale: languageField(),
  consent: checkField("marketing_consent", "Consents to marketing by email"),
});
