// Only one answer has a webhook's secret. So the request for it is remembered until that answer has come,
// and can be repeated under its key after a change of mind or a reload. The secret itself is never stored.

import { isProblem, newKey } from "../../lib/api.js";
import { DAY_MS, serverNow } from "../../lib/clock.js";
import { h } from "../../lib/dom.js";
import { slot } from "../../lib/storage.js";
import { isUnanswered } from "../refusals.js";
import { refresh } from "../router.js";
import { call } from "../session.js";
import { copyField } from "../ui/copy.js";
import { dialog } from "../ui/dialog.js";
import { button } from "../ui/form.js";
import { hint, row } from "../ui/layout.js";
import { same } from "../ui/merge.js";

/** @typedef {{ key: string, at: number, bodies: any[] }} Unanswered At most one of the bodies has taken effect. */
/** @typedef {{ webhook: import("./data.js").Webhook & { secret: string }, isEarlier: boolean }} Made */

/** @param {string} path */
const memoryOf = (path) => slot("sessionStorage", `unanswered:${path}`, /** @type {Unanswered | null} */ (null));

/** @param {string} path After two days the server forgets a key, and a repeat would count again. */
function unansweredAt(path) {
  const request = memoryOf(path).get();
  return request && request.at > serverNow() - DAY_MS ? request : null;
}

/**
 * If an earlier, different request turns out to have gone through, this gives its answer instead.
 * @param {string} path
 * @param {unknown} body
 * @param {string} [ifMatch]
 * @returns {Promise<Made>}
 */
export async function requestSecret(path, body, ifMatch) {
  const [memory, earlier] = [memoryOf(path), unansweredAt(path)];
  const { key, at, bodies: sent } = earlier ?? { key: newKey(), at: serverNow(), bodies: [] };
  const bodies = [body, ...sent.filter((other) => !same(other, body))];
  memory.set({ key, at, bodies });
  for (let index = 0; ; index++) {
    try {
      const webhook = await call("POST", path, { body: bodies[index], key, ifMatch });
      memory.clear();
      return { webhook, isEarlier: index > 0 };
    } catch (error) {
      if (isProblem(error, "idempotency_key_reused") && index + 1 < bodies.length) continue;
      // These two are given before the key is looked at, so they say nothing of an earlier attempt.
      if (!isUnanswered(error)) memory.set(isProblem(error, 401, 429) ? earlier : null);
      throw error;
    }
  }
}

/**
 * The way back to a secret whose answer was lost, if there is one.
 * @param {string} path
 * @param {(body: any) => string} doing As in "rotating the secret".
 * @param {(body: any) => Promise<unknown>} repeat
 */
export function unansweredNotice(path, doing, repeat) {
  const body = unansweredAt(path)?.bodies[0];
  if (!body) return null;
  const forget = () => {
    memoryOf(path).clear();
    return refresh();
  };
  return h(
    "div",
    { class: "notice warn stack" },
    h("p", {}, `No answer came to ${doing(body)}, so it may have been done. Finishing it counts only once.`),
    row(button("Finish and show the secret", () => repeat(body), "primary"), button("Dismiss", forget, "quiet")),
  );
}

/**
 * @param {Made} made
 * @param {string} [note]
 */
export function reveal({ webhook, isEarlier }, note) {
  const earlier = "Your earlier attempt went through, without what you changed since. This is its secret.";
  dialog("The webhook's secret", (close) => [
    isEarlier && h("p", { class: "notice warn" }, earlier),
    h("p", {}, `The receiver at ${webhook.url} needs it to check that events come from this box office.`),
    h("p", { class: "notice warn" }, "It is shown only this once. Copy it now."),
    copyField("Secret", webhook.secret),
    hint(note),
    row(button("Done", close, "primary")),
  ]);
}
