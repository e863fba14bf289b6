// The profile's form.

import { field, h } from "../../lib/dom.js";
import { session } from "../session.js";
import { checkField, selectField, textField } from "../ui/fields.js";
import { card, grid, hint } from "../ui/layout.js";

/** @typedef {import("../ui/fields.js").Field} Field */

/** As in base.css. */
const USUAL_COLOUR = "#8a1f2d";

/** @param {{ tag: string, name: string }[]} languages */
export function profileFields(languages) {
  const name = textField("name", "Name", { maxlength: 200, hint: "On every page, ticket and email." });
  const colour = colourField();
  const address = textField("address", "Address", { rows: 3, maxlength: 500 });
  const email = textField("contact_email", "Contact email", {
    inputmode: "email",
    maxlength: 254,
    hint: "Buyers' replies go here.",
  });
  const phone = textField("contact_phone", "Contact phone", { type: "tel", maxlength: 40 });
  const website = linkField("website_url", "Website");
  const terms = linkField("terms_url", "Link to your terms", "With this, the shop asks buyers to accept them.");
  const privacy = linkField("privacy_url", "Link to your privacy policy");
  const locale = selectField(
    "locale",
    "Fallback language",
    languages.map(({ tag, name }) => [tag, name]),
    "For buyers whose own language the shop does not speak.",
  );
  const reminders = checkField("send_reminders", "Email ticket holders a reminder 24 hours before each show");
  const legalName = textField("legal_name", "Legal name", { maxlength: 200, hint: "If it differs from your name." });
  const taxNumber = textField("tax_number", "Tax number", { maxlength: 100 });
  const payment = textField("payment_details", "Payment details", {
    rows: 3,
    maxlength: 1000,
    hint: "How to pay you, such as your bank account.",
  });
  const content = [
    card("Who you are", name.element, colour.element),
    card("How to reach you", address.element, grid(email.element, phone.element), website.element),
    card(
      "The shop",
      grid(terms.element, privacy.element),
      locale.element,
      reminders.element,
      !session.sendsMail &&
        h("p", { class: "notice warn" }, "This server sends no mail, so no reminders go out until mail is set up."),
    ),
    card(
      "Invoices",
      hint("These are shown only on invoices and credit notes. Those already issued keep what they say."),
      grid(legalName.element, taxNumber.element),
      payment.element,
    ),
  ];
  const shown = [name, colour, address, email, phone, website, terms, privacy, locale, reminders];
  return { fields: [...shown, legalName, taxNumber, payment], content };
}

/** @type {(name: string, label: string, hint?: string) => Field} People leave the scheme out, as browsers do. */
function linkField(name, label, hint) {
  const text = textField(name, label, { inputmode: "url", maxlength: 2000, placeholder: "https://", hint });
  const get = () => text.get().replace(/^(?=[^\s/:@.]+\.[^\s/:@]+(:\d+)?([/?#]|$))/, "https://");
  text.element.addEventListener("change", () => text.set(get()));
  return { ...text, get };
}

/** @returns {Field} A picker and a text field that follow each other. Only the text can be empty. */
function colourField() {
  const text = h("input", { name: "colour", autocomplete: "off", spellcheck: "false", placeholder: USUAL_COLOUR });
  const picker = h("input", { type: "color", "aria-label": "Pick a colour" });
  const get = () => text.value.trim().toLowerCase().replace(/^(?=([\da-f]{3}){1,2}$)/, "#");
  const follow = () => {
    const full = (get() || USUAL_COLOUR).replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
    if (/^#[\da-f]{6}$/.test(full)) picker.value = full;
  };
  text.addEventListener("input", follow);
  picker.addEventListener("input", () => (text.value = picker.value));
  const advice = hint("Any colour will do: links and buttons get a shade of it that can be read.");
  return {
    name: "colour",
    label: "Colour",
    element: h("div", { class: "colour" }, field("Colour", text), picker, advice),
    get,
    set: (value) => {
      text.value = value;
      follow();
    },
    describe: String,
    adapt: (member) => member?.toLowerCase() ?? "",
  };
}
