// Opening and closing online sales for several dates.

import { h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { ask } from "../ui/dialog.js";
import { submit } from "../ui/form.js";
import { when } from "../words.js";
import { changeDates } from "./run-change.js";
import { showReport } from "./run-report.js";

/** @typedef {import("../../lib/types.js").Show} Show */

/** @param {Show[]} dates */
export const span = (dates) =>
  dates.length > 1 ? `From ${when(dates[0])} to ${when(dates[dates.length - 1])}.` : `${when(dates[0])}.`;

/** @type {(dates: Show[], action: string, effect: string, change: import("./run-change.js").Change) => void} */
function askToChange(dates, action, effect, change) {
  const progress = h("progress", { hidden: true, "aria-label": "Dates done" });
  ask(`${action}?`, [h("p", {}, span(dates)), h("p", {}, effect), progress], submit(action), async () => {
    const targets = dates.map((seen) => ({ seen }));
    showReport(await changeDates(targets, change, progress), change);
  });
}

/** @param {Show[]} dates */
export function askToSell(dates) {
  const effect = "Sales can be closed later, but a date does not become a draft again.";
  askToChange(dates, `Put ${count(dates.length, "date")} on sale`, effect, {
    done: "on sale",
    body: { status: "on_sale" },
    isSo: (show) => show.status === "on_sale",
  });
}

/** @param {Show[]} dates */
export function askToClose(dates) {
  const effect = "The shop stops selling, and the counter still can. Drafts stay drafts.";
  askToChange(dates, `Close ${count(dates.length, "date")}`, effect, {
    done: "off sale in the shop",
    body: { status: "closed" },
    isSo: (show) => show.status === "closed" || show.status === "draft",
  });
}
