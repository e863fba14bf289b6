// Opening, copying, cancelling and deleting a show.

import { isProblem, newKey } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { count, list } from "../../lib/format.js";
import { packagesWith } from "../packages/data.js";
import { Refusal } from "../refusals.js";
import { go, refresh } from "../router.js";
import { call, postOnce, session } from "../session.js";
import { asSeenBy } from "../ui/as-seen.js";
import { ask, dialog } from "../ui/dialog.js";
import { timeField } from "../ui/fields.js";
import { button, done, submit } from "../ui/form.js";
import { check, hint, lines, link, row } from "../ui/layout.js";
import { rowsField } from "../ui/rows.js";
import { toast } from "../ui/toast.js";
import { showName } from "../words.js";
import { addDays } from "../zones.js";
import { allShows, getBuyers } from "./data.js";
import { doubtsAbout } from "./doubts.js";
import { untoldNotice } from "./reschedule.js";

/** @typedef {import("../../lib/types.js").Show} Show */

const WHAT_BECOMES_OF_ORDERS =
  "What was paid for this show is refunded. An unpaid order is cancelled, or goes on without it if it has other shows.";

const asSeen = asSeenBy((/** @type {Show} */ show) => ({ ...show, metadata: null, etag: null }));

/** @type {(show: Show, status: "on_sale" | "closed") => Promise<void>} */
export async function setStatus(show, status) {
  await asSeen(show, (ifMatch) => call("PATCH", `/v1/shows/${show.id}`, { body: { status }, ifMatch }));
  await done(status === "on_sale" ? "The show is on sale." : "Online sales are closed.");
}

/** @param {Show} show */
export async function askToCopy(show) {
  const shows = await allShows();
  /** @param {string} start */
  const dayAfter = (start) => ({ start: addDays(start.slice(0, 10), 1) + start.slice(10, 16) });
  /** @type {import("../ui/fields.js").Field} */
  const dates = rowsField("dates", "Dates", {
    noun: "date",
    row: () => [timeField("start", "Starts", { required: true })],
    blank: () => dayAfter(dates.get().at(-1)?.start ?? show.starts_at),
    describe: String,
  });
  dates.set([dayAfter(show.starts_at)]);
  /** @type {() => string[]} */
  const starts = () => dates.get().map((/** @type {{ start: string }} */ entry) => entry.start);
  const warning = h("div", { class: "notice warn stack", role: "status" });
  const warn = () => {
    const copies = starts().filter(Boolean).map((starts_at) => ({ ...show, id: undefined, starts_at }));
    const doubts = new Set(copies.flatMap((copy) => doubtsAbout(copy, shows)));
    const anyway = check("Copy anyway", h("input", { type: "checkbox", required: true }));
    fill(warning, doubts.size > 0 && [[...doubts].map((doubt) => h("p", {}, doubt)), anyway]);
  };
  dates.element.addEventListener("input", warn);
  warn();
  const about = hint(`Each copy is a draft with the plan, prices, blocked seats and settings of ${showName(show)}.`);
  // Not `postOnce`: copying leaves the show's version alone, so a second copy would get the first one's key.
  const key = newKey();
  ask("Copy to other dates", [about, dates.element, warning], submit("Make copies"), async () => {
    const { items } = await call("POST", `/v1/shows/${show.id}/copies`, { key, body: { dates: starts() } });
    if (!(await go(show.production_id ? `/productions/${show.production_id}` : "/shows"))) await refresh();
    toast(`Made ${count(items.length, "draft")}.`);
  });
}

/** @param {Show} show */
export async function askToCancel(show) {
  const [{ orders, with_email: reachable }, packages] = await Promise.all([getBuyers(show.id), packagesWith(show.id)]);
  const titles = list(packages.map(({ title }) => `“${title}”`));
  const offSale = packages.length > 1 ? `The packages ${titles} come` : `The package ${titles} comes`;
  const told = session.sendsMail ? reachable : 0;
  const content = [
    h("p", {}, h("strong", {}, showName(show))),
    h("p", {}, `Sales stop at once. ${count(orders, "order has", "orders have")} tickets for it.`),
    orders > 0 && h("p", {}, WHAT_BECOMES_OF_ORDERS),
    packages.length > 0 && h("p", { class: "notice warn" }, `${offSale} off sale until you take this date out.`),
    told > 0 && h("p", {}, `${count(told, "buyer is", "buyers are")} told by email.`),
    told < orders && untoldNotice(orders - told),
    check("I understand that this cannot be undone", h("input", { type: "checkbox", required: true })),
  ];
  ask("Cancel this show?", content, submit("Cancel the show", "danger"), async () => {
    await asSeen(show, (ifMatch) => postOnce(`/v1/shows/${show.id}/cancel`, show, {}, { ifMatch }));
    await done("The show is cancelled.");
    scrollTo(0, 0);
  });
}

/** @param {Show} show */
export async function askToDelete(show) {
  const packages = await packagesWith(show.id);
  if (packages.length > 0) return sayInPackages(packages);
  const text = `${showName(show)} goes for good, with its plan. A show that has orders can only be cancelled.`;
  ask("Delete this show?", [h("p", {}, text)], submit("Delete the show", "danger"), async () => {
    await asSeen(show, (ifMatch) => call("DELETE", `/v1/shows/${show.id}`, { ifMatch })).catch((error) => {
      const joined = "This show has just been put in a package. Take it out before you delete it.";
      throw isProblem(error, "wrong_state") ? new Refusal(joined) : error;
    });
    go("/shows");
    toast("The show is deleted.");
  });
}

/** @param {import("../../lib/types.js").Package[]} packages */
function sayInPackages(packages) {
  dialog("This show is in a package", (close) => [
    h("p", {}, "It can be deleted once you have taken it out of:"),
    lines(packages.map(({ id, title }) => link(`/packages/${id}`, title))),
    row(button("Go back", close, "quiet")),
  ]);
}
