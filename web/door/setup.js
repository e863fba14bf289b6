// The screens before scanning: signing in, and choosing a show.

/** @import { Show } from "./types.js" */

import { listAll } from "../lib/api.js";
import { field, fill, h } from "../lib/dom.js";
import { dateTime } from "../lib/format.js";
import { adoptStaffKey } from "../lib/staff-key.js";
import { looksScanned } from "./codes.js";
import { changeSettings, settings } from "./settings.js";
import { faultText } from "./words.js";

const HOUR_MS = 3600 * 1000;

/**
 * Keeps the key if the server knows it, and otherwise says why not.
 * @param {string} key
 */
export function signIn(key) {
  return adoptStaffKey(key, { retry: false }).then(() => null, faultText);
}

/**
 * @param {() => void} onDone
 * @param {string | null} message
 */
function keyForm(onDone, message) {
  const input = h("input", { type: "password", required: true, autocomplete: "current-password" });
  const fault = h("p", { class: "notice bad", role: "alert" }, message);
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const refusal = await signIn(input.value.trim());
    if (refusal) fill(fault, refusal);
    else onDone();
  };
  return h("form", { class: "card stack", onsubmit },
    field("Staff key", input, "A door key is enough. An admin makes one in the staff console."),
    fault,
    h("button", { class: "primary wide" }, "Sign in"));
}

/**
 * @param {() => void} onDone
 * @param {string | null} message
 */
export function signInScreen(onDone, message) {
  return h("div", { class: "setup stack" }, h("h1", {}, "Sign in to scan tickets"), keyForm(onDone, message));
}

/**
 * The key stays signed in, as the console may be using it in another tab.
 * @param {() => void} onDone
 * @param {string | null} message
 */
export function viewerScreen(onDone, message) {
  return h("div", { class: "setup stack" },
    h("h1", {}, "This key cannot scan tickets"),
    h("p", { class: "notice bad", role: "alert" },
      "It is a viewer’s key, which only reads. Nothing has been scanned. Sign in with a door key or a seller’s."),
    keyForm(onDone, message),
    h("p", {}, h("a", { href: "/staff" }, "Go to the staff console")));
}

/**
 * For whoever opens a ticket's link without a key: most often, its buyer.
 * @param {() => void} onDone
 */
export function buyerScreen(onDone) {
  return h("div", { class: "setup stack" },
    h("h1", {}, "Keep this code for the door"),
    h("p", {}, "You have opened the QR code of a ticket. Nothing has happened to it: only our staff can check it in."),
    h("p", {},
      "When you arrive, show the QR code on your phone or on paper. ",
      "Until then keep it to yourself, as it lets in whoever shows it first."),
    h("p", {}, h("a", { href: "/" }, "See what’s on")),
    h("details", {}, h("summary", {}, "I work at the door"), keyForm(onDone, null)));
}

/** Remembers the shows, to choose from offline and to name a ticket's right one. */
async function refreshShows() {
  const query = { from: new Date(Date.now() - 14 * 24 * HOUR_MS).toISOString() };
  const listed = await listAll("/v1/shows", { query, retry: false });
  const shows = listed
    .filter(({ status }) => status !== "cancelled")
    .map(({ id, title, starts_at, time_zone }) => ({ id, title, starts_at, time_zone }));
  changeSettings({ shows });
}

/** @param {() => void} onDone */
export function showsScreen(onDone) {
  let name = settings().door;
  const door = h("input", { value: name, maxlength: 100, placeholder: "Main entrance", onchange: takeName });
  const choices = h("div", { class: "stack" }, h("p", { class: "muted" }, "Loading…"));

  /** A hand scanner types here too, and other doors would see the ticket's code. */
  function takeName() {
    if (!looksScanned(door.value)) name = door.value.trim();
    return (door.value = name);
  }

  /** @param {Show[]} shows */
  const list = (shows) => h("ul", { class: "plain stack", style: { "--gap": "0.5rem" } }, shows.map((show) => {
    const onclick = () => {
      changeSettings({ show, door: takeName(), direction: "in" });
      onDone();
    };
    const when = h("span", { class: "muted" }, dateTime(show.starts_at, show.time_zone));
    return h("li", {}, h("button", { class: "choice", "data-key": show.id, onclick }, show.title, " ", when));
  }));

  /** @param {string} [fault] */
  const draw = (fault) => {
    const { shows } = settings();
    const earlier = shows.filter((show) => Date.parse(show.starts_at) < Date.now() - 12 * HOUR_MS);
    const coming = shows.slice(earlier.length);
    fill(choices,
      fault && h("p", { class: "notice warn" }, fault),
      coming.length > 0 ? list(coming) : !fault && h("p", { class: "empty" }, "No shows are coming up."),
      earlier.length > 0 && h("details", {}, h("summary", {}, "Earlier shows"), list(earlier.reverse())));
  };
  if (settings().shows.length > 0) draw();
  refreshShows().then(() => draw(), (error) => draw(faultText(error)));

  return h("div", { class: "setup stack" },
    h("h1", {}, "Which show?"),
    field("Name of this door", door, "Optional. Other doors see it when a ticket turns up twice."),
    choices);
}
