// Scrolling puts other buttons under a finger that may be about to tap again.

const UNTOUCHABLE_MS = 1200;

let timer = 0;

/**
 * Scrolls the element into view. If that moves the page, it takes no taps for a moment.
 * @param {Element} element
 */
export function reveal(element) {
  const before = scrollY;
  element.scrollIntoView({ block: "nearest" });
  if (scrollY === before) return;
  document.body.classList.add("moved");
  clearTimeout(timer);
  timer = setTimeout(() => document.body.classList.remove("moved"), UNTOUCHABLE_MS);
}
