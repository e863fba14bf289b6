// How a show has sold, for its page.

import { h } from "../../lib/dom.js";
import { inZone, money } from "../../lib/format.js";
import { get } from "../session.js";
import { card, figures, grid, link, row, table } from "../ui/layout.js";
import { addDays } from "../zones.js";
import { runningTotalChart } from "./chart.js";
import { today } from "./period.js";

/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {{ capacity: number, sold: number, revenue: number }} Totals */
/**
 * @typedef {Totals & { net: number, net_tickets: number, net_fees: number, net_adjustments: number, tax: number,
 *   categories: (Totals & { category: string })[] }} Sales
 */
/** @typedef {{ date: string, sold: number, net: number }} Day */

/** @type {(show: Show, sales: Sales) => Promise<HTMLElement>} */
export async function salesCard(show, sales) {
  /** @type {{ days: Day[] }} */
  const { days } = await get(`/v1/shows/${show.id}/sales/daily`);
  /** @param {number} value */
  const amount = (value) => money(value, show.currency);
  /** @param {Totals} totals */
  const soldOf = ({ sold, capacity }) => `${sold.toLocaleString()} of ${capacity.toLocaleString()}`;
  const categories = sales.categories.map((entry) => [entry.category, soldOf(entry), amount(entry.revenue)]);
  return card(
    "Sales",
    figures([
      ["Sold", soldOf(sales)],
      ["Net sales", amount(sales.net)],
      sales.tax !== 0 && ["Including tax of", amount(sales.tax)],
    ]),
    (sales.net_fees !== 0 || sales.net_adjustments !== 0) && partsOfNet(sales, amount),
    days.length > 0 && overTime(show, days, amount),
    table("Sales by category", ["Category", "Sold", "Revenue"], categories),
    row(
      link(`/orders?show=${show.id}`, "Its orders"),
      link(`/takings?show=${show.id}`, "Its takings"),
      link(`/takings/tax?show=${show.id}`, "Its tax"),
    ),
  );
}

/** @type {(sales: Sales, amount: (value: number) => string) => HTMLElement} */
function partsOfNet(sales, amount) {
  const parts = { Tickets: sales.net_tickets, "Booking fees": sales.net_fees, Adjustments: sales.net_adjustments };
  const rows = Object.entries(parts).flatMap(([name, value]) => (value ? [[name, amount(value)]] : []));
  return table("Parts of net sales", ["Made up of", "Net"], rows);
}

/** @param {string} date */
const dayName = (date) => inZone(`${date}T00:00Z`, "UTC", { dateStyle: "medium" });

/** @type {(show: Show, days: Day[], amount: (value: number) => string) => HTMLElement[]} */
function overTime(show, days, amount) {
  const first = days[0].date;
  // Up to today, so that sales which have stalled look it, but not on past the show.
  const [soFar] = [today(show.time_zone), show.starts_at.slice(0, 10)].sort();
  const [, last] = [soFar, days[days.length - 1].date].sort();
  const byDate = new Map(days.map((day) => [day.date, day]));
  const calendar = [];
  for (let date = first; date <= last; date = addDays(date, 1)) calendar.push(byDate.get(date) ?? { sold: 0, net: 0 });

  const ends = [...new Set([first, last])].map(dayName);
  const [sold, net] = [calendar.map((day) => day.sold), calendar.map((day) => day.net)];
  const rows = days.map((day) => [dayName(day.date), day.sold.toLocaleString(), amount(day.net)]);
  return [
    grid(
      runningTotalChart("Tickets sold so far", sold, ends, (count) => count.toLocaleString()),
      runningTotalChart("Net sales so far", net, ends, amount),
    ),
    h("details", {}, h("summary", {}, "Sales by day"), table("Sales by day", ["Day", "Tickets", "Net"], rows)),
  ];
}
