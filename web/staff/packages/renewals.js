// Who has been offered their seats again, and what came of it.

import { field, fill, h } from "../../lib/dom.js";
import { count, dotted } from "../../lib/format.js";
import { keepFresh } from "../../lib/fresh.js";
import { remember } from "../router.js";
import { getAll, isAdmin } from "../session.js";
import { button } from "../ui/form.js";
import { card, figures, grid, hint, lines, row, select, stack } from "../ui/layout.js";
import { same } from "../ui/merge.js";
import { matcher } from "../ui/search.js";
import { statusName } from "../words.js";
import { askToOffer } from "./offer.js";
import { counterCanSell, hasPassed } from "./state.js";
import { lostSeats, needsLink, subscriberLine } from "./subscriber.js";

/** @typedef {import("../../lib/types.js").Renewal} Renewal */
/** @typedef {import("../../lib/types.js").Package} Package */
/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {{ name: string, label: string, has: (renewal: Renewal) => boolean }} Group */

const PAGE = 50;
const NONE_YET = "Subscribers of an earlier package can be offered their seats in this one. No offers have been made.";

/** @type {Group[]} */
const GROUPS = [
  ...["waiting", "offered", "renewed", "declined", "lapsed", "not_offered"].map((name) => ({
    name,
    label: statusName(name),
    has: (/** @type {Renewal} */ renewal) => renewal.status === name,
  })),
  { name: "lost", label: "Lost a seat", has: (renewal) => lostSeats(renewal).length > 0 },
  { name: "link", label: "Need the link", has: needsLink },
];

/** @type {(pack: Package, dates: Show[], visit: import("../router.js").Visit) => Promise<HTMLElement>} */
export async function renewalsCard(pack, dates, { query, signal }) {
  /** @type {() => Promise<Renewal[]>} */
  const read = () => getAll(`/v1/packages/${pack.id}/renewals`);
  let renewals = await read();
  let shown = PAGE;
  const waiting = () => renewals.filter(({ status }) => status === "waiting").length;

  const filter = () => {
    shown = PAGE;
    remember({ status: group.value, name: search.value });
    drawList();
  };
  const options = GROUPS.map(({ name, label }) => /** @type {[string, string]} */ ([name, label]));
  const group = select([["", "Everyone"], ...options], { value: query.get("status") ?? "", onchange: filter });
  const search = h("input", { type: "search", value: query.get("name"), autocomplete: "off", oninput: filter });
  const filters = grid(field("Status", group), field("Find a subscriber", search));
  const [summary, list] = [stack(), stack()];
  const progress = h("p", { class: "notice", role: "status" });

  function drawList() {
    const [fits, chosen] = [matcher(search.value), GROUPS.find(({ name }) => name === group.value)];
    const matches = renewals
      .filter((renewal) => chosen?.has(renewal) ?? true)
      .filter(({ buyer, seats }) => fits(dotted(buyer.name, buyer.email, ...seats.map(({ label }) => label))));
    const more = () => {
      shown += PAGE;
      drawList();
    };
    const items = matches.slice(0, shown).map((renewal) => subscriberLine(renewal, dates));
    fill(
      list,
      items.length ? lines(items, { "aria-label": "Subscribers" }) : hint("No subscriber matches."),
      matches.length > shown && row(button("Show more", more)),
    );
  }
  function draw() {
    filters.hidden = list.hidden = renewals.length === 0;
    fill(progress, waiting() > 0 && `Offers are being made: ${count(waiting(), "subscriber")} to go.`);
    fill(summary, renewals.length ? counts(renewals) : hint(NONE_YET), isAdmin() && offering(pack, dates, renewals));
    drawList();
  }
  draw();

  const follow = async () => {
    const fresh = await read();
    if (same(fresh, renewals)) return;
    renewals = fresh;
    draw();
  };
  keepFresh(follow, { everyMs: () => (waiting() > 0 ? 1500 : 30_000), signal });
  return card("Renewals", progress, summary, filters, list);
}

/** @param {Renewal[]} renewals */
function counts(renewals) {
  const groups = GROUPS.map(({ name, label, has }) => ({ name, label, size: renewals.filter(has).length }));
  const worthSaying = groups.filter(({ name, size }) => size > 0 || name === "renewed");
  return figures([
    ["Subscribers", renewals.length.toLocaleString()],
    ...worthSaying.map(({ label, size }) => /** @type {[string, string]} */ ([label, size.toLocaleString()])),
  ]);
}

/** @type {(pack: Package, dates: Show[], renewals: Renewal[]) => HTMLElement} */
function offering(pack, dates, renewals) {
  const [first] = dates;
  if (hasPassed(first.starts_at)) return hint("Offers can be made only before the first date.");
  if (!counterCanSell(pack, dates)) return hint("Offers cannot be made while a date is a draft or cancelled.");
  const leftOut = renewals.find(({ status }) => status === "not_offered");
  return row(
    button("Offer renewals", () => askToOffer(pack, first)),
    leftOut && button("Offer again to those not offered", () => askToOffer(pack, first, leftOut)),
  );
}
