// A show's page.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { say } from "../lib/messages.js";
import { when } from "./frame.js";
import { whyClosed } from "./offer.js";
import { packageLinks, packagesOnSale } from "./packages.js";
import { poster, runningTime } from "./poster.js";
import { description, openBooking, salePage, unknownPage } from "./sale.js";

/** @typedef {import("../lib/types.js").Package} Package */
/** @typedef {import("../lib/types.js").Production} Production */
/** @typedef {import("../lib/types.js").Show} Show */

/** @param {string} id */
export async function showPage(id) {
  const booking = await openBooking({ show_id: id });
  if (!booking) return unknownPage(say("show-unknown"), say("show-unknown.text"));
  const [production, packages] = await Promise.all([
    productionOf(booking.product),
    packagesOnSale(id).catch(() => []),
    booking.readCart(),
  ]);
  return salePage(booking, (show) =>
    introduction(show, production?.id === show.production_id ? production : null, whyClosed(show) ? [] : packages),
  );
}

/** @type {(show: Show) => Promise<Production | null>} Seats can be sold without it. */
const productionOf = async ({ production_id }) =>
  production_id && api("GET", `/v1/productions/${production_id}`, { retry: false }).catch(() => null);

/** @type {(show: Show, production: Production | null, packages: Package[]) => import("../lib/dom.js").Child} */
function introduction(show, production, packages) {
  const href = `/?production=${show.production_id}`;
  const length = production && runningTime(production);
  return [
    production?.poster && h("a", { href, tabindex: -1, "aria-hidden": true }, poster(production)),
    h(
      "div",
      { class: "stack" },
      h("p", { class: "eyebrow" }, show.venue),
      h("h1", {}, show.title),
      h("p", { class: "facts" }, when(show)),
      show.production_id &&
        h("p", { class: "row muted small" }, length && h("span", {}, length), h("a", { href }, say("other-dates"))),
      description(show.description, say("about-show")),
      packageLinks(packages),
    ),
  ];
}
