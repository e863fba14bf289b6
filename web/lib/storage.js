// What the browser remembers. Where a site may not store data, even naming `localStorage` throws.
// The tab's history entry then stands in, which lasts through a reload and a trip back, and is handed
// on to the next page of this site.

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

/** @param {HTMLAnchorElement} link To another page of this site, and about to be followed. */
export function handOn(link) {
  if (!canStore) [window.name, link.referrerPolicy] = [JSON.stringify(history.state), "same-origin"];
  return link;
}

if (!canStore) {
  // Another site could set the window's name or read it, so it counts only from here, and only for the hop.
  if (window.name && document.referrer.startsWith(`${location.origin}/`)) {
    history.replaceState(JSON.parse(window.name), "");
  }
  window.name = "";
  addEventListener("click", ({ target, ctrlKey, metaKey, shiftKey }) => {
    const link = target instanceof Element && !(ctrlKey || metaKey || shiftKey) && target.closest("a");
    if (link && link.origin === location.origin && !link.target && !link.download && !link.hash) handOn(link);
  });
}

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
