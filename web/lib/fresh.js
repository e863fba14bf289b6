// What a page has read is only a copy. This reads it again whenever it may have gone stale:
//
//   keepFresh(() => page.load(), { everyMs: 15_000, signal });

/**
 * Calls `read` when the tab comes back into use, when the network returns, and on a timer while the
 * tab is in sight. Reads never overlap, and one that fails is left to the next.
 * @param {() => Promise<unknown>} read
 * @param {{ everyMs: number | (() => number), signal?: AbortSignal }} options
 * @returns {() => Promise<void>} Reads now, and times the next read from then.
 */
export function keepFresh(read, { everyMs, signal }) {
  let timer = 0;
  /** @type {Promise<void> | null} */
  let reading = null;
  const wait = () => {
    clearTimeout(timer);
    if (!signal?.aborted) timer = setTimeout(ifInSight, typeof everyMs === "number" ? everyMs : everyMs());
  };
  const finish = () => {
    reading = null;
    wait();
  };
  const now = () => (reading ??= read().then(finish, finish));
  const ifInSight = () => document.hidden || signal?.aborted || now();
  document.addEventListener("visibilitychange", ifInSight, { signal });
  // Two windows side by side are both visible.
  addEventListener("focus", ifInSight, { signal });
  addEventListener("online", ifInSight, { signal });
  wait();
  // A read that is under way may have begun before the change that the caller knows of.
  return async () => {
    await reading;
    await now();
  };
}
