// The last look at a message, and sending it once.

import { isProblem } from "../../lib/api.js";
import { serverNow } from "../../lib/clock.js";
import { fill, h } from "../../lib/dom.js";
import { count, dateTime } from "../../lib/format.js";
import { isUnanswered, Refusal } from "../refusals.js";
import { call } from "../session.js";
import { getShow } from "../shows/data.js";
import { dialog } from "../ui/dialog.js";
import { form, submit } from "../ui/form.js";
import { toast } from "../ui/toast.js";
import { when } from "../words.js";
import { sameWords } from "./draft.js";
import { mailFrame, readPreview, unreached } from "./preview.js";

/** @typedef {import("./draft.js").Words} Words */
/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./sent.js").Message} Message */

/** For this long, a colleague's message may well be about the same thing. */
const RECENT_MS = 12 * 3_600_000;

/** @type {(messages: Message[], words: Words, zone: string) => string | undefined} */
function warningOf(messages, words, zone) {
  const twin = messages.find((message) => sameWords(message, words));
  const earlier = twin ?? messages.find((message) => Date.parse(message.created_at) > serverNow() - RECENT_MS);
  const what = twin ? "this very message" : `“${earlier?.subject}”`;
  return earlier && `${earlier.sent_by} already sent this audience ${what} on ${dateTime(earlier.created_at, zone)}.`;
}

/** @type {(showId: string, words: Words, key: string, after: string, draft: Draft) => Promise<Message>} */
async function sendOnce(showId, words, key, after, draft) {
  const earlier = draft.stored.attempt;
  draft.noteAttempt({ ...words, after });
  try {
    return await call("POST", `/v1/shows/${showId}/messages`, { body: words, key });
  } catch (error) {
    if (isProblem(error, "idempotency_key_reused")) draft.finish(null);
    else if (!isUnanswered(error)) draft.noteAttempt(earlier);
    if (isProblem(error, "wrong_state")) throw new Refusal("This box office no longer sends email. Nothing was sent.");
    throw error;
  }
}

/**
 * The dialog shows and sends these words, whatever another tab does to the draft meanwhile.
 * @param {import("../../lib/types.js").Show} seen
 * @param {Words} words
 * @param {Draft} draft
 * @param {() => Promise<Message[]>} readSent
 */
export async function askToSend({ id }, words, draft, readSent) {
  const [show, preview, messages] = await Promise.all([getShow(id), readPreview(id, words), readSent()]);
  // That read can have found the message already sent, which empties the draft.
  if (!sameWords(draft.stored, words)) return;
  if (preview.recipients === 0)
    throw new Refusal("There is nobody to write to: no order has both a valid ticket and an email address.");
  let [known, key] = [messages, draft.stored.key];
  const warning = h("p", { class: "notice warn" }, warningOf(known, words, show.time_zone));

  const send = async () => {
    const now = await readSent();
    const news = now.filter((message) => !known.some((other) => other.id === message.id));
    const twin = news.find((message) => sameWords(message, words));
    if (!twin && news.length > 0) {
      [known, key] = [now, draft.stored.key];
      fill(warning, warningOf(news, words, show.time_zone));
      throw new Refusal("Another message has just gone out, so yours was not sent. Press again if it is still needed.");
    }
    const message = twin ?? (await sendOnce(id, words, key, now[0]?.id ?? "", draft));
    draft.finish(words);
    const reach = count(message.recipients, "order");
    toast(twin ? `It had already gone to ${reach}, and was not sent again.` : `The message is on its way to ${reach}.`);
    // The list is read again by itself if this fails.
    readSent().catch(() => {});
  };

  const orders = count(preview.recipients, "order");
  const frame = mailFrame();
  frame.show(preview.html);
  const audience = ["It goes to the audience of ", h("strong", {}, `${show.title} on ${when(show)}`)];
  const content = [warning, h("p", {}, audience, ", and cannot be called back. ", unreached(preview)), frame.element];
  const confirm = submit(`Send to ${orders}`);
  // Neither the end of a double click nor a second Enter is a decision.
  confirm.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  dialog(`Send this to ${orders}?`, (close, goBack) => {
    goBack.autofocus = true;
    return form(() => send().then(close), content, [confirm, goBack]);
  });
}
