// The screen that staff keep open at the door.

/** @import { Message } from "./board.js" */
/** @import { Direction, Reader, Show, Target } from "./types.js" */

import { isProblem } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { keepFresh } from "../lib/fresh.js";
import { Board } from "./board.js";
import { camera } from "./camera.js";
import { codeIn } from "./codes.js";
import { conflictList } from "./conflicts.js";
import { guestSearch } from "./guests.js";
import { codeForm } from "./hand-scanner.js";
import { showHeading } from "./heading.js";
import { tally } from "./ledger.js";
import { reveal } from "./reveal.js";
import { changeSettings, settings } from "./settings.js";
import { Station } from "./station.js";
import { statusLine } from "./status.js";
import { verdictMessage } from "./verdict.js";
import { voidInsideList } from "./void-inside.js";
import { faultText } from "./words.js";

const SYNC_MS = 4000;
const INSECURE =
  "This page is not on https, so the browser withholds the camera and offline scanning. " +
  "Scans will work only while the box office can be reached.";

/**
 * @param {Show} show
 * @param {AbortSignal} signal Ends the screen's listeners and its syncing.
 * @param {() => void} onRefusedKey
 */
export function scanner(show, signal, onRefusedKey) {
  const station = new Station(show.id);
  const board = new Board();
  const status = h("p", { id: "status", class: "row small" });
  const fault = h("p", { class: "notice bad", role: "alert" });
  const directions = h("div", { class: "directions", role: "group", "aria-label": "Direction" });
  const guests = guestSearch(station, scan);
  const conflicts = conflictList(show);
  const voidInside = voidInsideList();
  /** @type {Reader} */
  const reader = { onScan: (text) => scan({ code: codeIn(text) }), onUnread: () => board.clear() };
  /** @type {Promise<unknown>} */
  let lastScan = Promise.resolve();
  let chosen = settings().direction;

  /**
   * One at a time, so that verdicts come in the order of the guests.
   * @param {Target} target
   */
  async function scan(target) {
    const { direction } = settings();
    const verdict = lastScan.then(() => decide(target, direction));
    lastScan = verdict;
    reveal(board.element);
    await board.tell(verdict);
    await report();
  }

  /**
   * @param {Target} target
   * @param {Direction} direction
   * @returns {Promise<Message>}
   */
  async function decide(target, direction) {
    try {
      return verdictMessage(await station.scan(target, direction), show);
    } catch (error) {
      return { tone: "check", headline: "Cannot check", lines: h("p", {}, explain(error)) };
    }
  }

  /** @param {unknown} error */
  function explain(error) {
    // An old screen's request must not sign out the key that has replaced its own.
    if (isProblem(error, 401, 403) && !signal.aborted) onRefusedKey();
    return faultText(error);
  }

  async function drawStatus() {
    const [counts, list] = await Promise.all([tally(show.id), station.list]);
    fill(status, statusLine(show, { online: station.online, list, ...counts }));
    conflicts.draw(counts.conflicts);
    if (list) await voidInside.draw(list);
    await guests.draw();
  }

  function drawDirections() {
    chosen = settings().direction;
    const button = (/** @type {Direction} */ direction) => {
      const onclick = () => {
        changeSettings({ direction });
        drawDirections();
      };
      return h("button", { "aria-pressed": direction === chosen, "data-key": direction, onclick }, `Scan ${direction}`);
    };
    fill(directions, button("in"), button("out"));
    board.idle();
    report();
  }

  /** Redraws the status once `work` is done, and says why if either failed. */
  async function report(work = Promise.resolve()) {
    await work.finally(drawStatus).catch((error) => fill(fault, explain(error)));
  }

  // Every scan by the camera app leaves a tab behind, and those that are out of sight do not ask.
  const syncNow = keepFresh(async () => {
    await report(station.sync().then(() => fill(fault)));
    report(station.refreshList());
  }, { everyMs: SYNC_MS, signal });

  function goOffline() {
    station.online = false;
    report();
  }

  addEventListener("offline", goOffline, { signal });
  // A hand scanner now types into another window, and its scans get no verdict here.
  addEventListener("blur", reader.onUnread, { signal });
  addEventListener("storage", () => settings().direction !== chosen && drawDirections(), { signal });
  navigator.serviceWorker?.addEventListener("controllerchange", () => report(), { signal });
  drawDirections();
  syncNow();

  const element = h("div", { class: "station" },
    h("header", { class: "stack" },
      showHeading(show, signal),
      status,
      fault,
      !isSecureContext && h("p", { class: "notice warn small" }, INSECURE),
      conflicts.element,
      voidInside.element),
    h("div", { class: "stack" }, directions, board.element),
    h("div", { class: "stack" }, camera(reader), codeForm(reader, signal), guests.element));
  return { element, scanText: reader.onScan };
}
