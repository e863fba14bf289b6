// The message being written. The browser keeps it, with its Idempotency-Key, and all its tabs show the same one.

import { newKey } from "../../lib/api.js";
import { slot } from "../../lib/storage.js";
import { session } from "../session.js";

/** @typedef {{ subject: string, text: string }} Words */
/** @typedef {Words & { after: string }} Attempt `after` is the id of the newest message before it. */
/** @typedef {Words & { key: string, attempt: Attempt | null, wentThrough: boolean }} Stored */

export const BLANK = { subject: "", text: "" };

/** @type {(a: Words, b: Words) => boolean} */
export const sameWords = (a, b) => a.subject.trim() === b.subject.trim() && a.text.trim() === b.text.trim();

export class Draft {
  onChange = () => {};
  #slot;

  /**
   * @param {string} showId
   * @param {AbortSignal} signal
   */
  constructor(showId, signal) {
    const fresh = /** @type {Stored} */ ({ ...BLANK, key: newKey(), attempt: null, wentThrough: false });
    this.#slot = slot("localStorage", `message.${session.staff.id}.${showId}`, fresh);
    // That is news only on the visit that finds it out.
    if (this.stored.wentThrough) this.#change({ wentThrough: false });
    addEventListener("storage", ({ key }) => key?.endsWith(showId) && this.onChange(), { signal });
  }

  get stored() {
    return this.#slot.get();
  }

  /**
   * The key outlives edits, so that changed words cannot follow an attempt whose outcome is unknown.
   * @param {Words} words
   */
  write(words) {
    this.#change({ ...words, wentThrough: false });
  }

  /** @param {Attempt | null} attempt Null once there is none to watch for. */
  noteAttempt(attempt) {
    this.#change({ attempt });
  }

  /**
   * The key has been used. Words that differ from those sent stay, as another message.
   * @param {Words | null} sent
   * @param {boolean} [wentThrough] Whether that is news, as no answer had said so.
   */
  finish(sent, wentThrough = false) {
    this.#change({ ...(sent && sameWords(sent, this.stored) && BLANK), key: newKey(), attempt: null, wentThrough });
  }

  /** @param {import("./sent.js").Message[]} messages Say whether an attempt without an answer went through. */
  settle(messages) {
    const { attempt } = this.stored;
    if (!attempt || !messages.some((message) => message.id > attempt.after && sameWords(message, attempt))) return;
    this.finish(attempt, true);
  }

  /** @param {Partial<Stored>} changes */
  #change(changes) {
    this.#slot.set({ ...this.stored, ...changes });
    this.onChange();
  }
}
