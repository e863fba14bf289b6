// Background work that has failed, for the overview and for the order that it is about.

import { serverNow } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { post } from "./session.js";
import { button, done } from "./ui/form.js";
import { twoLines } from "./ui/layout.js";

/** @typedef {{ id: string, kind: string, subject: string, last_error: string, run_at: string | null }} Job */

/** @type {Record<string, string>} */
const TITLES = {
  send_mail: "An email could not be sent",
  send_refund: "A refund could not be sent to Stripe",
  settle_payment: "A payment could not be checked with Stripe",
  wind_up_show: "Cancelling a show has stalled",
};

/** @type {[RegExp, string][]} A job's error is written for whoever runs the server. The first match words it. */
const CAUSES = [
  [/--stripe-secret-key needs/, "Our Stripe key lacks a permission. Tell whoever runs the server."],
  [/--stripe-secret-key/, "Stripe does not accept our key. Tell whoever runs the server."],
  [/Stripe:/, "Stripe could not be reached, or has a fault."],
  [/mail server/, "The mail server refused it, or could not be reached."],
];

/** @param {number} ms A length of time reads the same in the show's zone and the device's. */
export function lengthOfTime(ms) {
  const minutes = Math.max(1, Math.round(ms / 60_000));
  return minutes < 120 ? count(minutes, "minute") : count(Math.round(minutes / 60), "hour");
}

/** @param {Job[]} jobs */
export async function retry(jobs) {
  for (const job of jobs) await post(`/v1/jobs/${job.id}/retry`);
  await done("Trying again now. What works will leave the list.");
}

/** @type {(alike: Job[], link?: HTMLElement) => import("./ui/layout.js").Content} For jobs of one kind. */
export function jobLine(alike, link) {
  const job = alike[alike.length - 1];
  const title = TITLES[job.kind] ?? job.kind;
  const cause = CAUSES.find(([pattern]) => pattern.test(job.last_error))?.[1];
  const next = job.run_at
    ? `Next try within ${lengthOfTime(Date.parse(job.run_at) - serverNow())}.`
    : "No more tries until you retry.";
  const technical = h("details", {}, h("summary", {}, "Technical details"), job.last_error);
  const detail = [cause && `${cause} `, `${next} `, link, technical];
  const times = alike.length > 1 && ` (${alike.length})`;
  return [twoLines([title, times], detail), button("Retry", () => retry(alike), "small", title)];
}
