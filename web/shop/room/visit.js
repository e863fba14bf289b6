// One buyer in one show's waiting room. The entry is kept in storage alone, so all tabs have the same.

import { api, isProblem, sleep } from "../../lib/api.js";
import { serverNow } from "../../lib/clock.js";
import { canStore } from "../../lib/storage.js";
import { whyNotStarted } from "../offer.js";
import { savedEntry } from "../storage.js";
import { pollSeconds, retrySeconds } from "./pace.js";
import { hasTurn, noteOnEntry } from "./passes.js";

/**
 * @typedef {{ state: "countdown" | "open" | "paused" | "sold_out" | "closed" | "off", opens_at: string | null,
 *   entries: number, admitted_through: number, turns_over_through: number, per_minute: number, turn_seconds: number,
 *   places_left: number, places_held: number, seed_hash: string, seed?: string, drawn?: number }} Queue
 */

/** @typedef {Pick<import("../shopping.js").Shopping, "catalogue" | "cart" | "refresh">} Page */

/** The server's idea of who has been let in can be half a second old. */
const STALE_MS = 600;
/** A lock can reach another tab sooner than what was stored under it, so it is kept this much longer. */
const SETTLE_MS = 3000;

export class Visit {
  /** @type {Queue | null} */
  queue = null;
  /** Reads in a row that have failed. */
  failures = 0;
  isEntering = false;
  /** @type {unknown} Why entering failed. */
  error = null;
  #booking;
  #showId;
  #onChange;
  #timer = 0;
  /** @type {Promise<void> | null} */
  #reading = null;
  #life = new AbortController();
  #isHallFull = false;

  /**
   * @param {Page} booking
   * @param {string} showId
   * @param {() => void} onChange
   */
  constructor(booking, showId, onChange) {
    this.#booking = booking;
    this.#showId = showId;
    this.#onChange = onChange;
    const { signal } = this.#life;
    const wake = () => document.hidden || this.poll();
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", () => this.poll(), { signal });
    addEventListener("storage", ({ key }) => key?.endsWith(`queue.${showId}`) && this.poll(), { signal });
  }

  get show() {
    return this.#booking.catalogue.get(this.#showId);
  }

