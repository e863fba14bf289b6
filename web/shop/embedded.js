// The shop inside a frame on the venue's own site, where embed.js is the other side. The frame is as tall as
// its page, so the site does all of the scrolling. It is told sizes and a public title, and nothing of the buyer.

import { h } from "../lib/dom.js";
import { isToShop } from "../lib/storage.js";

export const isEmbedded = window.parent !== window;

/** Kept clear around what is scrolled to, as many sites have a header that stays in place. */
const CLEARANCE = 96;
const root = document.documentElement;
/** What stands there while the page loads. */
const placeholder = document.querySelector("main > *");
/** @type {{ origin: string, screen: number, isInUse: boolean } | undefined} Known once it has answered. */
let host;
let toldHeight = 0;

/** @type {(kind: string, facts?: object) => void} */
const tell = (kind, facts) => host && parent.postMessage({ boxoffice: kind, ...facts }, host.origin);

function tellHeight() {
  // Until the next page is drawn the frame keeps its height, so that the site below does not jump twice.
  if (!host || placeholder?.isConnected) return;
  const height = Math.ceil(root.getBoundingClientRect().height);
  if (height !== toldHeight) tell("height", { height: (toldHeight = height) });
}

/** @type {(element: Element, following?: number) => void} With so many pixels of what follows it. */
function reveal(element, following) {
  if (!host || !element.isConnected) return;
  tellHeight();
  const box = (element.closest(".field") ?? element).getBoundingClientRect();
  following ??= Math.max(CLEARANCE, parseFloat(getComputedStyle(element).scrollMarginBottom));
  const top = box.top + scrollY - CLEARANCE;
  tell("reveal", { top, bottom: Math.min(box.bottom + scrollY + following, top + host.screen - CLEARANCE) });
}

const revealFocus = () => document.activeElement?.matches(":invalid") && reveal(document.activeElement);

/** @param {MessageEvent} event */
function hear({ source, origin, data }) {
  // The server's frame-ancestors has checked the parent's origin.
  if (source !== parent || origin !== (host?.origin ?? origin) || data?.boxoffice !== "view") return;
  const isFirst = !host;
  host = { origin, screen: data.screen, isInUse: data.isInUse };
  for (const name of ["screen", "above", "below"]) root.style.setProperty(`--host-${name}`, `${data[name]}px`);
  if (!isFirst) return;
  root.classList.add("fitted");
  if (location.pathname === "/") tell("title", { title: document.title });
  tellHeight();
  tell("reveal", { top: -CLEARANCE, bottom: host.screen / 2 });
}

function noteUse() {
  if (!host || host.isInUse) return;
  host.isInUse = true;
  tell("used");
}

/** The browser would scroll before the frame has grown, and would pull a visitor here who has only just arrived. */
function takeOverScrolling() {
  const { focus, scrollIntoView } = HTMLElement.prototype;
  /** @param {boolean | ScrollIntoViewOptions} [options] */
  HTMLElement.prototype.scrollIntoView = function (options) {
    if (!host) return scrollIntoView.call(this, options);
    reveal(this, typeof options === "object" && options.block === "nearest" ? undefined : host.screen);
  };
  /** @param {FocusOptions} [options] */
  HTMLElement.prototype.focus = function (options) {
    if (!host) return focus.call(this, options);
    if (!host.isInUse && !document.hasFocus()) return;
    focus.call(this, { ...options, preventScroll: true });
    if (!options?.preventScroll) queueMicrotask(() => reveal(this));
  };
}

/** @param {MouseEvent} event */
function openOtherPagesOutside({ target }) {
  const link = target instanceof Element && target.closest("a");
  if (link && !link.download && !isToShop(link)) link.target ||= "_blank";
}

if (isEmbedded) {
  root.classList.add("embedded");
  document.head.append(h("link", { rel: "stylesheet", href: "/assets/shop/embedded.css", onload: tellHeight }));
  new ResizeObserver(tellHeight).observe(root);
  // A frame that is out of sight is not drawn, and hears of no resizing.
  new MutationObserver(tellHeight).observe(document.body, { childList: true, subtree: true });
  addEventListener("message", hear);
  for (const type of ["click", "keydown", "input"]) addEventListener(type, noteUse, { capture: true });
  addEventListener("click", openOtherPagesOutside, { capture: true });
  // The browser goes to a field that it refuses by itself, and leaves no clearance.
  addEventListener("invalid", () => setTimeout(revealFocus), { capture: true });
  takeOverScrolling();
  parent.postMessage({ boxoffice: "hello" }, "*");
}
