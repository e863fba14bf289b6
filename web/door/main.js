// Chooses the screen, and acts on `/door#<code>` and `/door#key=<key>`.

import { byId, fill, h } from "../lib/dom.js";
import { forgetStaffKey, keyInLink, onKeyChanged, staffKey, staffRole } from "../lib/staff-key.js";
import { showVenue } from "./heading.js";
import { TicketList } from "./list.js";
import { scanner } from "./scanner.js";
import { changeSettings, settings } from "./settings.js";
import { buyerScreen, showsScreen, signIn, signInScreen, viewerScreen } from "./setup.js";
import { mayLeaveUnsentScans } from "./unsent.js";

let screen = new AbortController();
/** @type {((text: string) => void) | null} */
let scanText = null;
/** A code that came by link, until there is a key and a show to scan it for. */
let waitingCode = "";
let drawnFor = "";

function situation() {
  return `${staffKey()} ${settings().show?.id}`;
}

/** @param {string | null} [message] */
function draw(message = null) {
  screen.abort();
  screen = new AbortController();
  scanText = null;
  drawnFor = situation();
  const { show } = settings();
  const [main, actions] = [byId("main"), byId("actions")];
  const action = (/** @type {string} */ label, /** @type {() => void} */ onclick) =>
    h("button", { class: "quiet small", onclick }, label);

  if (!staffKey()) {
    // It fails only where nothing could be stored.
    TicketList.forgetAll().catch(() => {});
    fill(actions);
    return fill(main, waitingCode && !message ? buyerScreen(draw) : signInScreen(draw, message));
  }
  if (staffRole() === "viewer") {
    fill(actions, action("Sign out", signOut));
    return fill(main, viewerScreen(draw, message));
  }
  navigator.serviceWorker?.register("/door-worker.js", { scope: "/door" }).catch(() => {});
  fill(actions, show && action("Change show", leaveShow), action("Sign out", signOut));
  if (!show) return fill(main, showsScreen(draw));

  const scanning = scanner(show, screen.signal, refuseKey);
  fill(main, scanning.element);
  scanText = scanning.scanText;
  if (waitingCode) scanText(waitingCode);
  waitingCode = "";
}

function followOtherTabs() {
  if (situation() !== drawnFor) draw();
}

function leaveShow() {
  changeSettings({ show: null });
  draw();
}

function refuseKey() {
  forgetStaffKey();
  draw("This key no longer works. Scans that are not yet synced stay on this device until you sign in again.");
}

async function signOut() {
  if (!(await mayLeaveUnsentScans())) return;
  forgetStaffKey();
  leaveShow();
}

async function followLink() {
  const fragment = location.hash.slice(1);
  const key = keyInLink(location.hash);
  // A reload must not scan the ticket again, and a key must not stay in the address bar.
  history.replaceState(history.state, "", location.pathname);
  if (key) return draw(await signIn(key));
  if (scanText && fragment) return scanText(fragment);
  waitingCode = fragment;
  draw();
}

addEventListener("hashchange", followLink);
addEventListener("storage", followOtherTabs);
onKeyChanged(followOtherTabs);
showVenue();
followLink();
