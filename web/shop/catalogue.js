// The shows and packages that a page and its basket are about, as last read.

import { api, isProblem } from "../lib/api.js";
import { say } from "../lib/messages.js";
import { firstShowId } from "./offer.js";
import { savedTitles } from "./storage.js";

/** @typedef {import("./offer.js").Product} Product */
/** @typedef {import("../lib/types.js").Plan} Plan */
/** @typedef {import("../lib/types.js").Show} Show */
/** @typedef {{ show_id?: string, package_id?: string | null }} Reference Such as an item. */

export class Catalogue {
  /** @type {Map<string, Product>} By id. A package's dates are here too. */
  products = new Map();
  /** @type {Map<string, { etag: string, plan: Plan }>} */
  #plans = new Map();

  /** @param {string} id One that has yet to be read has only a name. */
  get(id) {
    return this.products.get(id) ?? { ...outline(id), status: /** @type {const} */ ("closed") };
  }

  /** @param {Reference[]} references Reads those that it lacks, or `again` all of them. */
  async read(references, { again = false } = {}) {
    const done = new Set(again ? [] : this.products.keys());
    /** @type {(kind: keyof Reference, read: (id: string) => Promise<Product[]>) => Promise<unknown>} */
    const readEach = (kind, read) => {
      const ids = new Set(references.flatMap((reference) => reference[kind] ?? []).filter((id) => !done.has(id)));
      const keep = async (/** @type {string} */ id) => {
        const found = await read(id).catch((error) => (isProblem(error, 404) ? null : Promise.reject(error)));
        for (const product of found ?? [this.#gone(id)]) {
          this.products.set(product.id, product);
          done.add(product.id);
        }
      };
      return Promise.all([...ids].map(keep));
    };
    // One answer has all the dates of a package.
    await readEach("package_id", readPackage);
    await readEach("show_id", async (id) => [await api("GET", `/v1/shows/${encodeURIComponent(id)}`)]);
  }

  /** @param {Product} product A package has no standing places. */
  async planOf(product) {
    const known = this.#plans.get(product.id);
    if (known && (product.isGone || known.etag === product.etag)) return known.plan;
    /** @type {Plan} */
    const plan = await api("GET", `/v1/shows/${firstShowId(product)}/plan`);
    if (product.dates) plan.areas = [];
    this.#plans.set(product.id, { etag: product.etag, plan });
    return plan;
  }

  /** For when seats or their categories turn out to have changed, which a show's tag does not tell. */
  doubtPlans() {
    for (const known of this.#plans.values()) known.etag = "";
  }

  /** @param {import("../lib/types.js").Item[]} items So that a later page can name one that staff have deleted. */
  rememberTitles(items) {
    const ids = items.flatMap(({ show_id, package_id }) => [show_id, package_id ?? []].flat());
    const titles = ids.map((id) => {
      const { title, starts_at, time_zone } = this.get(id);
      return [id, { title, starts_at, time_zone }];
    });
    if (ids.length > 0) savedTitles.set(Object.fromEntries(titles));
  }

  /** @type {(id: string) => Product} */
  #gone(id) {
    return { ...this.get(id), status: "cancelled", closed: true, isGone: true, etag: "gone" };
  }
}

/** @param {string} id */
function outline(id) {
  const blank = { id, title: say("called-off.unnamed"), starts_at: "", prices: [] };
  return /** @type {Product} */ (/** @type {Partial<Product>} */ ({ ...blank, ...savedTitles.get()[id] }));
}

/** @type {(id: string) => Promise<Product[]>} With its dates. */
async function readPackage(id) {
  const path = `/v1/packages/${encodeURIComponent(id)}`;
  /** @type {[import("../lib/types.js").Package, { items: Show[] }]} */
  const [own, { items: dates }] = await Promise.all([api("GET", path), api("GET", `${path}/shows`)]);
  const first = dates.find((show) => show.id === own.show_ids[0]) ?? dates[0];
  const max_seats_per_cart = Math.min(...dates.map((show) => show.max_seats_per_cart));
  const etag = [own, ...dates].map((part) => part.etag).join();
  return [{ ...first, ...own, dates, ticket_fee: 0, max_seats_per_cart, production_id: null, etag }, ...dates];
}
