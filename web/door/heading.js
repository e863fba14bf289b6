// The venue's name and the show's title and date, which the box office may change while the door is open.

/** @import { Show } from "./types.js" */

import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { dateTime, dotted } from "../lib/format.js";
import { keepFresh } from "../lib/fresh.js";
import { staffKey } from "../lib/staff-key.js";
import { loadProfile, showBrand } from "../lib/venue.js";
import { changeSettings, settings } from "./settings.js";

const FRESH_MS = 60_000;

/** Draws the masthead from what the device remembers, so that it needs no network, and then reads it again. */
export function showVenue() {
  const draw = () => {
    showBrand(settings().venue, "");
    document.querySelector(".brand")?.append(h("strong", {}, "Door"));
  };
  draw();
  loadProfile().then(({ name, logo }) => {
    changeSettings({ venue: { name, logo } });
    draw();
  }, () => {});
}

/**
 * @param {Show} show Is kept up to date, as is the stored one.
 * @param {AbortSignal} signal
 */
export function showHeading(show, signal) {
  const [heading, when] = [h("h1"), h("p", { class: "hint" })];

  function draw() {
    fill(heading, show.title);
    fill(when, dotted(dateTime(show.starts_at, show.time_zone), settings().door));
  }

  const readNow = keepFresh(async () => {
    const options = { credential: staffKey(), retry: false };
    const { title, starts_at, time_zone } = await api("GET", `/v1/shows/${show.id}`, options);
    Object.assign(show, { title, starts_at, time_zone });
    if (settings().show?.id === show.id) changeSettings({ show });
    draw();
  }, { everyMs: FRESH_MS, signal });

  draw();
  readNow();
  return [heading, when];
}
