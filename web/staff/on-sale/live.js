// Following an on-sale as it runs.

import { h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { get, isAdmin } from "../session.js";
import { getShow } from "../shows/data.js";
import { card, heading, hint, link, stack, twoLines } from "../ui/layout.js";
import { showName } from "../words.js";
import { chart, historyTable, keyFigures, PEOPLE, PLACES } from "./chart.js";
import { getRoom, hasRoom } from "./data.js";
import { rateControl } from "./rate.js";
import { redraw } from "./redraw.js";
import { listNotice } from "./room-off.js";
import { watch } from "./watch.js";
import { NO_DRAW, outlook, roomState } from "./words.js";

/** @typedef {import("./data.js").Sample} Sample */

/** Samples stop once a room is quiet. A line drawn on to the present would squeeze the sale into a corner. */
const STILL_RUNNING_MS = 120_000;

/** @param {string} id */
async function read(id) {
  /** @type {[import("../../lib/types.js").Show, { now: Sample, samples: Sample[] }]} */
  const [show, { now, samples }] = await Promise.all([getShow(id), get(`/v1/shows/${id}/queue/report`)]);
  const isRunning = samples.some(({ at }) => Date.parse(now.at) - Date.parse(at) < STILL_RUNNING_MS);
  return { show, now, samples: isRunning ? [...samples, now] : samples, room: await getRoom(show) };
}

/** @type {import("../router.js").Screen} */
export async function liveScreen({ id, signal }) {
  const first = await read(id);
  const { title, time_zone: zone } = first.show;
  const state = h("span", { role: "status" });
  const [about, noDraw, people, places, draw] = [h("p"), hint(), stack(), stack(), stack()];
  const [history, list] = [stack(), stack()];
  const summary = h("summary", {}, "The figures over time");
  const details = h("details", { ontoggle: () => drawHistory() }, summary, history);
  let latest = first;
  const drawHistory = () => redraw(history, historyTable(latest.samples, zone));

  /** @param {typeof first} news */
  const update = (news) => {
    const { show, room, now, samples } = (latest = news);
    const [label, tone, text] = roomState(show, room);
    redraw(state, h("span", { class: `badge ${tone}` }, label));
    redraw(about, `${text} ${outlook(show, now)}`);
    redraw(noDraw, hasRoom(show) && !show.sales_start && NO_DRAW);
    redraw(list, listNotice(show, room, readNow));
    list.hidden = !list.hasChildNodes();
    const hasHistory = samples.length > 1;
    const later = hint("The chart begins once somebody has entered the room.");
    redraw(people, keyFigures(PEOPLE, now), hasHistory ? chart(PEOPLE, samples, zone) : later);
    redraw(places, keyFigures(PLACES, now), hasHistory && chart(PLACES, samples, zone));
    details.hidden = !hasHistory;
    // Whoever has gone into the table is reading it.
    if (details.open && !history.contains(document.activeElement)) drawHistory();
    redraw(draw, room && drawCard(room));
    control?.update(show);
  };
  const { notice, readNow } = watch(() => read(id).then(update), zone, { everyMs: 2000, signal });
  const control = isAdmin() ? rateControl(first.show, readNow) : null;
  update(first);

  const actions = isAdmin() && link(`/shows/${id}/on-sale`, "On-sale settings", "button");
  const top = h("div", { class: "row" }, h("h2", {}, "Waiting room"), state);
  return [
    heading("Live view", { back: [`/shows/${id}`, title], about: showName(first.show), actions }),
    notice,
    h("section", { class: "card stack" }, top, about, noDraw, control?.element, list),
    h(
      "div",
      { class: "on-sale-charts" },
      card("People", people, hint("Admitted counts everybody who has been let in so far.")),
      card("Places", places, hint("Holding is in baskets and unpaid orders, and may come back.")),
    ),
    details,
    draw,
  ];
}

/** @param {import("./data.js").Room} room */
function drawCard({ seed_hash: hash, seed, drawn = 0 }) {
  const proof = `${count(drawn, "entry was", "entries were")} in the draw. With the seed, anybody can check its order.`;
  const secret = "The seed that decides the order is secret until the draw. Its hash is public, and fixes it.";
  return card(
    "The draw",
    hint(!seed ? secret : drawn > 0 ? proof : "Nobody was waiting when sales opened, so the order is that of arrival."),
    twoLines("The seed's hash (SHA-256)", h("code", {}, hash)),
    seed && twoLines("The seed", h("code", {}, seed)),
  );
}
