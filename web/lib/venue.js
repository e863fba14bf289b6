// The venue's name and logo, on every page. Its colour comes by /theme.css.

import { api } from "./api.js";
import { fill, h } from "./dom.js";

/** @typedef {import("./types.js").Profile} Profile */

/** @returns {Promise<Profile>} */
export const loadProfile = () => api("GET", "/v1/shop/profile");

/**
 * Puts them in the masthead.
 * @param {Pick<Profile, "name" | "logo">} profile
 * @param {string} unnamed What stands there until the venue has a name.
 */
export function showBrand({ name, logo }, unnamed) {
  const brand = /** @type {HTMLElement} */ (document.querySelector(".brand"));
  // Offline there is no logo to be had.
  const picture = logo && h("img", { src: logo.small_url, alt: "", onerror: () => picture?.remove() });
  fill(brand, picture, h("span", {}, name ?? unnamed));
}
