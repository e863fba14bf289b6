// Follows a show's seats as they are held and sold:
//
//   watchAvailability(show.id, (now) => map.setStates(now.states), { credential, signal });
//
// Each call gets the whole availability. It reconnects until `signal` aborts or the show is gone.

import { send, sleep } from "./api.js";

/** @typedef {import("./types.js").Availability} Availability */

/** The server sends something every 15 seconds, so a longer silence is a dead connection. */
const SILENCE_MS = 40_000;
const LONGEST_PAUSE_MS = 15_000;

/**
 * @param {string} showId
 * @param {(availability: Availability) => void} onChange
 * @param {{ credential?: string | null, signal?: AbortSignal, onLive?: (live: boolean) => void }} [options]
 */
export async function watchAvailability(showId, onChange, { credential, signal, onLive } = {}) {
  /** @type {Availability} */
  let latest;
  let pause = 500;
  /** @type {(name: string, data: any) => void} */
  const onEvent = (name, data) => {
    if (name !== "snapshot" && name !== "change") return;
    latest = name === "snapshot" ? data : changed(latest, data);
    pause = 500;
    onLive?.(true);
    onChange(latest);
  };
  while (!signal?.aborted) {
    // A browser allows six HTTP/1.1 connections to a site, so tabs out of sight give theirs up.
    if (document.hidden) {
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
      continue;
    }
    const status = await listen(`/v1/shows/${showId}/availability/stream`, credential, signal, onEvent);
    if (signal?.aborted || document.hidden) continue;
    onLive?.(false);
    if (status === 401 || status === 404) return;
    await sleep(pause * (1 + Math.random()));
    pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
  }
}

/**
 * Reads one connection to its end. EventSource would do, but it cannot send a credential.
 * @param {string} path
 * @param {string | null | undefined} credential
 * @param {AbortSignal | undefined} signal
 * @param {(name: string, data: any) => void} onEvent
 * @returns {Promise<number | undefined>} The status of a refusal.
 */
async function listen(path, credential, signal, onEvent) {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  signal?.addEventListener("abort", hangUp, { signal: connection.signal });
  document.addEventListener("visibilitychange", hangUp, { signal: connection.signal });
  let watchdog = setTimeout(hangUp, SILENCE_MS);
  try {
    const response = await send("GET", path, { credential, signal: connection.signal }).catch(() => null);
    if (!response?.ok || !response.body) return response?.status;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (;;) {
      const chunk = await reader.read().catch(() => null);
      if (!chunk || chunk.done) return;
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_MS);
      const events = (unread + chunk.value).split("\n\n");
      unread = events.pop() ?? "";
      for (const event of events) {
        const [, name, data] = event.match(/^event: (.*)\ndata: (.*)$/m) ?? [];
        if (name) onEvent(name, JSON.parse(data));
      }
    }
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}

/**
 * @param {Availability} before
 * @param {Omit<Availability, "states"> & { seats: { id: number, state: string }[] }} change
 * @returns {Availability}
 */
function changed(before, { seats, ...counts }) {
  const states = before.states.split("");
  for (const { id, state } of seats) states[id - 1] = state;
  return { ...counts, states: states.join("") };
}
