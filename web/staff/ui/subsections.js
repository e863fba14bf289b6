import { h } from "../../lib/dom.js";

/** @typedef {import("../router.js").Route} Route */

/**
 * Gathers screens under one tab, which leads to the first. Each that has a `label` links to the others.
 * @param {string} tab
 * @param {(Route & { label?: string })[]} routes
 * @returns {Route[]}
 */
export function underTab(tab, routes) {
  /** @param {string} current */
  const links = (current) =>
    routes
      .filter(({ label }) => label)
      .map(({ path, label }) => h("a", { href: `#${path}`, "aria-current": path === current ? "page" : null }, label));
  return routes.map(({ label, screen, ...route }, index) => ({
    ...route,
    tab: index === 0 ? tab : undefined,
    under: routes[0].path,
    screen: async (visit) => [
      label && h("nav", { class: "subsections no-print", "aria-label": tab }, links(route.path)),
      ...(await screen(visit)),
    ],
  }));
}
