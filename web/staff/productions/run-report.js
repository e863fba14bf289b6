// What became of each date of a run, and what can still be done about it.

import { fill, h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { refresh } from "../router.js";
import { differences } from "../shows/differences.js";
import { dialog } from "../ui/dialog.js";
import { button } from "../ui/form.js";
import { link, row } from "../ui/layout.js";
import { when } from "../words.js";
import { changeDates, obstacleTo } from "./run-change.js";

/** @typedef {import("./run-change.js").Outcome} Outcome */

/** @type {[kind: Outcome["kind"], title: string, tone: string][]} What needs a decision comes first. */
const GROUPS = [
  ["edited", "Edited by someone else meanwhile", "warn"],
  ["unsure", "Not confirmed", "warn"],
  ["refused", "Refused", "bad"],
  ["changed", "Changed", "good"],
  ["already", "Already so", ""],
  ["left", "Left alone", ""],
];

/**
 * @param {Outcome[]} outcomes
 * @param {import("./run-change.js").Change} change
 */
export function showReport(outcomes, change) {
  const summary = h("p", { role: "status", tabindex: -1, autofocus: true });
  const groups = h("div", { class: "stack" });

  /** @param {Outcome[]} news */
  const record = (news) => {
    outcomes = outcomes.map((old) => news.find(({ seen }) => seen.id === old.seen.id) ?? old);
    draw();
    summary.focus();
  };

  /** @param {Pick<Outcome, "seen" | "wasSent">[]} dates */
  const send = async (dates) => {
    // Leaving a date while its change is on the way would be reported wrongly.
    groups.inert = true;
    const news = await changeDates(dates, change);
    groups.inert = false;
    record(news);
    refresh();
  };

  /** @type {(seen: Outcome["seen"], current: Outcome["seen"]) => import("../ui/layout.js").Content[]} */
  const offer = (seen, current) => {
    const obstacle = obstacleTo(current, change);
    const warning = obstacle || change.loss?.(seen, current);
    const leave = () => record([{ kind: "left", seen: current, reason: "It stays as the other person saved it." }]);
    const changes = differences(seen, current).map((text) => h("li", {}, text));
    return [
      h("ul", { class: "small" }, changes),
      warning && h("p", { class: "small" }, warning),
      row(
        !obstacle && button("Apply anyway", () => send([{ seen: current }]), "small", when(current)),
        button("Leave it", leave, "small", when(current)),
      ),
    ];
  };

  /** @param {Outcome} outcome */
  const line = ({ seen, current, reason, remedy }) =>
    h(
      "li",
      { class: "stack" },
      h("p", {}, when(seen), reason && h("span", { class: "small reason" }, reason, " ", remedy && link(...remedy))),
      current && offer(seen, current),
    );

  const draw = () => {
    const reached = outcomes.filter(({ kind }) => kind === "changed" || kind === "already").length;
    const known = outcomes.some(({ kind }) => kind === "unsure") ? " known to be" : "";
    const verb = reached === 1 || outcomes.length === 1 ? "is" : "are";
    fill(summary, `${reached} of ${count(outcomes.length, "date")} ${verb}${known} ${change.done}.`);
    const sections = GROUPS.map(([kind, title, tone]) => {
      const dates = outcomes.filter((outcome) => outcome.kind === kind);
      return (
        dates.length > 0 &&
        h(
          "section",
          { class: `outcomes notice stack ${tone}`, "aria-label": title },
          h("h3", {}, `${title} (${dates.length})`),
          h("ul", { class: "plain stack" }, dates.map(line)),
          kind === "unsure" && row(button("Try again", () => send(dates), "small")),
        )
      );
    });
    fill(groups, sections);
  };

  draw();
  dialog("What happened", (close) => [summary, groups, row(button("Done", close, "primary"))]);
  refresh();
}
