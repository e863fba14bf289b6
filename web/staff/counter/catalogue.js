// The shows and packages that a sale has places in.

import { count, list } from "../../lib/format.js";
import { groupBy } from "../../lib/group.js";
import { find } from "../session.js";
import { staffCanSell } from "../shows/data.js";
import { showName } from "../words.js";

/** @typedef {import("../../lib/types.js").Item} Item */
/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {import("../../lib/types.js").Package} Package */

/** @param {Item[]} items Gives each ticket alone, and the dates of each subscription together. */
export const purchasesIn = (items) => [
  ...groupBy(items, (item) => (item.package_id ? `${item.package_id} ${item.package_seat}` : item.id)).values(),
];

/** @param {Item[]} items "1 subscription and 2 tickets" */
export function contentsOf(items) {
  const tickets = items.filter((item) => !item.package_id).length;
  const subscriptions = purchasesIn(items).length - tickets;
  const parts = [subscriptions && count(subscriptions, "subscription"), tickets && count(tickets, "ticket")];
  return list(parts.flatMap((part) => part || []));
}

export class Catalogue {
  /** @type {Map<string, Show>} */
  shows = new Map();
  /** @type {Map<string, Package>} */
  packages = new Map();

  /** @param {import("./offers.js").Offer} offer */
  add({ dates, season }) {
    for (const show of dates) this.shows.set(show.id, show);
    if (season) this.packages.set(season.id, season);
  }

  /**
   * Reads afresh what the items are for, and says whether any of it has changed.
   * @param {Item[]} items
   */
  async read(items) {
    /** @type {(known: Map<string, { etag: string }>, path: string, ids: string[]) => Promise<boolean>[]} */
    const readEach = (known, path, ids) =>
      [...new Set(ids)].map(async (id) => {
        const [now, before] = [await find(`${path}/${id}`), known.get(id)];
        if (now) known.set(id, now);
        else known.delete(id);
        return now?.etag !== before?.etag;
      });
    const [showIds, packageIds] = [items.map((item) => item.show_id), items.flatMap((item) => item.package_id ?? [])];
    const shows = readEach(this.shows, "/v1/shows", showIds);
    return (await Promise.all([...shows, ...readEach(this.packages, "/v1/packages", packageIds)])).includes(true);
  }

  /** @param {Item[]} items Gives their shows, soonest first. */
  datesOf(items) {
    const shows = [...new Set(items.map((item) => item.show_id))].flatMap((id) => this.shows.get(id) ?? []);
    return shows.sort((a, b) => Date.parse(a.starts_at) - Date.parse(b.starts_at));
  }

  /** @param {Item[]} items Gives the ids of their shows that can no longer be sold. */
  withdrawn(items) {
    const sellable = this.datesOf(items).filter(staffCanSell);
    return [...new Set(items.map((item) => item.show_id))].filter((id) => !sellable.some((show) => show.id === id));
  }

  /** @param {string} showId */
  nameOf(showId) {
    const show = this.shows.get(showId);
    return show ? showName(show) : "A show";
  }

  /** @param {string} showId One that cannot be sold. */
  whyWithdrawn(showId) {
    const isCancelled = this.shows.get(showId)?.status === "cancelled";
    return `${this.nameOf(showId)} ${isCancelled ? "is cancelled" : "is no longer on sale"}.`;
  }
}
