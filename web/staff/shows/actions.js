// Opening, copying, cancelling and deleting a show.

import { newKey } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { go } from "../router.js";
import { call, get, postOnce } from "../session.js";
import { ask } from "../ui/dialog.js";
import { rowsField, timeField } from "../ui/fields.js";
import { done, submit } from "../ui/form.js";
import { check, hint } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { showName } from "../words.js";
import { addDays } from "../zones.js";

/** @typedef {import("../../lib/types.js").Show} Show */

/** @type {(show: Show, status: "on_sale" | "closed") => Promise<void>} */
export async function setStatus(show, status) {
  await call("PATCH", `/v1/shows/${show.id}`, { body: { status }, ifMatch: show.etag });
  await done(status === "on_sale" ? "The show is on sale." : "Online sales are closed.");
}

/** @param {Show} show */
export function askToCopy(show) {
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
  const about = hint("Each copy is a draft with this show's plan, prices and blocked seats.");
  // Not `postOnce`: copying leaves the show's version alone, so a second copy would get the first one's key.
  const key = newKey();
  ask("Copy to other dates", [about, dates.element], submit("Make copies"), async () => {
    const starts = dates.get().map((/** @type {{ start: string }} */ entry) => entry.start);
    const { items } = await call("POST", `/v1/shows/${show.id}/copies`, { key, body: { dates: starts } });
    go("/shows");
    toast(`Made ${count(items.length, "draft")}.`);
  });
}

/** @param {Show} show */
export async function askToCancel(show) {
  const { orders_left: orders } = await get(`/v1/shows/${show.id}/cancellation`);
  const content = [
    h("p", {}, h("strong", {}, showName(show))),
    h("p", {}, `Sales stop at once. ${count(orders, "order")} will be refunded or cancelled, and the buyers told.`),
    check("I understand that this cannot be undone", h("input", { type: "checkbox", required: true })),
  ];
  ask("Cancel this show?", content, submit("Cancel the show", "danger"), async () => {
    await postOnce(`/v1/shows/${show.id}/cancel`, show, {}, { ifMatch: show.etag });
    await done("The show is cancelled.");
  });
}

/** @param {Show} show */
export function askToDelete(show) {
  const text = `${showName(show)} goes for good, with its plan. A show that has orders can only be cancelled.`;
  ask("Delete this show?", [h("p", {}, text)], submit("Delete the show", "danger"), async () => {
    await call("DELETE", `/v1/shows/${show.id}`, { ifMatch: show.etag });
    go("/shows");
    toast("The show is deleted.");
  });
}
