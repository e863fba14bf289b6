// What the server cannot finish without a person.

import { DAY_MS, serverNow } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { count, dateTime, dotted, money } from "../lib/format.js";
import { handOverButton, isOwed, isUnresolved } from "./orders/refund.js";
import { get, getAll, post } from "./session.js";
import { button, done } from "./ui/form.js";
import { lines, link, twoLines } from "./ui/layout.js";
import { methodName, showName } from "./words.js";

/** @typedef {import("../lib/types.js").Order} Order */
/** @typedef {import("../lib/types.js").Refund} Refund */

/** Of each kind, since every line costs a request. */
const SHOWN = 20;

/** @type {Record<string, string>} */
const JOBS = {
  send_mail: "An email could not be sent",
  send_refund: "A refund could not be sent to Stripe",
  settle_payment: "A payment could not be checked with Stripe",
  wind_up_show: "Cancelling a show has stalled",
};

/** A card, or null if nothing is waiting. */
export async function attention() {
  const items = (await Promise.all([failedRefunds(), owedRefunds(), failedJobs(), doorConflicts()])).flat();
  if (items.length === 0) return null;
  return h("section", { class: "card stack attention" }, h("h2", {}, "Needs attention"), lines(items));
}

/** @type {(refund: Refund) => Promise<Order>} */
const orderOf = (refund) => get(`/v1/orders/${refund.order_id}`);

/** @param {Order} order */
const orderLink = (order) =>
  link(`/orders/${order.id}`, dotted(order.reference, order.buyer.name));

async function failedRefunds() {
  /** @type {Refund[]} */
  const refunds = (await get("/v1/refunds", { status: "failed", limit: 100 })).items;
  const orders = await Promise.all(refunds.map(orderOf));
  return refunds.flatMap((refund, index) => {
    const order = orders[index];
    const text = `A refund of ${money(refund.amount, order.currency)} failed, so the buyer is still owed it`;
    return isUnresolved(order, refund) ? [twoLines(text, orderLink(order))] : [];
  });
}

async function owedRefunds() {
  const owed = (await getAll("/v1/refunds", { status: "pending" })).filter(isOwed);
  const shown = owed.slice(0, SHOWN).map(async (refund) => {
    const order = await orderOf(refund);
    const text = `${money(refund.amount, order.currency)} to hand back (${methodName(refund.method).toLowerCase()})`;
    return [twoLines(text, orderLink(order)), handOverButton(order, refund)];
  });
  const rest = owed.length - SHOWN;
  const more = rest > 0 ? [link("/orders", `${count(rest, "more refund")} to hand back: find the buyer's order`)] : [];
  return [...(await Promise.all(shown)), ...more];
}

/** Of the shows within a day of now. Earlier ones keep theirs on their own screens. */
async function doorConflicts() {
  /** @type {import("../lib/types.js").Show[]} */
  const shows = (await get("/v1/shows", { from: new Date(serverNow() - DAY_MS).toISOString() })).items;
  const near = shows.filter((show) => Date.parse(show.starts_at) < serverNow() + DAY_MS);
  const counts = await Promise.all(near.map((show) => get(`/v1/shows/${show.id}/attendance`)));
  return near.flatMap((show, index) => {
    const { conflicts } = counts[index];
    const text = `${count(conflicts, "ticket was", "tickets were")} admitted at two doors`;
    return conflicts > 0 ? [twoLines(text, link(`/shows/${show.id}`, showName(show)))] : [];
  });
}

async function failedJobs() {
  /** @type {{ id: string, kind: string, subject: string, last_error: string, run_at: string | null }[]} */
  const jobs = await getAll("/v1/jobs");
  /** @param {typeof jobs} chosen */
  const retry = async (chosen) => {
    for (const job of chosen) await post(`/v1/jobs/${job.id}/retry`);
    await done("Trying again now. What works will leave the list.");
  };
  const shown = jobs.slice(0, SHOWN).map((job) => {
    const title = JOBS[job.kind] ?? job.kind;
    const noun = job.kind === "wind_up_show" ? "show" : "order";
    const next = job.run_at ? `Next try: ${dateTime(job.run_at)}` : "No more tries until you retry";
    const detail = [`${job.last_error} · ${next} · `, link(`/${noun}s/${job.subject}`, `Open the ${noun}`)];
    return [twoLines(title, detail), button("Retry", () => retry([job]), "small", title)];
  });
  const all = [
    h("span", {}, `${count(jobs.length, "task")} failed in all`),
    button("Retry all", () => retry(jobs), "small"),
  ];
  return jobs.length > 1 ? [...shown, all] : shown;
}
