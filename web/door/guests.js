// Finding a guest who has no ticket to show.

/** @import { Station } from "./station.js" */
/** @import { Guest, Target } from "./types.js" */

import { api, sleep } from "../lib/api.js";
import { field, fill, h } from "../lib/dom.js";
import { staffKey } from "../lib/staff-key.js";
import { endsInCode } from "./codes.js";
import { noteRefused, whoIsInside } from "./ledger.js";
import { matching } from "./names.js";
import { settings } from "./settings.js";
import { balanceText } from "./words.js";

const DOUBLE_TAP_MS = 400;
const PAGE_SIZE = 30;
const TYPING_MS = 250;
/** Two letters, or one of a script in which that can be a whole name. */
const WORTH_FINDING = /..|\p{Other_Letter}/u;
const NOBODY = "Nobody has that name or reference.";
const NOBODY_OFFLINE = "Nobody on this device’s list has that name or reference. It lacks sales since it was read.";

const { compare } = new Intl.Collator(undefined, { numeric: true });

/** @type {(a: Guest, b: Guest) => number} */
const byName = (a, b) =>
  compare(a.name ?? "", b.name ?? "") || compare(a.reference, b.reference) || compare(a.label, b.label);

/**
 * @param {Station} station
 * @param {(target: Target) => Promise<void>} scan
 */
export function guestSearch(station, scan) {
  const input = h("input", { type: "search", maxlength: 200, autocomplete: "off", spellcheck: "false", oninput });
  const results = h("ul", { class: "plain people", "aria-label": "Guests" });
  const summary = h("p", { class: "hint", role: "status" });
  const more = h("button", { class: "wide", hidden: true, onclick: showMore }, "Show more");
  let mostShown = PAGE_SIZE;
  /** @type {string | null | undefined} Of the server's next page. Null after its last. */
  let cursor;
  /** @type {Guest[]} What the server found for the present query. It knows of sales since the list was read. */
  let fromServer = [];
  let askedAt = 0;
  /** @type {Set<string>} Tickets whose button was pressed, and is still there to be pressed again. */
  const pressed = new Set();
  let drawings = 0;

  function query() {
    const q = input.value.trim();
    return WORTH_FINDING.test(q) && !endsInCode(q) ? q : "";
  }

  async function oninput() {
    const q = query();
    [fromServer, cursor, mostShown] = [[], undefined, PAGE_SIZE];
    draw();
    await sleep(TYPING_MS);
    if (q && q === query()) await askServer(q);
  }

  async function showMore() {
    mostShown += PAGE_SIZE;
    await Promise.all([draw(), askServer(query())]);
  }

  /** @param {string} q */
  async function askServer(q) {
    if (!station.online || cursor === null) return;
    const options = { credential: staffKey(), query: { q, cursor, limit: PAGE_SIZE }, retry: false };
    const page = await api("GET", `/v1/shows/${station.showId}/guests`, options).catch(() => null);
    if (!page || q !== query()) return;
    [fromServer, cursor, askedAt] = [fromServer.concat(page.items), page.next_cursor, Date.now()];
    const refused = fromServer.filter((guest) => !guest.valid).map((guest) => guest.ticket_id);
    if (refused.length > 0) await noteRefused(station.showId, refused);
    await draw();
  }

  /** From the list and the scans as they now are, so that the rows follow every sync. */
  async function draw() {
    const [drawing, q, list] = [++drawings, query(), await station.list];
    const listed = q && list ? matching(list.tickets, q) : [];
    // Of two copies of a ticket, the newer knows whether its balance has been paid.
    const copies = list && list.readAt > askedAt ? [...fromServer, ...listed] : [...listed, ...fromServer];
    const distinct = [...new Map(copies.map((guest) => [guest.ticket_id, guest])).values()];
    const found = q && list ? await list.corrected(distinct) : distinct;
    const shown = found.sort(byName).slice(0, mostShown);
    // Without storage, the server still refuses a guest who is inside.
    const inside = await whoIsInside(station.showId, shown).catch(() => new Set());
    if (drawing !== drawings) return;
    const rows = shown.map((guest) => row(guest, inside.has(guest.ticket_id)));
    // Replacing a button under a finger would lose the tap.
    if (rows.map((item) => item.textContent).join("") !== results.textContent) fill(results, rows);
    more.hidden = found.length <= mostShown && !(cursor && station.online);
    if (!more.hidden) fill(summary, `These are the first ${shown.length}. Type more to narrow them down.`);
    else fill(summary, q !== "" && found.length === 0 && (station.online ? NOBODY : NOBODY_OFFLINE));
  }

  /**
   * @param {Guest} guest
   * @param {boolean} inside
   */
  function row(guest, inside) {
    const { ticket_id, name, label, ticket_type, reference, valid } = guest;
    const balance = balanceText(guest);
    const entering = settings().direction === "in";
    const verb = entering ? "Admit" : "Scan out";
    const action = { "aria-label": `${verb} ${name ?? reference}, ${label}`, onclick: () => press(ticket_id) };
    const badge = h("span", { class: `badge ${!valid ? "bad" : inside ? "good" : ""}` });
    fill(badge, !valid ? "Void" : inside ? "Inside" : "Not inside");
    return h("li", { class: "guest" },
      h("div", {},
        h("strong", {}, name ?? "No name"),
        h("p", { class: "small" }, label),
        h("p", { class: "hint" }, `${ticket_type} · ${reference}`),
        balance && h("p", { class: "badge warn" }, balance)),
      (entering ? valid && !inside : inside) ? h("button", action, verb) : badge);
  }

  /** @param {string} ticket_id */
  async function press(ticket_id) {
    if (pressed.has(ticket_id)) return;
    pressed.add(ticket_id);
    await Promise.all([scan({ ticket_id }), sleep(DOUBLE_TAP_MS)]);
    pressed.delete(ticket_id);
  }

  const form = h("div", { role: "search" }, field("Find a guest by name or reference", input));
  return { element: h("section", { class: "card guests" }, form, summary, results, more), draw };
}
