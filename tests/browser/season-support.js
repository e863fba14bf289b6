// Shows, packages and steps for the tests of baskets, subscriptions and presales.

import { basket } from "./shop-support.js";

/** Hamlet on 5 March 2041, Macbeth on the 6th, and so on. */
export function createDates(site, fields = [{}, {}]) {
  const titles = ["Hamlet", "Macbeth", "Othello"];
  const create = (own, index) =>
    site.createShow({ title: titles[index], starts_at: `2041-03-0${5 + index}T19:30:00`, ...own });
  return Promise.all(fields.map(create));
}

export const total = (page, amount) => basket(page).locator(".total", { hasText: amount }).waitFor();

export async function goTo(page, address) {
  await page.goto(address);
  await page.getByText(/seats? available/).waitFor();
}

/** At €40 for a seat on every date, or €30 as a concession. */
export const createPackage = (site, shows) =>
  site.api("POST", "/v1/packages", {
    title: "Tragedies",
    show_ids: shows.map((show) => show.id),
    prices: [
      { category: "Standard", amount: 4000 },
      { category: "Standard", ticket_type: "Concession", amount: 3000 },
    ],
  });
