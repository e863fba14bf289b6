import { fill, h } from "../../lib/dom.js";
import { dateTime, money } from "../../lib/format.js";
import { keepFresh } from "../../lib/fresh.js";
import { refreshOnChange } from "../router.js";
import { get, isAdmin, isSeller, session } from "../session.js";
import { showTitle } from "../shows/list.js";
import { copyField } from "../ui/copy.js";
import { button } from "../ui/form.js";
import { card, columns, figures, heading, hint, lines, link, row, table, twoLines } from "../ui/layout.js";
import { showName } from "../words.js";
import { askToDelete, askToTakeOut, setClosed } from "./actions.js";
import { datesInShort, getDates, getPackage } from "./data.js";
import { singlePrices } from "./prices-field.js";
import { renewalsCard } from "./renewals.js";
import { counterCanSell, isOver, lastToOpen, obstacleOf, packageBadge } from "./state.js";

/** @typedef {import("../../lib/types.js").Package} Package */
/** @typedef {import("../../lib/types.js").Show} Show */

/** @type {import("../router.js").Screen} */
export async function packageScreen(visit) {
  const { id, signal } = visit;
  const read = () => Promise.all([getPackage(id), getDates(id)]);
  const [pack, dates] = await read();
  refreshOnChange([pack, dates], read, { everyMs: 30_000, signal });
  const isCurrent = !isOver(dates);
  const [seats, renewals] = await Promise.all([isCurrent && seatsCard(pack, signal), renewalsCard(pack, dates, visit)]);
  const canSell = isSeller() && isCurrent && counterCanSell(pack, dates);
  const actions = [
    isAdmin() && link(`/packages/${id}/edit`, "Edit", "button"),
    canSell && link(`/counter/packages/${id}`, "Sell at the counter", "button primary"),
  ];
  const about = [packageBadge(pack, dates), h("span", {}, datesInShort(dates))];
  return [
    heading(pack.title, { back: ["/packages", "Packages"], about, actions }),
    isCurrent && obstacles(pack, dates),
    columns(
      [
        card("Dates", lines(dates.map((show) => showTitle(show)))),
        pricesCard(pack, dates),
        pack.description && card("Description", h("p", { class: "prose" }, pack.description)),
      ],
      [
        seats,
        isCurrent && onlineCard(pack, dates),
        isAdmin() && card("Manage", row(button("Delete package", () => askToDelete(pack), "small danger"))),
      ],
    ),
    renewals,
  ];
}

/** @type {(pack: Package, dates: Show[]) => HTMLElement | false} The dates that keep it off sale. */
function obstacles(pack, dates) {
  const items = dates.flatMap((show) => {
    const obstacle = obstacleOf(pack, show);
    if (!obstacle) return [];
    const canGo = isAdmin() && obstacle.isFinal && dates.length > 1;
    const takeOut = canGo && button("Take it out", () => askToTakeOut(pack, dates, show), "small", showName(show));
    return [[h("p", {}, link(`/shows/${show.id}`, showName(show)), ` ${obstacle.text}`), takeOut]];
  });
  const title = counterCanSell(pack, dates) ? "Only the counter can sell this package" : "This package is not on sale";
  return items.length > 0 && h("section", { class: "notice warn stack" }, h("h2", {}, title), lines(items));
}

/** @type {(pack: Package, dates: Show[]) => HTMLElement} */
function pricesCard(pack, dates) {
  const rows = pack.prices.map((price) => {
    const singly = singlePrices(price, dates);
    return [
      price.category,
      price.staff_only ? twoLines(price.ticket_type, "Staff only") : price.ticket_type,
      money(price.amount, pack.currency),
      singly === null ? "–" : money(singly, dates[0].currency),
    ];
  });
  return card(
    "Prices",
    table("Prices", ["Category", "Ticket type", "Price", "Singly"], rows, { numbersFrom: 2 }),
    hint("For one seat on every date. A package has no booking fee, and takes no promo code."),
  );
}

/** @type {(pack: Package, signal: AbortSignal) => Promise<HTMLElement>} */
async function seatsCard(pack, signal) {
  const counts = h("div");
  const read = async () => {
    const { available } = await get(`/v1/packages/${pack.id}/availability`);
    fill(counts, figures([["Free on all dates", available.toLocaleString()]]));
  };
  await read();
  keepFresh(read, { everyMs: 5000, signal });
  return card("Seats", counts, hint("A seat that is held, sold or blocked on any one date is not free."));
}

/** @type {(pack: Package, dates: Show[]) => HTMLElement} */
function onlineCard(pack, dates) {
  const last = lastToOpen(dates);
  const from = last ? `from ${dateTime(last.sales_start, last.time_zone)}, ` : "";
  const toggle = () => setClosed(pack, !pack.closed);
  return card(
    "Online sales",
    hint(pack.closed ? "The shop does not sell it." : `The shop sells it ${from}while it sells all of its dates.`),
    copyField("Link to the shop", `${session.shopUrl}/?package=${pack.id}`),
    row(
      isAdmin() && button(pack.closed ? "Reopen online sales" : "Close online sales", toggle),
      h("a", { href: `/?package=${pack.id}` }, "See it in the shop"),
      isAdmin() && last && link(`/presales?for=${pack.id}`, "Start a presale"),
    ),
  );
}
