// Opening, copying, cancelling and deleting a show.

import { newKey } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { go, refresh } from "../router.js";
import { call, postOnce, session } from "../session.js";
import { asSeenBy } from "../ui/as-seen.js";
import { ask } from "../ui/dialog.js";
import { timeField } from "../ui/fields.js";
import { done, submit } from "../ui/form.js";
import { check, hint } from "../ui/layout.js";
import { rowsField } from "../ui/rows.js";
import { toast } from "../ui/toast.js";
import { showName } from "../words.js";
import { addDays } from "../zones.js";
import { allShows, getBuyers } from "./data.js";
import { doubtsAbout } from "./doubts.js";
import { untoldNotice } from "./reschedule.js";

/** @typedef {import("../../lib/types.js").Show} Show */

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
  const about = hint(`Each copy is a draft with the plan, prices and blocked seats of ${showName(show)}.`);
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
  const { orders, with_email: reachable } = await getBuyers(show.id);
  const told = session.sendsMail ? reachable : 0;
  const content = [
    h("p", {}, h("strong", {}, showName(show))),
    h("p", {}, `Sales stop at once. ${count(orders, "order")} will be refunded or cancelled.`),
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
export function askToDelete(show) {
  const text = `${showName(show)} goes for good, with its plan. A show that has orders can only be cancelled.`;
  ask("Delete this show?", [h("p", {}, text)], submit("Delete the show", "danger"), async () => {
    await asSeen(show, (ifMatch) => call("DELETE", `/v1/shows/${show.id}`, { ifMatch }));
    go("/shows");
    toast("The show is deleted.");
  });
}
