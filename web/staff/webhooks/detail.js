// One webhook. Its parts are redrawn one by one, so that news does not undo paging or hide a test's result.

import { fill, h } from "../../lib/dom.js";
import { dateTime } from "../../lib/format.js";
import { keepFresh } from "../../lib/fresh.js";
import { refresh } from "../router.js";
import { find, get } from "../session.js";
import { card, heading, stack } from "../ui/layout.js";
import { actions } from "./actions.js";
import { pathOf } from "./data.js";
import { deliveriesCard } from "./deliveries.js";
import { secretCard, unansweredRotation } from "./rotate.js";
import { testCard } from "./test-card.js";
import { overlapText, stateBadge, trouble, typeNames } from "./words.js";

/** @typedef {import("./data.js").Webhook} Webhook */

/** An attempt ends within 15 seconds, so for this long after sending, someone is waiting for news. */
const EXPECTANT_MS = 20_000;

/** @type {import("../router.js").Screen} */
export async function webhookScreen({ id, query, signal }) {
  let [drawn, sentAt] = ["", -Infinity];
  const onSent = () => {
    sentAt = performance.now();
    return readNow();
  };
  const [top, settings] = [stack(), stack()];
  const deliveries = deliveriesCard({ id }, query.get("status") ?? "", onSent);
  const test = testCard({ id }, onSent);

  /** @param {Webhook} webhook */
  const draw = async (webhook) => {
    const state = webhook.etag + overlapText(webhook);
    if (state !== drawn) {
      fill(top, headingOf(webhook), unansweredRotation(webhook), stateNotice(webhook));
      fill(settings, card("Events", h("p", {}, typeNames(webhook.types))), secretCard(webhook));
    }
    drawn = state;
    await Promise.all([deliveries.load(webhook.enabled), test.load(webhook.enabled)]);
  };
  await draw(await get(pathOf({ id })));

  const read = async () => {
    const webhook = await find(pathOf({ id }));
    if (!signal.aborted) await (webhook ? draw(webhook) : refresh());
  };
  const everyMs = () => (performance.now() - sentAt < EXPECTANT_MS ? 500 : 5000);
  const readNow = keepFresh(read, { everyMs, signal });
  return [top, h("div", { class: "columns webhook" }, stack(test.element, settings), deliveries.element)];
}

/** @param {Webhook} webhook */
function headingOf(webhook) {
  const about = [stateBadge(webhook), h("span", {}, `${webhook.url} · added ${dateTime(webhook.created_at)}`)];
  return heading(new URL(webhook.url).host, { back: ["/webhooks", "Webhooks"], about, actions: actions(webhook) });
}

/** @param {Webhook} webhook */
function stateNotice(webhook) {
  const [why, waiting] = [trouble(webhook), "Events wait while it is off, and are sent once it is on again."];
  if (!why) return !webhook.enabled && h("p", { class: "notice" }, waiting);
  const next = webhook.enabled
    ? "Each event is tried for about three days. If nothing arrives for that long, the webhook is turned off."
    : `So the webhook was turned off. Mend the receiver or edit the URL, then turn it on. ${waiting}`;
  return h("div", { class: "notice bad" }, h("p", {}, why), h("p", {}, next));
}
