// What a show's audience has been sent, and how far each message has got.

import { fill, h } from "../../lib/dom.js";
import { count, dateTime, dotted } from "../../lib/format.js";
import { keepFresh } from "../../lib/fresh.js";
import { getAll, isSeller } from "../session.js";
import { card, empty, lines, link, twoLines } from "../ui/layout.js";

/**
 * @typedef {{ id: string, subject: string, text: string, recipients: number, waiting: number, failed: number,
 *   sent_by: string, created_at: string }} Message
 */

const [WHILE_SENDING_MS, AT_REST_MS] = [1500, 15_000];

/** @param {Message} message */
function progressOf({ recipients, waiting, failed }) {
  const sent = recipients - waiting - failed;
  if (sent === recipients) return `Sent to ${count(sent, "order")}`;
  return [
    `Sent to ${sent.toLocaleString()} of ${count(recipients, "order")}`,
    waiting > 0 && ` · ${waiting.toLocaleString()} waiting`,
    failed > 0 && [" ", h("span", { class: "badge bad" }, `${failed.toLocaleString()} failed`)],
    failed > 0 && isSeller() && [" ", link("/", "See why")],
    waiting > 0 && h("progress", { max: recipients, value: sent + failed, "aria-label": "Tried so far" }),
  ];
}

/**
 * @param {import("../../lib/types.js").Show} show
 * @param {AbortSignal} signal
 * @param {(messages: Message[]) => void} onRead
 */
export async function sentMessages(show, signal, onRead) {
  const [list, nothing] = [lines([], { class: "lines messages" }), empty("No message has been sent for this show.")];
  /** @type {Map<string, HTMLElement>} Only these are drawn again, so a text that is being read stays open. */
  const progress = new Map();
  let isSending = false;

  /** @param {Message} message */
  const add = ({ id, subject, text, sent_by: sender, created_at: at }) => {
    const state = h("div", { class: "sales small" });
    const full = h("details", {}, h("summary", {}, "Read it"), h("p", { class: "prose" }, text));
    const about = dotted(sender, dateTime(at, show.time_zone));
    list.prepend(h("li", {}, twoLines(h("strong", {}, subject), [about, full]), state));
    progress.set(id, state);
    return state;
  };

  const load = async () => {
    /** @type {Message[]} Newest first. */
    const messages = await getAll(`/v1/shows/${show.id}/messages`);
    for (const message of [...messages].reverse()) {
      const [state, next] = [progress.get(message.id) ?? add(message), h("div", {}, progressOf(message))];
      if (next.textContent !== state.textContent) fill(state, next);
    }
    [list.hidden, nothing.hidden] = [progress.size === 0, progress.size > 0];
    isSending = messages.some(({ waiting }) => waiting > 0);
    onRead(messages);
    return messages;
  };
  await load();
  const quicken = keepFresh(load, { everyMs: () => (isSending ? WHILE_SENDING_MS : AT_REST_MS), signal });
  const read = async () => {
    const messages = await load();
    if (isSending) quicken();
    return messages;
  };
  return { element: card("Sent", list, nothing), read };
}
