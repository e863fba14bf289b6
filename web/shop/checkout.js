// The forms under a cart. They are built once, so that news from the server never loses what was typed.

import { field, fill, h } from "../lib/dom.js";
import { savedBuyer } from "./storage.js";

/** @typedef {import("./booking.js").Booking} Booking */

/**
 * A place for the server's objection to one of these inputs, which goes when the buyer types.
 * @param {string} id
 * @param {HTMLInputElement[]} inputs
 */
function objection(id, inputs) {
  const element = h("p", { id, class: "error", role: "alert" });
  for (const input of inputs) {
    input.setAttribute("aria-describedby", id);
    input.addEventListener("input", () => {
      input.removeAttribute("aria-invalid");
      fill(element);
    });
  }
  /** @type {(input: HTMLInputElement, text: string) => void} */
  const raise = (input, text) => {
    fill(element, text);
    input.setAttribute("aria-invalid", "true");
    input.focus();
  };
  return { element, raise };
}

/** @param {Booking} booking */
export function promoForm(booking) {
  const code = h("input", {
    "aria-label": "Promo code",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const refusal = objection("promo-error", [code]);
  /** @param {string | null} value */
  const apply = (value) => booking.setPromoCode(value, (text) => refusal.raise(code, text));
  const form = h("form", { class: "promo" }, code, h("button", {}, "Apply"));
  form.onsubmit = (event) => {
    event.preventDefault();
    apply(code.value.trim());
  };
  const entry = h(
    "details",
    { class: "small" },
    h("summary", {}, "Have a promo code?"),
    form,
    refusal.element,
  );
  const name = h("span", { class: "badge good" });
  const applied = h(
    "p",
    { class: "row spread" },
    name,
    h("button", { class: "quiet small", onclick: () => apply(null) }, "Remove code"),
  );
  const update = () => {
    const current = booking.cart.current?.promo_code;
    const hadFocus = [entry, applied].find((part) => part.contains(document.activeElement));
    fill(name, `Code ${current}`);
    entry.hidden = Boolean(current);
    applied.hidden = !current;
    if (hadFocus?.hidden)
      (current ? applied.querySelector("button") : entry.querySelector("summary"))?.focus();
  };
  booking.addEventListener("change", update);
  update();
  return [entry, applied];
}

/** @param {Booking} booking */
export function checkoutForm(booking) {
  const saved = savedBuyer.get();
  const name = h("input", { autocomplete: "name", required: true, maxlength: 200, value: saved.name });
  const email = h("input", {
    type: "email",
    autocomplete: "email",
    required: true,
    maxlength: 254,
    value: saved.email,
  });
  const refusal = objection("buyer-error", [name, email]);
  const submit = h("button", { class: "primary wide" });
  const buyer = () => ({ name: name.value, email: email.value });
  const form = h(
    "form",
    { class: "stack", "aria-label": "Your details" },
    field("Your name", name),
    field("Email", email),
    refusal.element,
    submit,
  );
  form.oninput = () => savedBuyer.set(buyer());
  form.onsubmit = (event) => {
    event.preventDefault();
    booking.checkout(buyer(), ({ pointer, detail }) => {
      if (pointer.endsWith("name")) refusal.raise(name, `Your name ${detail}.`);
      else refusal.raise(email, `This ${detail}.`);
    });
  };
  const update = () => {
    submit.textContent = booking.cart.current?.total === 0 ? "Get your tickets" : "Continue to payment";
    submit.setAttribute("aria-disabled", String(booking.busy.has("checkout")));
  };
  booking.addEventListener("change", update);
  update();
  return form;
}
