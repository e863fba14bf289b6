// Screens are named by the address's fragment, so that reload, back and bookmarks work.

import { byId, fill, h } from "../lib/dom.js";
import { keepFresh } from "../lib/fresh.js";
import { explain } from "./refusals.js";
import { hasEdits, mayLeave } from "./ui/unsaved.js";

/**
 * @typedef {{ id: string, query: URLSearchParams, signal: AbortSignal }} Visit `signal` aborts on leaving.
 * @typedef {(visit: Visit) => Promise<(Node | false | null | undefined | "")[]>} Screen
 * @typedef {{ path: string, screen: Screen, tab?: string, under?: string, seller?: boolean, admin?: boolean }} Route
 *   `under` is the path of the tab that it belongs to, where its own path does not begin with that.
 */

/** @type {Route[]} */
let routes = [];
let visit = new AbortController();
/** The address of the screen that is shown. */
let shown = "";
/** Whether the coming change of address needs no question about unsaved edits. */
let isAgreed = false;

/** @param {Route[]} allowed */
export function startRouter(allowed) {
  routes = allowed;
  addEventListener("click", askBeforeLink);
  addEventListener("beforeunload", (event) => hasEdits(document.body) && event.preventDefault());
  addEventListener("hashchange", () => {
    // Back cannot be stopped, only undone.
    if (isAgreed || mayLeave(document.body)) arrive();
    else history.pushState(null, "", shown);
  });
  arrive();
}

/** @param {MouseEvent} event */
function askBeforeLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!link || link.target || opensElsewhere || !link.matches('[href^="#"]') || link.href === location.href) return;
  isAgreed = mayLeave(document.body);
  if (!isAgreed) event.preventDefault();
}

/**
 * Moves on once a form's work is done.
 * @param {string} path
 * @returns {Promise<unknown>} Settles once the old screen's dialogs are closed, so that a new one will stay.
 */
export async function go(path) {
  isAgreed = location.hash !== `#${path}`;
  location.hash = path;
  return isAgreed && new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
}

/**
 * Puts a screen's filters in the address without drawing it again.
 * @param {Record<string, string>} filters
 */
export function remember(filters) {
  const query = new URLSearchParams(Object.entries(filters).filter(([, value]) => value));
  history.replaceState(null, "", `${location.hash.split("?")[0]}?${query}`);
  shown = location.href;
}

/**
 * Draws the screen again once `read` gives something other than it shows, but never under an open dialog.
 * @template T
 * @param {T} drawn
 * @param {() => Promise<T>} read
 * @param {Parameters<typeof keepFresh>[1]} options
 */
export function refreshOnChange(drawn, read, options) {
  keepFresh(async () => {
    const hasChanged = JSON.stringify(await read()) !== JSON.stringify(drawn);
    if (hasChanged && !options.signal?.aborted && !document.querySelector("dialog[open]")) await refresh();
  }, options);
}

/** Draws the present screen from fresh data. False if the user has moved on meanwhile. */
export async function refresh() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const [path, search] = (location.hash.slice(1) || "/").split("?");
  const parts = path.split("/");
  /** @param {Route} [route] */
  const idIn = (route) => parts[route?.path.split("/").indexOf(":id") ?? -1] ?? "";
  const route = routes.find((route) => route.path.replace(":id", idIn(route)) === path && /^\w*$/.test(idIn(route)));
  const [section, id] = [parts[1], idIn(route)];
  const main = byId("screen");
  main.ariaBusy = "true";
  const content = await (route?.screen ?? missing)({ id, query: new URLSearchParams(search), signal }).catch((error) =>
    failure(error, refresh),
  );
  if (signal.aborted) return false;
  fill(main, content);
  main.ariaBusy = "false";
  const heading = main.querySelector("h1");
  document.title = `${heading?.textContent} · Box office`;
  if (document.activeElement === document.body) heading?.focus({ preventScroll: true });
  for (const link of byId("sections").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === `#${route?.under ?? `/${section}`}` ? "page" : null;
  }
  return true;
}

async function arrive() {
  [shown, isAgreed] = [location.href, false];
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (!(await refresh())) return;
  scrollTo(0, 0);
  byId("screen").querySelector("h1")?.focus({ preventScroll: true });
}

/** @type {Screen} */
async function missing() {
  return [
    h("h1", { tabindex: -1 }, "Not found"),
    h("p", {}, "There is no such page, or your key does not open it. ", h("a", { href: "#/" }, "Go to the overview")),
  ];
}

/**
 * Stands in for a screen that could not be loaded.
 * @param {unknown} error
 * @param {() => unknown} retry
 */
export function failure(error, retry) {
  return [
    h("h1", { tabindex: -1 }, "That could not be loaded"),
    h("p", { class: "notice bad" }, explain(error)),
    h("div", {}, h("button", { onclick: retry }, "Try again")),
  ];
}
