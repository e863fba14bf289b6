// An order's history. It reads for itself, so that its faults and delays are not the screen's.

import { sleep } from "../../lib/api.js";
import { serverNow } from "../../lib/clock.js";
import { fill, h } from "../../lib/dom.js";
import { dateTime, dotted } from "../../lib/format.js";
import { keepFresh } from "../../lib/fresh.js";
import { explain } from "../refusals.js";
import { getAll } from "../session.js";
import { button } from "../ui/form.js";
import { card, hint, lines, stack, twoLines } from "../ui/layout.js";
import { same } from "../ui/merge.js";
import { sentencesFor } from "./history-words.js";

/** @typedef {import("../../lib/types.js").Order} Order */
/** @typedef {import("../../lib/types.js").LogEvent} LogEvent */
/** @typedef {import("./history-words.js").Story} Story */

/** How long the screen waits, to be drawn in one piece. */
const PATIENCE_MS = 700;
const MINUTE_MS = 60_000;

/** @type {Record<string, string>} */
const ACTORS = { buyer: "The buyer", provider: "The payment provider", system: "Automatic" };

/**
 * @param {Order} order
 * @param {Story["shows"]} shows
 * @param {string | undefined} zone
 * @param {AbortSignal} signal
 */
export async function historyCard(order, shows, zone, signal) {
  const content = stack(hint("Loading…"));
  const fault = h("div", { class: "notice warn row spread" });
  /** @type {LogEvent[] | null} */
  let drawn = null;
  const read = async () => {
    try {
      const events = await getAll("/v1/events", { order_id: order.id });
      if (!same(events, drawn)) fill(content, entries({ order, shows, events, zone }));
      drawn = events;
      fault.remove();
    } catch (error) {
      const what = drawn ? "The history may be out of date." : "The history could not be loaded.";
      fill(fault, h("p", {}, `${what} ${explain(error)}`), button("Try again", readNow, "small"));
      if (content.contains(fault)) return;
      if (drawn) content.prepend(fault);
      else fill(content, fault);
    }
  };
  const readNow = keepFresh(read, { everyMs: () => (hasJustExpired(order) ? 1500 : 20_000), signal });
  await Promise.race([readNow(), sleep(PATIENCE_MS)]);
  return card("History", content);
}

/** @param {Order} order It reads as expired at once, and the event follows some seconds later. */
const hasJustExpired = ({ status, expires_at: deadline }) =>
  status === "expired" && serverNow() - Date.parse(deadline ?? "") < MINUTE_MS;

/** @type {(story: Story) => (HTMLElement | false)[]} Oldest first. */
function entries(story) {
  const items = story.events.flatMap((event) => {
    const text = sentencesFor(event, story).join(" ");
    return text ? [twoLines(text, whenAndWho(event, story.zone))] : [];
  });
  const isWhole = story.events.some(({ type }) => type === "order.created");
  return [!isWhole && hint("This order's earlier history is not kept."), items.length > 0 && lines(items)];
}

/** @type {(event: LogEvent, zone: string | undefined) => string} */
function whenAndWho({ created_at: recorded, actor, details }, zone) {
  const at = details.scanned_at ?? recorded;
  const isLate = Date.parse(recorded) - Date.parse(at) > MINUTE_MS;
  const who = actor.name ?? ACTORS[actor.kind] ?? actor.kind;
  const door = details.door !== who && details.door;
  return dotted(dateTime(at, zone), who, door, isLate && `reported by the door on ${dateTime(recorded, zone)}`);
}
