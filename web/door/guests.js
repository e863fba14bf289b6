// Finding a guest who has no ticket to show.

/** @import { Station } from "./station.js" */
/** @import { Guest, Target } from "./types.js" */

import { api, sleep } from "../lib/api.js";
import { field, fill, h } from "../lib/dom.js";
import { staffKey } from "../lib/staff-key.js";
import { admissionOf } from "./ledger.js";
import { codeIn, looksScanned } from "./list.js";
import { settings } from "./settings.js";

const MOST_SHOWN = 30;
const TYPING_MS = 250;

/**
 * @param {Station} station
 * @param {(target: Target) => void} scan
 */
export function guestSearch(station, scan) {
  const input = h("input", { type: "search", maxlength: 200, autocomplete: "off", spellcheck: "false", oninput: search });
  const results = h("ul", { class: "plain people", "aria-label": "Guests" });
  const summary = h("p", { class: "hint", role: "status" });
  /** @type {Guest[]} */
  let found = [];

  /** The device's list answers at once; the server adds tickets that were sold since. */
  async function search() {
    const q = input.value.trim();
    const overtaken = () => q !== input.value.trim();
    const list = await station.list;
    if (overtaken()) return;
    found = q.length < 2 ? [] : (list?.search(q) ?? []).slice(0, MOST_SHOWN + 1);
    await draw();
    await sleep(TYPING_MS);
    if (q.length < 2 || looksScanned(q) || overtaken() || !station.online) return;
    const options = { credential: staffKey(), query: { q, limit: MOST_SHOWN + 1 }, retry: false };
    const page = await api("GET", `/v1/shows/${station.showId}/guests`, options).catch(() => null);
    if (!page || overtaken()) return;
    found = [...new Map([...found, ...page.items].map((guest) => [guest.ticket_id, guest])).values()];
    await draw();
  }

  async function draw() {
    const drawing = found;
    const rows = await Promise.all(drawing.slice(0, MOST_SHOWN).map(row));
    if (drawing !== found) return;
    // Replacing a button under a finger would lose the tap.
    if (rows.map((item) => item.textContent).join("") !== results.textContent) fill(results, rows);
    const nobody = found.length === 0 && input.value.trim().length >= 2 && "Nobody has that name or reference.";
    fill(summary, found.length > MOST_SHOWN ? `These are the first ${MOST_SHOWN}. Type more to narrow them down.` : nobody);
  }

  /** @param {Guest} guest */
  async function row({ ticket_id, name, label, ticket_type, reference, valid }) {
    const inside = Boolean((await admissionOf(station.showId, ticket_id))?.inside);
    const entering = settings().direction === "in";
    const verb = entering ? "Admit" : "Scan out";
    const action = { "aria-label": `${verb} ${name ?? reference}, ${label}`, onclick: () => scan({ ticket_id }) };
    const badge = h("span", { class: `badge ${!valid ? "bad" : inside ? "good" : ""}` });
    fill(badge, !valid ? "Void" : inside ? "Inside" : "Not inside");
    return h("li", { class: "guest" },
      h("div", {},
        h("strong", {}, name ?? "No name"),
        h("p", { class: "small" }, label),
        h("p", { class: "hint" }, `${ticket_type} · ${reference}`)),
      valid && inside !== entering ? h("button", action, verb) : badge);
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    // A hand scanner types into whichever field has the focus.
    if (!looksScanned(input.value)) return;
    scan({ code: codeIn(input.value) });
    input.value = "";
    search();
  }

  const form = h("form", { role: "search", onsubmit }, field("Find a guest by name or reference", input));
  return { element: h("section", { class: "card guests" }, form, summary, results), draw };
}
