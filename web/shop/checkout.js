// The buyer's details and the way to pay. Built once, so that news from the server never loses what was typed.

import { isProblem } from "../lib/api.js";
import { field, h } from "../lib/dom.js";
import { locale } from "../lib/language.js";
import { say } from "../lib/messages.js";
import { handOn, slot } from "../lib/storage.js";
import { Choices } from "./choices.js";
import { moves } from "./news.js";
import { objection } from "./objection.js";
import { readProfile } from "./profile.js";
import { spentNews } from "./spent.js";
import { savedBuyer } from "./storage.js";

const savedPhone = slot("sessionStorage", "buyer.phone", /** @type {string | null} */ (null));

/**
 * @param {import("./shopping.js").Shopping} shopping
 * @param {import("./promo.js").PromoForm} promo
 * @param {import("./donation.js").DonationForm} donation
 */
export function checkoutForm(shopping, promo, donation) {
  const { cart } = shopping;
  const name = h("input", { autocomplete: "name", required: true, maxlength: 200 });
  const email = h("input", { type: "email", autocomplete: "email", required: true, maxlength: 254 });
  const phone = h("input", { type: "tel", autocomplete: "tel", maxlength: 40 });
  const choices = new Choices();
  // A second tab has not seen the typing, but the cart knows what was ordered.
  name.value = savedBuyer.get().name || (cart.current?.buyer.name ?? "");
  email.value = savedBuyer.get().email || (cart.current?.buyer.email ?? "");
  phone.value = savedPhone.get() ?? cart.current?.buyer.phone ?? "";
  // An offer comes by mail to any device, so it knows better than the browser whose it is.
  if (cart.current?.is_offer) {
    name.value = cart.current.buyer.name ?? name.value;
    email.value = cart.current.buyer.email ?? email.value;
    phone.value = cart.current.buyer.phone ?? phone.value;
  }
  let shownOrder = "";
  const followOffer = () => {
    const { order, current } = cart;
    if (!current?.is_offer || !order || order.id === shownOrder) return;
    shownOrder = order.id;
    [name.value, email.value, phone.value] = [order.buyer.name ?? "", order.buyer.email ?? "", order.buyer.phone ?? ""];
  };
  const nameRefusal = objection("name-error", name);
  const emailRefusal = objection("email-error", email);
  const phoneRefusal = objection("phone-error", phone);
  const submit = h("button", { class: "primary wide" });
  const buyer = () => ({ name: name.value.trim(), email: email.value, phone: phone.value.trim() });

  /** @type {(retried?: string[]) => Promise<void>} With the shows whose places have been put under a newer code. */
  const checkOut = async (retried = []) => {
    const { places } = cart;
    if (!(await promo.applyTyped()) || !(await donation.applyTyped()) || !donation.isMeant()) return;
    const seen = shopping.known;
    await Promise.allSettled([shopping.readProducts(), readProfile()]);
    const lines = moves(seen, shopping.known, shopping.product);
    if (shopping.cancelledItems.length > 0) lines.push(say("called-off.first"));
    if (lines.length > 0) return shopping.changed({ tone: "warn", lines });
    if (!choices.check()) return;
    const details = { buyer: buyer(), locale, ...choices.values };
    try {
      await cart.checkout(details, places);
    } catch (error) {
      if (isProblem(error, "promo_code_used_up")) return promo.takeWhatIsLeft();
      if (isProblem(error, "access_code_used_up")) {
        const { show_id } = error.body;
        const news = await spentNews(shopping, show_id, retried.includes(show_id));
        return news ? shopping.changed(news) : checkOut([...retried, show_id]);
      }
      const pointer = isProblem(error, 422) && error.errors[0]?.pointer;
      if (pointer === "/buyer/name") return nameRefusal.raise(say("buyer-name.refused"));
      if (pointer === "/buyer/email") return emailRefusal.raise(say("buyer-email.refused"));
      if (pointer === "/buyer/phone") return phoneRefusal.raise(say("buyer-phone.refused"));
      // The order may have been made by another tab, or by this request although its answer was lost.
      await shopping.readCart().catch(() => {});
      if (!cart.isOrderedWith(details)) throw error;
    }
    handOn(h("a", { href: `/order?id=${cart.order?.id}` })).click();
  };

  const form = h(
    "form",
    { class: "stack", "aria-label": say("your-details") },
    nameRefusal.under(field(say("buyer-name"), name)),
    emailRefusal.under(field(say("buyer-email"), email)),
    phoneRefusal.under(field(say("buyer-phone"), phone)),
    choices.element,
    submit,
  );
  for (const input of [name, email]) input.oninput = () => savedBuyer.set({ name: buyer().name, email: email.value });
  phone.oninput = () => savedPhone.set(phone.value);
  form.onsubmit = (event) => {
    event.preventDefault();
    // The API takes both, as a script may sell without a name or mail within one network.
    if (!/[\p{L}\p{N}]/u.test(name.value)) nameRefusal.raise(say("buyer-name.missing"));
    else if (!/@.+\.[^.]{2,}$/.test(email.value)) emailRefusal.raise(say("buyer-email.incomplete"));
    else shopping.act("checkout", checkOut);
  };
  const update = () => {
    const isFree = cart.items.every(({ amount }) => amount === 0) && donation.amount === 0;
    submit.textContent = isFree ? say("get-free-tickets") : say("continue-to-payment");
    followOffer();
    choices.follow(cart.order);
    name.readOnly = email.readOnly = phone.readOnly = shopping.busy.has("checkout");
    submit.ariaDisabled = String(name.readOnly);
  };
  shopping.addEventListener("change", update);
  donation.element.addEventListener("input", update);
  update();
  return form;
}
