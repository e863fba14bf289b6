// Whom an order is for: showing, editing and erasing that.

import { fill, h } from "../../lib/dom.js";
import { dateTime, sameName } from "../../lib/format.js";
import { hasMetadata } from "../metadata.js";
import { readAgain } from "../payments/take.js";
import { isAdmin, isSeller, post } from "../session.js";
import { ask } from "../ui/dialog.js";
import { editInDialog, patchTo } from "../ui/edit.js";
import { button, done, submit } from "../ui/form.js";
import { card, grid, hint, link, row, twoLines } from "../ui/layout.js";
import { buyerFields, languageName } from "./buyer-fields.js";
import { askToReissue, emailChanges } from "./reissue.js";
import { ordersOfPath, validTickets } from "./state.js";

/** @typedef {import("../../lib/types.js").Order} Order */

const KEPT = "Issued invoices and credit notes are kept, with their billing address.";

/** @param {string} phone As it was typed. A note or an extension after the number is not dialled. */
function phoneLink(phone) {
  const [number] = phone.replace(/(\+\d+\s*)\(0\)/, "$1").match(/\+?[\s(]*\d[\d\s()./-]*/) ?? [];
  return number ? h("a", { href: `tel:${number.replace(/[^\d+]/g, "")}` }, phone) : phone;
}

/** @type {(order: Order, zone: string | undefined) => HTMLElement} */
export function buyerCard(order, zone) {
  const { buyer, terms_accepted_at: accepted, marketing_consent_at: consented } = order;
  const isKnown = Boolean(buyer.name || buyer.email || buyer.phone);
  const facts = Object.entries({
    Phone: buyer.phone && phoneLink(buyer.phone),
    Language: (buyer.email || order.locale) && languageName(order.locale),
    Terms: accepted && `Accepted ${dateTime(accepted, zone)}`,
    Marketing: consented ? `Consent given ${dateTime(consented, zone)}` : buyer.email && "No consent with this order",
  }).flatMap(([label, value]) => (value ? [h("dt", {}, label), h("dd", {}, value)] : []));
  const canErase = isAdmin() && (isKnown || hasMetadata(order));
  const actions = [
    button("Edit buyer", () => editBuyer(order, zone), "small"),
    canErase && button("Erase details", () => askToErase(order), "small danger"),
  ];
  return card(
    "Buyer",
    twoLines(buyer.name ?? "No name", buyer.email ?? "No email address"),
    !isKnown && order.invoices.length > 0 && hint(KEPT),
    facts.length > 0 && h("dl", { class: "facts small" }, facts),
    isKnown && h("p", { class: "small" }, link(ordersOfPath(buyer), "Find this buyer's other orders")),
    emailChanges(order, zone),
    isSeller() && row(actions),
  );
}

/** @type {(order: Order, fields: ReturnType<typeof buyerFields>) => HTMLElement} What saving does to a consent. */
function consentNote({ buyer, marketing_consent: hasConsent }, { email, consent }) {
  if (!hasConsent) return hint("Tick it only if the buyer has asked for your news. It needs an address.");
  const withdrawal = `Unticking it withdraws the consent for every order of ${buyer.email}.`;
  const note = hint(withdrawal);
  note.role = "status";
  const update = () => {
    const lapses = consent.get() && !sameName(email.get(), buyer.email ?? "");
    const lapse = "A new address starts without consent, so saving takes this tick away. Ask the buyer again.";
    note.className = lapses || !consent.get() ? "notice warn small" : "hint";
    fill(note, lapses ? lapse : withdrawal);
  };
  for (const { element } of [email, consent]) element.addEventListener("input", update);
  return note;
}

/** @type {(order: Order, zone: string | undefined) => void} */
function editBuyer(order, zone) {
  /** @type {Set<string | null>} Another desk, or a save whose answer was lost, may have put more in between. */
  const addresses = new Set();
  /** @type {import("../ui/edit.js").Edit["save"]} */
  const save = (changes, seen) => {
    addresses.add(seen.buyer.email);
    return patchTo(`/v1/orders/${order.id}`)(changes, seen);
  };
  /** @type {(news: string, saved: Order) => Promise<void>} */
  const onSaved = async (news, saved) => {
    await done(news);
    const replaced = [...addresses].filter((address) => address && !sameName(address, saved.buyer.email ?? ""));
    if (replaced.length === 0 || validTickets(saved).length === 0) return;
    askToReissue(saved, zone, `Whoever reads mail to ${replaced.join(" or ")} can still open and use these tickets.`);
  };
  /** @type {import("../ui/edit.js").Edit["clash"]} */
  const clash = (yours, theirs) =>
    yours.includes("marketing_consent") &&
    theirs.includes("buyer/email") &&
    "Someone else has changed the address, and consent belongs to an address. Look it over, then save again.";
  const parts = buyerFields();
  const { name, email, phone, locale, consent } = parts;
  const note = consentNote(order, parts);
  const content = [name.element, email.element, grid(phone.element, locale.element), consent.element, note];
  editInDialog("Edit buyer", { resource: order, fields: Object.values(parts), content, save, clash, onSaved });
}

/** @param {Order} order */
function askToErase(order) {
  const text = `The name, the email address, the phone number, the consent to marketing, the reasons for refunds and
    the metadata that other programs keep on the order go for good. Tickets and amounts stay. The address is also
    taken off every waiting list, and places on offer to it go to the next in line.`;
  const others = hint("The buyer's other orders keep their details, and any consent given with them.");
  const content = [h("p", {}, text), order.invoices.length > 0 && h("p", { class: "notice warn" }, KEPT), others];
  ask("Erase the buyer's details?", content, submit("Erase", "danger"), async () => {
    await post(`/v1/orders/${order.id}/erase`);
    // Another desk may have invoiced it meanwhile.
    const { invoices } = (await readAgain(order)) ?? order;
    await done(`The buyer's details are erased.${invoices.length > 0 ? ` ${KEPT}` : ""}`);
  });
}
