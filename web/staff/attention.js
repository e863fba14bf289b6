// What the server cannot finish without a person.

import { DAY_MS, serverNow } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { count, money } from "../lib/format.js";
import { failedJobs, lengthOfTime } from "./jobs.js";
import { hasDispute, isToHandBack, orderLink } from "./orders/state.js";
import { handBackLine } from "./payments/hand-back.js";
import { get, getAll } from "./session.js";
import { lines, link, twoLines } from "./ui/layout.js";
import { troubledWebhooks } from "./webhooks/attention.js";
import { DISPUTE_WARNING, refundReason, showName } from "./words.js";

/** @typedef {import("../lib/types.js").Order} Order */
/** @typedef {import("../lib/types.js").Refund} Refund */

/** Of each kind. */
const SHOWN = 20;

/** @type {Record<string, [one: string, many: string]>} */
const WAITING = {
  send_mail: ["email is waiting to be sent", "emails are waiting to be sent"],
  send_bulk_mail: ["email to an audience is waiting to be sent", "emails to an audience are waiting to be sent"],
  send_refund: ["refund is waiting to go to Stripe", "refunds are waiting to go to Stripe"],
  settle_payment: ["payment is waiting to be checked", "payments are waiting to be checked"],
  make_offers: ["round of renewal offers is waiting", "rounds of renewal offers are waiting"],
  wind_up_show: ["show is still being cancelled", "shows are still being cancelled"],
  write_to_waiting_list: ["email to a waiting list is yet to be sent", "emails to waiting lists are yet to be sent"],
};

/** A shorter wait is no news. */
const BEHIND_MS = 60_000;

/** A card, or null if nothing is waiting. */
export async function attention() {
  const backlog = get("/v1/jobs/backlog").then(({ items }) => items);
  const jobs = [failedJobs(backlog), backlog.then(waitingJobs)];
  const kinds = [stillOwed(), pendingRefunds(), ...jobs, doorConflicts(), troubledWebhooks()];
  const items = (await Promise.all(kinds)).flat();
  if (items.length === 0) return null;
  return h("section", { class: "card stack attention" }, h("h2", {}, "Needs attention"), lines(items));
}

async function stillOwed() {
  const { items, next_cursor: more } = await get("/v1/orders", { owed: true, limit: SHOWN });
  const all = link("/orders?status=owed", "See all who are still owed money");
  return [...items.map(owedLine), ...(more ? [all] : [])];
}

/** @param {Order} order */
function owedLine(order) {
  const owed = money(order.amount_owed, order.currency);
  if (hasDispute(order)) return twoLines(`${owed} is disputed`, [orderLink(order), ` · ${DISPUTE_WARNING}`]);
  const failed = order.refunds.filter(({ status }) => status === "failed").at(-1);
  const why = failed && refundReason(failed);
  return twoLines(`The buyer is still owed ${owed}`, [orderLink(order), why && ` · ${why}`]);
}

async function pendingRefunds() {
  /** @type {Refund[]} */
  const pending = await getAll("/v1/refunds", { status: "pending" });
  const unfunded = pending.filter((refund) => refund.pending_reason === "insufficient_funds");
  const waiting = `${count(unfunded.length, "refund is", "refunds are")} held up at Stripe`;
  const held = unfunded.slice(0, 1).map((first) =>
    twoLines(waiting, [`${refundReason(first)} · `, link(`/orders/${first.order_id}`, "Open the first order")]),
  );
  return [...held, ...(await toHandBack(pending.filter(isToHandBack)))];
}

/** @param {Refund[]} owed */
async function toHandBack(owed) {
  if (owed.length === 0) return [];
  const { items, next_cursor: more } = await get("/v1/orders", { to_hand_back: true, limit: SHOWN });
  const all = link("/orders?status=to_hand_back", `See all ${count(owed.length, "refund")} to hand back`);
  return [...items.map(handBackLine), ...(more ? [all] : [])];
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

/** @param {{ kind: string, waiting: number, waiting_since: string | null }[]} kinds */
function waitingJobs(kinds) {
  return kinds.flatMap(({ kind, waiting, waiting_since: since }) => {
    if (!since || Date.parse(since) > serverNow() - BEHIND_MS) return [];
    const [one, many] = WAITING[kind] ?? [kind, kind];
    const waited = lengthOfTime(serverNow() - Date.parse(since));
    const detail = `The oldest for ${waited}. If the number does not fall, tell whoever runs the server.`;
    return [twoLines(count(waiting, one, many), detail)];
  });
}