  get entry() {
    return savedEntry(this.#showId).get();
  }

  get isEarly() {
    return Boolean(whyNotStarted([this.show]));
  }

  get hasPlaces() {
    return this.#booking.cart.items.some((item) => item.show_id === this.#showId);
  }

  get phase() {
    const { entry, queue, isEarly } = this;
    const { cart } = this.#booking;
    if (queue?.state === "sold_out" && !this.hasPlaces) return "sold_out";
    if (!isEarly && cart.isLetInto(this.#showId)) return "shopping";
    // A sale can be put off after its draw.
    if (!entry) return isEarly && !queue?.seed ? "early" : "open";
    if (!entry.position) return isEarly ? "entered" : "drawing";
    if (entry.isUsed && cart.hasSpentPassFor(this.#showId)) return "bought";
    if (isEarly) return "waiting";
    if (entry.position <= (queue?.turns_over_through ?? 0)) return "over";
    if (hasTurn(entry)) return "turn";
    return entry.turnEndsAt || entry.isRefused ? "over" : "waiting";
  }

  get canEnter() {
    return ["early", "open", "over", "bought"].includes(this.phase);
  }

  /** @param {boolean} isFull Whoever has been let in sees on the map, long before the next read, that all has gone. */
  noteHall(isFull) {
    const isNews = isFull && !this.#isHallFull;
    this.#isHallFull = isFull;
    if (isNews && this.#expectsSoldOut) this.poll();
  }

  get #expectsSoldOut() {
    return this.#isHallFull && !this.hasPlaces && ["turn", "shopping"].includes(this.phase);
  }

  end() {
    this.#life.abort();
    clearTimeout(this.#timer);
  }

  /** @param {string} page Where other pages lead back to. */
  async enter(page) {
    // The button may be older than another tab's entry.
    if (this.isEntering || !this.canEnter) return this.#onChange();
    const [saved, old] = [savedEntry(this.#showId), this.entry?.pass];
    const isFirst = () => [old, undefined].includes(saved.get()?.pass);
    const ask = async () => {
      // An entry whose answer was lost is nobody's, and the next is as good.
      const entry = isFirst() && (await api("POST", this.#path("/entries"), { retry: true }));
      if (entry && isFirst()) saved.set({ ...entry, page });
    };
    [this.isEntering, this.error] = [true, null];
    this.#onChange();
    try {
      await inOneTab(`queue.${this.#showId}`, ask);
      await this.#walkThrough().catch(() => {});
    } catch (error) {
      this.error = error;
      if (isProblem(error, 404, 409)) await this.#booking.refresh();
    }
    this.isEntering = false;
    this.#onChange();
    await this.poll();
  }

  /** Somebody who finds the room empty should not have to wait for a poll. */
  async #walkThrough() {
    const { queue } = this;
    if (queue?.state !== "open") return;
    const isNext = this.entry?.number === queue.admitted_through + 1 || queue.entries === queue.admitted_through;
    if (isNext) await sleep(STALE_MS);
    await this.#readPlace();
  }

  /** Reads now, and times the next read from then. */
  poll() {
    this.#reading ??= this.#read()
      .then(() => 0, () => this.failures + 1)
      .then((failures) => {
        [this.failures, this.#reading] = [failures, null];
        clearTimeout(this.#timer);
        if (this.#life.signal.aborted) return;
        this.#timer = setTimeout(() => this.#pollIfWanted(), 1000 * this.#pause());
        this.#onChange();
      });
    return this.#reading;
  }

  /** A tab out of sight goes on for whoever has entered, as its title tells them of their turn. */
  #pollIfWanted() {
    if ((this.phase !== "shopping" || this.#expectsSoldOut) && (!document.hidden || this.entry)) this.poll();
  }

  #pause() {
    const { queue, failures, phase } = this;
    if (!queue || failures > 0) return retrySeconds(failures, Math.random());
    if (this.#expectsSoldOut) return pollSeconds(queue, queue.admitted_through, serverNow(), Math.random());
    const { position, number } = this.entry ?? {};
    const place = position ?? number ?? 0;
    const isInLine = phase === "sold_out" ? place > queue.admitted_through : ["drawing", "waiting"].includes(phase);
    return pollSeconds(queue, isInLine ? place : undefined, serverNow(), Math.random());
  }

  async #read() {
    /** @type {Queue} */
    const queue = await api("GET", this.#path(""), { retry: false }).catch(async (error) => {
      if (isProblem(error, 404)) await this.#booking.refresh();
      throw error;
    });
    this.queue = queue;
    const instant = (/** @type {string | null} */ time) => (time ? Date.parse(time) : 0);
    // Nothing else reads the show again while its buyer waits.
    if (["off", "closed"].includes(queue.state) || instant(queue.opens_at) !== instant(this.show.sales_start)) {
      return this.#booking.refresh();
    }
    const { entry } = this;
    if (!entry || !queue.seed) return;
    const { position } = entry;
    const isOver = position && position <= queue.turns_over_through && !this.isEarly;
    if (isOver && !entry.isRefused) noteOnEntry(this.#showId, entry.pass, { isRefused: true });
    const isAdmitted = position && queue.turns_over_through < position && position <= queue.admitted_through;
    const lacksTurn = isAdmitted && !this.isEarly && !hasTurn(entry) && !entry.isRefused;
    if (!position || lacksTurn) await this.#readPlace();
  }

  async #readPlace() {
    const pass = this.entry?.pass;
    if (!pass) return;
    try {
      const { position, turn_ends_at } = await api("GET", this.#path("/place"), { credential: pass, retry: false });
      noteOnEntry(this.#showId, pass, { position, ...(turn_ends_at && { turnEndsAt: turn_ends_at }) });
    } catch (error) {
      if (!isProblem(error, 401, 403)) throw error;
      // It is no pass of this box office's, so the way on is to enter again.
      if (this.entry?.pass === pass) savedEntry(this.#showId).clear();
    }
  }

  /** @param {string} route */
  #path(route) {
    return `/v1/shows/${this.#showId}/queue${route}`;
  }
}

/** @type {(name: string, work: () => Promise<void>) => Promise<void>} Does nothing while another tab is at it. */
function inOneTab(name, work) {
  if (!canStore || !navigator.locks) return work();
  return new Promise((resolve, reject) => {
    const locked = async (/** @type {Lock | null} */ lock) => {
      if (lock) await work();
      resolve();
      await sleep(SETTLE_MS);
    };
    navigator.locks.request(name, { ifAvailable: true }, locked).catch(reject);
  });
}
