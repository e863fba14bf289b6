// What the browser remembers. Where a site may not store data, even naming `localStorage` throws.
// The tab's history entry then stands in, which lasts through a reload and a trip back.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @type {Pick<Storage, "getItem" | "setItem" | "removeItem">} */
const historyEntry = {
  getItem: (key) => history.state?.[key] ?? null,
  setItem: (key, text) => history.replaceState({ ...history.state, [key]: text }, ""),
  removeItem: (key) => history.replaceState({ ...history.state, [key]: null }, ""),
};

/** Whether what one page stores is there for the next. */
export const canStore = (() => {
  try {
    localStorage.setItem("boxoffice.probe", "");
    localStorage.removeItem("boxoffice.probe");
    return true;
  } catch {
    return false;
  }
})();

/** @param {Area} area */
export const storage = (area) => (canStore ? window[area] : historyEntry);

/**
 * One value, kept as JSON.
 * @template T
 * @param {Area} area
 * @param {string} name
 * @param {T} initial
 */
export function slot(area, name, initial) {
  const key = `boxoffice.${name}`;
  return {
    /** @returns {T} */
    get: () => JSON.parse(storage(area).getItem(key) ?? "null") ?? initial,
    /** @param {T} value */
    set: (value) => storage(area).setItem(key, JSON.stringify(value)),
    clear: () => storage(area).removeItem(key),
  };
}
