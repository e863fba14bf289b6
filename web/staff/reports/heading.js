import { h } from "../../lib/dom.js";
import { heading } from "../ui/layout.js";

const REPORTS = {
  "/takings": "By method",
  "/takings/day": "End of day",
  "/takings/tax": "Tax",
  "/takings/ledger": "Ledger",
};

/**
 * A report's heading, under links to the others.
 * @param {keyof typeof REPORTS} current
 * @param {Parameters<typeof heading>} parts
 */
export function reportHeading(current, ...parts) {
  const links = Object.entries(REPORTS).map(([path, label]) =>
    h("a", { href: `#${path}`, "aria-current": path === current ? "page" : null }, label),
  );
  return [h("nav", { class: "subsections no-print", "aria-label": "Reports" }, links), heading(...parts)];
}
