// A webhook's recent deliveries. Unlike `pagedList`, this follows them as they change, on every page shown.

import { field, fill, h } from "../../lib/dom.js";
import { count, dateTime } from "../../lib/format.js";
import { remember } from "../router.js";
import { get, post } from "../session.js";
import { ask } from "../ui/dialog.js";
import { button, explain, submit } from "../ui/form.js";
import { card, empty, hint, lines, select, stack } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { pathOf } from "./data.js";
import { deliveryText, payloadView, STATUSES } from "./delivery.js";
import { typeName } from "./words.js";

/** @typedef {import("./data.js").Delivery} Delivery */

const PAGE = 25;

/** @type {(path: string, status: string, pages: number) => Promise<{ items: Delivery[], hasMore: boolean }>} */
async function readPages(path, status, pages) {
  const items = [];
  let cursor = null;
  do {
    const page = await get(`${path}/deliveries`, { status, limit: PAGE, cursor });
    items.push(...page.items);
    cursor = page.next_cursor;
  } while (cursor && --pages > 0);
  return { items, hasMore: Boolean(cursor) };
}

/**
 * @param {{ id: string }} webhook
 * @param {string} status The filter to start with.
 * @param {() => Promise<void>} onSent
 */
export function deliveriesCard(webhook, status, onSent) {
  const path = pathOf(webhook);
  let [pages, isOn, drawn, reads] = [1, false, "", 0];
  /** @type {Map<string, HTMLElement>} Kept, so that an open payload stays open. */
  let payloads = new Map();

  /** @param {Delivery} delivery */
  const line = (delivery) => {
    const sendAgain = async () => {
      await post(`${path}/deliveries/${delivery.event_id}/retry`);
      toast("It is being sent again.");
      await onSent();
    };
    const about = `${typeName(delivery.type)}, ${dateTime(delivery.created_at)}`;
    const again = button("Send again", sendAgain, "small", about);
    again.dataset.key = delivery.event_id;
    return [deliveryText(delivery, isOn, payloads.get(delivery.event_id)), isOn && again];
  };

  const load = async (isOnNow = isOn) => {
    isOn = isOnNow;
    const read = ++reads;
    const { items, hasMore } = await readPages(path, filter.value, pages);
    const state = JSON.stringify([items, hasMore, isOn, filter.value]);
    if (read < reads || state === drawn) return;
    drawn = state;
    payloads = new Map(items.map((item) => [item.event_id, payloads.get(item.event_id) ?? payloadView(item)]));
    const nothing = filter.value ? "No deliveries have this status." : "There are no recent deliveries.";
    const focused = document.activeElement;
    fill(list, items.length ? lines(items.map(line), { class: "lines deliveries" }) : empty(nothing));
    if (focused instanceof HTMLElement && list.contains(focused)) focused.focus({ preventScroll: true });
    [more.hidden, all.hidden] = [!hasMore, !isOn];
  };

  const onchange = () => {
    pages = 1;
    remember({ status: filter.value });
    load().catch((error) => toast(explain(error), "bad"));
  };
  const showMore = () => {
    pages++;
    return load();
  };
  /** @type {[string, string][]} */
  const options = Object.entries(STATUSES).map(([value, [label]]) => [value, label]);
  const filter = select([["", "All"], ...options], { onchange, value: Object.hasOwn(STATUSES, status) ? status : "" });
  const all = button("Send all that have not arrived", () => askToSendAll(path, onSent));
  const more = button("Show more", showMore);
  const list = stack();
  const tools = h("div", { class: "row spread delivery-tools" }, field("Status", filter), all);
  const kept = hint("Deliveries that have arrived or been given up are kept for 30 days.");
  return { element: card("Deliveries", tools, list, more, kept), load };
}

/** @type {(path: string, onSent: () => Promise<void>) => void} */
function askToSendAll(path, onSent) {
  const text = "Every delivery that is waiting or has been given up is sent now. Tests are left out.";
  ask("Send all that have not arrived?", [h("p", {}, text)], submit("Send them"), async () => {
    const { count: due } = await post(`${path}/retry`);
    toast(due ? `${count(due, "delivery is", "deliveries are")} being sent again.` : "Nothing is left to send.");
    await onSent();
  });
}
