// The venue's profile, as this page last read it.

import { loadProfile } from "../lib/venue.js";

/** @typedef {import("../lib/types.js").Profile} Profile */

/** @type {Partial<Profile>} Empty until it has been read. */
export let profile = {};

const changes = new EventTarget();

/** @param {() => void} listener */
export const onProfileChange = (listener) => changes.addEventListener("change", listener);

/** @param {Partial<Profile>} next */
export function setProfile(next) {
  if (next.etag === profile.etag) return;
  profile = next;
  changes.dispatchEvent(new Event("change"));
}

export const readProfile = async () => setProfile(await loadProfile());
