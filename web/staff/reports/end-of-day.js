// What one desk took and paid out on one day, to count its drawer against.

import { field, h } from "../../lib/dom.js";
import { date, dotted, list, money, time } from "../../lib/format.js";
import { refresh, refreshOnChange, remember } from "../router.js";
import { get, getAll, isSeller, session } from "../session.js";
import { allShows, houseZone } from "../shows/data.js";
import { button, form, NOTHING_TO_SAVE, submit } from "../ui/form.js";
import { card, columns, empty, grid, hint, link, select, table, twoLines } from "../ui/layout.js";
import { methodName } from "../words.js";
import { drawer } from "./drawer.js";
import { reportHeading } from "./heading.js";
import { dayInput, period, today, zoneHint } from "./period.js";
import { byCurrency, sum } from "./sums.js";

/**
 * @typedef {{ id: string, kind: "payment" | "refund", order_id: string, reference: string, method: string,
 *   taken_by: string | null, currency: string, amount: number, succeeded_at: string }} Entry
 */

const DESK_METHODS = ["cash", "terminal", "transfer"];
const REREAD_MS = 30_000;

/** @type {import("../router.js").Screen} */
export async function endOfDayScreen({ query, signal }) {
  const zone = houseZone(await allShows());
  const day = query.get("day") || today(zone);
  const hours = period(day, day, zone);
  const desks = await desksAt(hours);
  const desk = query.get("desk") || (desks[0] ?? session.staff.name);
  /** @type {() => Promise<Entry[]>} */
  const read = () => getAll("/v1/takings/entries", { ...hours, taken_by: desk });
  const entries = await read();
  refreshOnChange(entries, read, { everyMs: REREAD_MS, signal });

  /** @type {import("./drawer.js").Notes} The address keeps the count through a reload and a late sale. */
  const notes = {
    get: (name) => query.get(name) ?? "",
    set(name, text) {
      query.set(name, text);
      remember({ ...Object.fromEntries(query), day, desk });
    },
  };
  // Waivers and free tickets are recorded as entries of nothing.
  const moved = entries.filter((entry) => entry.amount !== 0);
  const atDesk = moved.filter((entry) => DESK_METHODS.includes(entry.method));
  const online = moved.filter((entry) => !DESK_METHODS.includes(entry.method));
  const sums = byCurrency(atDesk).map(([currency, some]) => {
    const cash = some.filter((entry) => entry.method === "cash");
    return columns(methodsCard(currency, some), drawer(currency, sum(cash, "amount"), notes));
  });
  const about = dotted(desk, date(`${day}T00:00Z`, "UTC"));
  const actions = button("Print", () => print(), "no-print");
  return [
    ...reportHeading("/takings/day", "End of day", { about, actions }),
    chooser(day, desk, desks, zone),
    ...sums,
    atDesk.length
      ? entriesCard("Payments and refunds", atDesk, zone)
      : empty("This desk took no money on this day, and paid none out."),
    online.length > 0 && entriesCard("Online, not through the desk", online, zone, onlineTotals(online)),
  ];
}

/**
 * One's own first, though a viewer has none. The others come from the takings, since only admins may list the keys.
 * @param {ReturnType<typeof period>} hours
 */
async function desksAt(hours) {
  /** @type {{ items: import("./takings.js").Takings[] }} */
  const { items } = await get("/v1/takings", hours);
  return [...(isSeller() ? [session.staff.name] : []), ...items.flatMap((row) => row.taken_by ?? [])];
}

/**
 * @param {string} day
 * @param {string} desk
 * @param {string[]} known
 * @param {string | undefined} zone
 */
function chooser(day, desk, known, zone) {
  const names = new Set([...known, desk]);
  const desks = select(
    [...names].map((name) => [name, name]),
    { value: desk },
  );
  const days = dayInput(day, { required: true });
  const apply = () => {
    if (days.value !== day || desks.value !== desk) remember({ day: days.value, desk: desks.value });
    return refresh();
  };
  const fields = grid(field("Day", days, zoneHint(zone)), field("Desk", desks));
  return h("div", { class: "no-print" }, form(apply, [fields], submit("Show the day"), NOTHING_TO_SAVE));
}

/** @type {(currency: string, entries: Entry[]) => HTMLElement} */
function methodsCard(currency, entries) {
  /** @param {Entry[]} some */
  const amounts = (some) => {
    const payments = some.filter((entry) => entry.kind === "payment");
    const [taken, net] = [sum(payments, "amount"), sum(some, "amount")];
    return [taken, taken - net, net].map((amount) => money(amount, currency));
  };
  const body = DESK_METHODS.map((method) => [
    methodName(method),
    ...amounts(entries.filter((entry) => entry.method === method)),
  ]);
  const total = ["Total", ...amounts(entries)].map((text) => h("strong", {}, text));
  const sums = table(`Sums in ${currency}`, ["Method", "In", "Out", "Net"], [...body, total]);
  return card(`At the desk in ${currency}`, sums);
}

/** @param {Entry[]} entries */
function onlineTotals(entries) {
  const nets = byCurrency(entries).map(([currency, some]) => money(sum(some, "amount"), currency));
  return hint(`Net ${list(nets)}. This desk ordered these, but the money moved online and is not in its total.`);
}

/** @type {(title: string, entries: Entry[], zone: string | undefined, note?: HTMLElement) => HTMLElement} */
function entriesCard(title, entries, zone, note) {
  const body = entries.map((entry) => [
    twoLines(link(`/orders/${entry.order_id}`, entry.reference), time(entry.succeeded_at, zone)),
    twoLines(methodName(entry.method), entry.kind === "refund" ? "Refund" : "Payment"),
    money(entry.amount, entry.currency),
  ]);
  return card(title, note, table(title, ["Order", "Method", "Amount"], body, { numbersFrom: 2 }));
}
