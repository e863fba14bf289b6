// The way back to a waiting room from the shop's other pages, which also tell of the turn.

import { serverNow } from "../../lib/clock.js";
import { fill, h } from "../../lib/dom.js";
import { dotted } from "../../lib/format.js";
import { say, sayEach } from "../../lib/messages.js";
import { CartClient } from "../cart.js";
import { Catalogue } from "../catalogue.js";
import { Countdown } from "../countdown.js";
import { setTitleNews } from "../frame.js";
import { addressOf, hasRoom, occasion, whyClosed } from "../offer.js";
import { enteredShows, savedEntry } from "../storage.js";
import { hasTurn } from "./passes.js";
import { Visit } from "./visit.js";
import { tell } from "./words.js";

const IN_LINE = ["entered", "drawing", "waiting", "turn"];

/** @param {string[]} [own] The shows whose rooms are on this page. */
export function queueStrips(own = []) {
  const element = h("div", { class: "queues no-print" });
  const noteTurns = () => setTitleNews(element.querySelector(".turn") ? sayEach("room-phase").turn : "");
  for (const id of enteredShows().filter((id) => !own.includes(id) && isUnspent(id))) {
    // The page can do without it.
    strip(id, noteTurns).then((it) => it && element.append(it), () => {}).then(noteTurns);
  }
  return element;
}

/** @param {string} showId Once a cart has had the pass, the basket's strip takes over. */
function isUnspent(showId) {
  const entry = savedEntry(showId).get();
  return entry && !entry.isUsed && !entry.isRefused && (!entry.turnEndsAt || hasTurn(entry));
}

/** @type {(showId: string, onChange: () => void) => Promise<HTMLElement | null>} */
async function strip(showId, onChange) {
  const catalogue = new Catalogue();
  await catalogue.read([{ show_id: showId }]);
  const show = () => catalogue.get(showId);
  const isQueued = () => hasRoom(show()) && !whyClosed(show());
  // Or every page would ask after it for ever.
  if (show().status === "cancelled" || (whyClosed(show()) && Date.parse(show().starts_at) < serverNow())) {
    savedEntry(showId).clear();
  }
  if (!isQueued()) return null;

  const refresh = () => catalogue.read([{ show_id: showId }], { again: true });
  const visit = new Visit({ catalogue, cart: new CartClient(), refresh }, showId, () => update());
  const countdown = new Countdown(() => update());
  const [text, about] = [h("strong"), h("span", { class: "muted" })];
  const link = h("a", { class: "button primary small", href: visit.entry?.page ?? addressOf(show()) });
  const element = h("aside", { class: "waiting row", "aria-label": dotted(say("room"), occasion(show())) });
  fill(element, h("p", {}, text, " ", countdown.element, about), link);
  let shown = "";
  const update = () => {
    const { entry } = visit;
    const phase = !entry || entry.isUsed ? "gone" : isQueued() ? visit.phase : "off";
    if (phase === shown) return;
    // How it has ended is news only to somebody who was still waiting on this page.
    element.hidden = phase === "gone" || (!shown && !IN_LINE.includes(phase));
    if (element.hidden || phase === "over" || phase === "off") visit.end();
    fill(text, phase === "off" ? (whyClosed(show()) ?? say("room.off")) : sayEach("room-phase")[phase]);
    fill(about, occasion(show()));
    fill(link, phase === "turn" ? say("choose-tickets") : IN_LINE.includes(phase) ? say("room.back") : say("room.see"));
    countdown.set(phase === "turn" ? entry?.turnEndsAt : null, show().time_zone);
    element.classList.toggle("turn", phase === "turn");
    if (shown && !element.hidden) tell(dotted(text.textContent, about.textContent), phase === "turn");
    shown = phase;
    onChange();
  };
  await visit.poll();
  return element;
}
