// Background work that has failed, for the overview and for the order that it is about.

import { isProblem } from "../lib/api.js";
import { serverNow } from "../lib/clock.js";
import { fill, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { get, getAll, post } from "./session.js";
import { dialog } from "./ui/dialog.js";
import { button, done } from "./ui/form.js";
import { lines, link, row, twoLines } from "./ui/layout.js";

/** @typedef {{ id: string, kind: string, subject: string, last_error: string, run_at: string | null }} Job */

/** @type {Record<string, [one: string, many: string]>} */
const TITLES = {
  send_mail: ["An email could not be sent", "emails could not be sent"],
  send_bulk_mail: ["An email to an audience could not be sent", "emails to an audience could not be sent"],
  send_refund: ["A refund could not be sent to Stripe", "refunds could not be sent to Stripe"],
  settle_payment: ["A payment could not be checked with Stripe", "payments could not be checked with Stripe"],
  make_offers: ["Making renewal offers has stalled", "rounds of renewal offers have stalled"],
  write_to_waiting_list: ["An email to a waiting list could not be sent", "emails to waiting lists could not be sent"],
  wind_up_show: ["Cancelling a show has stalled", "shows have stalled while being cancelled"],
};

/** @type {Record<string, string>} What a job is about, where that is not an order. */
const SUBJECTS = { make_offers: "package", wind_up_show: "show", write_to_waiting_list: "show" };

/** More of one kind share a line on the overview. */
const LISTED_SINGLY = 5;
const PAGE = 100;
/** Leaves the browser some of its six connections. */
const RETRIES_AT_ONCE = 4;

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

/** @type {(kind: string, total?: number) => string} */
const titleOf = (kind, total = 1) =>
  total === 1 ? (TITLES[kind]?.[0] ?? kind) : `${total.toLocaleString()} ${TITLES[kind]?.[1] ?? kind}`;

/** @type {(label: string, about: string, read: () => Job[] | Promise<Job[]>) => HTMLElement} */
function retryButton(label, about, read) {
  const retry = async () => {
    const left = [...(await read())];
    const work = async () => {
      for (let job; (job = left.shift()); ) {
        // One that has succeeded meanwhile is gone.
        await post(`/v1/jobs/${job.id}/retry`).catch((error) => isProblem(error, 404) || Promise.reject(error));
        if (left.length > 0) fill(element, `${left.length.toLocaleString()} to go`);
      }
    };
    const workers = Array.from({ length: RETRIES_AT_ONCE }, work);
    await Promise.all(workers).finally(() => {
      left.length = 0;
      fill(element, label);
    });
    // Thousands take a while, and whoever has moved on may be typing.
    if (element.isConnected) await done("Trying again now. What works will leave the list.");
  };
  const element = button(label, retry, "small", about);
  return element;
}

/** @type {(job: Job, link?: HTMLElement) => import("./ui/layout.js").Content} */
function whyAndWhen(job, link) {
  const cause = CAUSES.find(([pattern]) => pattern.test(job.last_error))?.[1];
  const next = job.run_at
    ? `Next try within ${lengthOfTime(Date.parse(job.run_at) - serverNow())}.`
    : "No more tries until you retry.";
  const technical = h("details", {}, h("summary", {}, "Technical details"), job.last_error);
  return [cause && `${cause} `, `${next} `, link, technical];
}

/** @type {(alike: Job[], link?: HTMLElement) => import("./ui/layout.js").Content} For jobs of one kind. */
export function jobLine(alike, link) {
  const job = alike[alike.length - 1];
  const [title, times] = [titleOf(job.kind), alike.length > 1 && ` (${alike.length})`];
  return [twoLines([title, times], whyAndWhen(job, link)), retryButton("Retry", title, () => alike)];
}

/** @param {Job} job */
function subjectLink({ kind, subject }) {
  const noun = SUBJECTS[kind] ?? "order";
  return link(`/${noun}s/${subject}`, `Open the ${noun}`);
}

/** @type {(title: string, jobs: Job[]) => void} */
function listInDialog(title, jobs) {
  const list = lines([]);
  const addPage = () => {
    const page = jobs.splice(0, PAGE).map((job) => twoLines(subjectLink(job), job.last_error));
    list.append(...lines(page).children);
    more.hidden = jobs.length === 0;
  };
  const more = button("Show more", addPage);
  addPage();
  dialog(title, (close) => [list, row(more, button("Done", close, "primary"))]);
}

/**
 * Reads one page of them, however many there are. The counts tell of the kinds that lie beyond it.
 * @param {Promise<{ kind: string, failed: number }[]>} backlog
 */
export async function failedJobs(backlog) {
  /** @type {[{ items: Job[] }, Awaited<typeof backlog>]} */
  const [{ items }, counts] = await Promise.all([get("/v1/jobs", { limit: PAGE }), backlog]);
  const kinds = new Set([...items, ...counts.filter(({ failed }) => failed > 0)].map(({ kind }) => kind));
  return [...kinds].flatMap((kind) => {
    const seen = items.filter((job) => job.kind === kind);
    const total = Math.max(seen.length, counts.find((entry) => entry.kind === kind)?.failed ?? 0);
    if (total === seen.length && total <= LISTED_SINGLY) return seen.map((job) => jobLine([job], subjectLink(job)));
    const title = titleOf(kind, total);
    const readAll = async () => (await getAll("/v1/jobs")).filter((job) => job.kind === kind);
    const actions = row(
      button("List", async () => listInDialog(title, await readAll()), "small", title),
      retryButton("Retry all", title, readAll),
    );
    return [[twoLines(title, seen.length > 0 && whyAndWhen(seen[0])), actions]];
  });
}
