// Selling to someone at the counter or on the phone.

import { serverNow } from "../../lib/clock.js";
import { h } from "../../lib/dom.js";
import { keepFresh } from "../../lib/fresh.js";
import { staffCanSell } from "../shows/data.js";
import { columns, empty, heading, link } from "../ui/layout.js";
import { basket } from "./basket.js";
import { hall } from "./hall.js";
import { backTo, carriedIn, notes } from "./notes.js";
import { otherCurrency, packageOffer, showOffer } from "./offers.js";
import { Sale } from "./sale.js";
import { unfinishedSales } from "./unfinished.js";

/** @type {import("../router.js").Screen} */
export const sellShowScreen = (visit) => sell(`/counter/${visit.id}`, showOffer(visit.id), visit);

/** @type {import("../router.js").Screen} */
export const sellPackageScreen = (visit) => sell(`/counter/packages/${visit.id}`, packageOffer(visit.id), visit);

/**
 * @param {string} path
 * @param {Promise<import("./offers.js").Offer>} loading
 * @param {import("../router.js").Visit} visit
 */
async function sell(path, loading, { query, signal }) {
  const sale = new Sale(path, carriedIn(query), signal);
  const elsewhere = notes().filter(({ id, home }) => !home && id !== carriedIn(query));
  const [offer, orderId, others] = await Promise.all([loading, sale.resume(), unfinishedSales(elsewhere)]);
  sale.catalogue.add(offer);
  const head = heading(offer.title, { back: ["/counter", "Counter"], about: offer.about });
  const brought = sale.cart ?? sale.lapsed;
  if (brought?.items.length && brought.currency !== offer.currency) {
    const back = link(backTo(brought), "Back to the sale");
    return [head, empty(otherCurrency(offer.currency, brought.currency), " ", back)];
  }
  const stopped = offer.dates.find((show) => !staffCanSell(show));
  const why = stopped && offer.season ? `${sale.catalogue.whyWithdrawn(stopped.id)} So this package` : "This show";
  const notOnSale = empty(`${why} is not on sale.`);
  if (stopped && !brought?.items.length && !orderId) return [head, ...others, notOnSale];

  const places = stopped ? null : hall(offer, sale, signal);
  const till = basket(offer, sale, signal);
  const check = keepFresh(() => sale.check(), { everyMs: 15_000, signal });
  let deadlineTimer = 0;
  signal.addEventListener("abort", () => clearTimeout(deadlineTimer));
  sale.onChange = () => {
    if (signal.aborted) return;
    clearTimeout(deadlineTimer);
    const deadline = sale.cart?.expires_at;
    if (deadline) deadlineTimer = setTimeout(check, Date.parse(deadline) - serverNow());
    places?.update();
    till.update();
  };
  sale.onChange();
  const interrupted = orderId && [
    "The last sale was interrupted. ",
    link(`/orders/${orderId}`, "Check its order"),
    " before you sell again.",
  ];
  return [
    head,
    interrupted && h("p", { class: "notice warn" }, interrupted),
    ...others,
    columns(places?.elements ?? notOnSale, till.element),
  ];
}
