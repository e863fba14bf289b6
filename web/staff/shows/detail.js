import { h } from "../../lib/dom.js";
import { dateTime, dotted, list, money } from "../../lib/format.js";
import { metadataCard } from "../metadata.js";
import { onSaleCard } from "../on-sale/card.js";
import { packagesWith } from "../packages/data.js";
import { lastToOpen } from "../packages/state.js";
import { getProduction } from "../productions/data.js";
import { salesCard } from "../reports/sales.js";
import { isAdmin, isSeller } from "../session.js";
import { download } from "../ui/download.js";
import { button } from "../ui/form.js";
import { card, columns, empty, heading, hint, lines, link, row, table, twoLines } from "../ui/layout.js";
import { embedButton } from "../venue/embed.js";
import { badge, when } from "../words.js";
import { askToCancel, askToCopy, askToDelete, setStatus } from "./actions.js";
import { cancellation } from "./cancellation.js";
import { categoriesIn, getSales, getShow, staffCanSell } from "./data.js";
import { doorCard } from "./door.js";
import { partOf } from "./list.js";
import { unpriced } from "./prices.js";

/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("../reports/sales.js").Sales} Sales */

/** @type {import("../router.js").Screen} */
export async function showScreen({ id, signal }) {
  const [show, sales, packages] = await Promise.all([getShow(id), getSales(id), packagesWith(id)]);
  const production = show.production_id ? await getProduction(show.production_id) : null;
  const hasPlan = sales.categories.length > 0;
  const actions = [
    isAdmin() && link(`/shows/${id}/edit`, "Edit", "button"),
    hasPlan && link(`/shows/${id}/seats`, "Seats", "button"),
    isSeller() && staffCanSell(show) && link(`/counter/${id}`, "Sell tickets", "button primary"),
  ];
  const about = [badge(show.status), h("span", {}, dotted(when(show), show.venue)), production && partOf(production)];
  return [
    heading(show.title, { back: ["/shows", "Shows"], about, actions }),
    show.status === "draft" && nextStep(show, sales),
    show.status === "cancelled" && (await cancellation(show, signal)),
    columns(
      [
        isSeller() && (await doorCard(show)),
        hasPlan && (await salesCard(show, sales)),
        pricesCard(show),
        show.description && card("Description", h("p", { class: "prose" }, show.description)),
      ],
      [
        staffCanSell(show) && onlineCard(show),
        onSaleCard(show),
        packages.length > 0 && packagesCard(show, packages),
        show.status !== "draft" && audienceCard(show),
        hasPlan && downloadsCard(show),
        isAdmin() && manageCard(show, sales),
        metadataCard(show),
      ],
    ),
  ];
}

/** @type {(show: Show, sales: Sales) => HTMLElement} What stands between a draft and its first sale. */
function nextStep(show, sales) {
  const missing = unpriced(show, categoriesIn(sales));
  const [text, action] =
    sales.categories.length === 0
      ? ["This draft needs a seating plan.", link(`/shows/${show.id}/plan`, "Add a plan", "button primary")]
      : missing.length > 0
        ? [
            `This draft needs a price for ${list(missing)}.`,
            link(`/shows/${show.id}/edit`, "Add prices", "button primary"),
          ]
        : [
            "This draft is ready. Only admins can see it.",
            button("Put on sale", () => setStatus(show, "on_sale"), "primary"),
          ];
  return h("div", { class: "notice warn row spread" }, h("p", {}, text), action);
}

/** @param {Show} show */
function pricesCard(show) {
  const rows = show.prices.map((price) => [
    price.category,
    price.staff_only ? twoLines(price.ticket_type, "Staff only") : price.ticket_type,
    money(price.amount, show.currency),
  ]);
  const prices = table("Prices", ["Category", "Ticket type", "Price"], rows, { numbersFrom: 2 });
  const fee = `Online, a booking fee of ${money(show.ticket_fee, show.currency)} is added to each paid ticket.`;
  return card(
    "Prices",
    rows.length ? prices : empty("There are no prices yet."),
    show.ticket_fee > 0 && hint(`${fee} The counter charges none.`),
  );
}

/** @param {Show} show */
function onlineCard(show) {
  const open = show.status === "on_sale";
  const from = show.sales_start ? `from ${dateTime(show.sales_start, show.time_zone)} ` : "";
  const until = dateTime(show.sales_end ?? show.starts_at, show.time_zone);
  return card(
    "Online sales",
    hint(open ? `The shop sells ${from}until ${until}.` : "The shop is closed. The counter can still sell."),
    row(
      isAdmin() &&
        button(open ? "Close online sales" : "Reopen online sales", () => setStatus(show, open ? "closed" : "on_sale")),
      h("a", { href: `/?show=${show.id}` }, "See it in the shop"),
      isAdmin() && embedButton("show", show.id),
      isAdmin() && lastToOpen([show]) && link(`/presales?for=${show.id}`, "Start a presale"),
    ),
  );
}

/** @type {(show: Show, packages: import("../../lib/types.js").Package[]) => HTMLElement} */
function packagesCard(show, packages) {
  return card(
    "In packages",
    lines(packages.map(({ id, title }) => link(`/packages/${id}`, title))),
    show.status === "cancelled" && hint("A package is off sale until this date is taken out of it."),
  );
}

/** @param {Show} show */
function audienceCard({ id }) {
  const label = isAdmin() ? "Write to the audience" : "Messages";
  return card("Audience", row(link(`/shows/${id}/messages`, label, "button small")));
}

/** @param {Show} show */
function downloadsCard(show) {
  /** @param {string} name */
  const save = (name) =>
    download(`/v1/shows/${show.id}/${name}.csv`, `${show.title} ${show.starts_at.slice(0, 10)} ${name}.csv`);
  const files = Object.entries({ orders: "Orders", "door-list": "Door list", plan: "Plan" });
  return card("Download as CSV", row(files.map(([name, label]) => button(label, () => save(name), "small"))));
}

/** @type {(show: Show, sales: Sales) => HTMLElement} */
function manageCard(show, sales) {
  return card(
    "Manage",
    row(
      button("Copy to other dates", () => askToCopy(show), "small"),
      sales.categories.length > 0 && link(`/shows/${show.id}/plan`, "Change the plan", "button small"),
    ),
    row(
      staffCanSell(show) && button("Cancel show", () => askToCancel(show), "small danger"),
      sales.sold === 0 && button("Delete show", () => askToDelete(show), "small danger"),
    ),
  );
}
