// The screen that staff keep open at the door.

/** @import { Direction, Show, Target } from "./types.js" */

import { isProblem, sleep } from "../lib/api.js";
import { field, fill, h } from "../lib/dom.js";
import { count, dateTime, dotted, time } from "../lib/format.js";
import { camera } from "./camera.js";
import { conflictList } from "./conflicts.js";
import { guestSearch } from "./guests.js";
import { tally } from "./ledger.js";
import { codeIn, looksScanned } from "./list.js";
import { changeSettings, settings } from "./settings.js";
import { Station } from "./station.js";
import { panel, tell } from "./verdict.js";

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
  const verdict = h("div", { id: "verdict", role: "status", "aria-live": "assertive" });
  const status = h("p", { id: "status", class: "row small" });
  const fault = h("p", { class: "notice bad", role: "alert" });
  const directions = h("div", { class: "directions", role: "group", "aria-label": "Direction" });
  const guests = guestSearch(station, scan);
  const conflicts = conflictList(show);
  let scans = Promise.resolve();
  let chosen = settings().direction;

  /**
   * One at a time, so that verdicts come in the order of the guests.
   * @param {Target} target
   */
  function scan(target) {
    const { direction } = settings();
    scans = scans.then(async () => {
      fill(verdict, panel("idle", "Checking…", null));
      verdict.firstElementChild?.scrollIntoView({ block: "nearest" });
      try {
        fill(verdict, tell(await station.scan(target, direction), show));
        report();
      } catch (error) {
        fill(verdict, panel("check", "Cannot check", h("p", {}, explain(error))));
      }
    });
  }

  /** @param {unknown} error */
  function explain(error) {
    if (isProblem(error, 401, 403)) onRefusedKey();
    return error instanceof Error ? error.message : String(error);
  }

  async function drawStatus() {
    const [counts, list] = await Promise.all([tally(show.id), station.list]);
    const listed = list ? `list of ${time(list.readAt, show.time_zone)}` : "no list";
    const online = list && isSecureContext && navigator.serviceWorker?.controller ? "Online, ready for offline" : "Online";
    fill(status,
      h("span", { class: `badge ${station.online ? "good" : "warn"}` }, station.online ? online : `Offline, ${listed}`),
      h("span", {}, `${counts.inside.toLocaleString()}${list ? ` of ${list.validCount.toLocaleString()}` : ""} inside`),
      counts.queued > 0 && h("span", { class: "badge warn" }, `${count(counts.queued, "scan")} to sync`));
    await guests.draw();
    conflicts.draw(counts.conflicts);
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
    const hint = chosen === "in" ? "Scan a ticket to let its holder in." : "Scan a ticket as its holder leaves.";
    fill(verdict, panel("idle", chosen === "in" ? "Ready" : "Scanning out", h("p", {}, hint)));
    guests.draw();
  }

  /** Redraws the status once `work` is done, or says why it failed. */
  async function report(work = Promise.resolve()) {
    await work.then(drawStatus).catch((error) => fill(fault, explain(error)));
  }

  async function sync() {
    // Every scan by the camera app leaves a tab behind, and those must not all keep asking.
    if (document.hidden || signal.aborted) return;
    await report(station.sync().then(() => fill(fault)));
    report(station.refreshList());
  }

  async function keepSyncing() {
    await report();
    while (!signal.aborted) await sync().then(() => sleep(SYNC_MS));
  }

  addEventListener("online", sync, { signal });
  addEventListener("offline", sync, { signal });
  addEventListener("storage", () => settings().direction !== chosen && drawDirections(), { signal });
  document.addEventListener("visibilitychange", sync, { signal });
  navigator.serviceWorker?.addEventListener("controllerchange", drawStatus, { signal });
  drawDirections();
  keepSyncing();

  const scanText = (/** @type {string} */ text) => scan({ code: codeIn(text) });
  const element = h("div", { class: "station" },
    h("header", { class: "stack" },
      h("h1", {}, show.title),
      h("p", { class: "hint" }, dotted(dateTime(show.starts_at, show.time_zone), settings().door)),
      status,
      fault,
      !isSecureContext && h("p", { class: "notice warn small" }, INSECURE)),
    h("div", { class: "stack" }, directions, verdict),
    h("div", { class: "stack" }, camera(scanText), codeForm(scanText, signal), guests.element, conflicts.element));
  return { element, scanText };
}

/**
 * A hand scanner is a keyboard that types a code, then Enter or Tab.
 * @param {(text: string) => void} onScan
 * @param {AbortSignal} signal
 */
function codeForm(onScan, signal) {
  const input = h("input", { autocomplete: "off", autocapitalize: "characters", spellcheck: "false", enterkeyhint: "go" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (input.value.trim()) onScan(input.value);
    input.value = "";
  };
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab" && event.target === input && looksScanned(input.value)) onsubmit(event);
    const typed = /^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey;
    if (typed && !(event.target instanceof HTMLInputElement)) input.focus({ preventScroll: true });
  }, { signal });
  return h("form", { class: "entry", onsubmit }, field("Code or hand scanner", input), h("button", {}, "Check"));
}
