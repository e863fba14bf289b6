// What the browser remembers. Where a site may not store data, even naming `localStorage` throws.
// The tab's history entry then stands in, which lasts through a reload and a trip back, and is handed
// on to the next page of the shop.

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

/** @param {HTMLAnchorElement} link */
export const isToShop = (link) => link.origin === location.origin && ["/", "/order"].includes(link.pathname);

/**
 * A reload keeps the entry's state, which no other site can read or set. The window's name would last too,
 * but a page that frames this one can do both to that.
 * @type {(event: Event, link: HTMLAnchorElement) => void}
 */
function follow(event, link) {
  if (event.defaultPrevented) return;
  event.preventDefault();
  history[link.href === location.href ? "replaceState" : "pushState"](history.state, "", link.href);
  scrollTo(0, 0);
  location.reload();
}

/** @param {HTMLAnchorElement} link To another page of the shop, and about to be clicked by a script. */
export function handOn(link) {
  if (!canStore) link.addEventListener("click", (event) => follow(event, link));
  return link;
}

if (!canStore) {
  addEventListener("click", (event) => {
    const { target, ctrlKey, metaKey, shiftKey } = event;
    const link = target instanceof Element && !(ctrlKey || metaKey || shiftKey) && target.closest("a");
    if (link && isToShop(link) && !link.target && !link.download && !link.hash) follow(event, link);
  });
  // The browser takes such entries for one page, so Back and Forward change only the address.
  const opened = location.pathname + location.search;
  addEventListener("popstate", () => location.pathname + location.search !== opened && location.reload());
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
