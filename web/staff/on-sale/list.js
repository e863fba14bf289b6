// A show's waiting list, in the order of the line.

import { h } from "../../lib/dom.js";
import { find, get, isAdmin, session } from "../session.js";
import { getShow, staffCanSell } from "../shows/data.js";
import { button } from "../ui/form.js";
import { empty, heading, hint, lines, link, stack } from "../ui/layout.js";
import { showName } from "../words.js";
import { askToAdd } from "./add.js";
import { getRoom, hasRoom } from "./data.js";
import { entryLine } from "./entry.js";
import { redraw } from "./redraw.js";
import { watch } from "./watch.js";
import { whyNoOffers } from "./words.js";

/** @typedef {import("./data.js").Entry} Entry */

const PAGE = 50;
const LARGEST_PAGE = 1000;
const HOW = "Places that come free are offered to the first in line whose wish they fit.";
const NO_MAIL = "This box office sends no email. When somebody has an offer, pass on their link yourself.";

/** @type {(id: string, wanted: number) => Promise<{ entries: Entry[], hasMore: boolean }>} From the front. */
async function readLine(id, wanted) {
  const entries = [];
  let cursor = null;
  do {
    const limit = Math.min(LARGEST_PAGE, wanted - entries.length);
    const page = await get(`/v1/shows/${id}/waiting-list`, { limit, cursor });
    entries.push(...page.items);
    cursor = page.next_cursor;
  } while (cursor && entries.length < wanted);
  return { entries, hasMore: Boolean(cursor) };
}

/** @type {import("../router.js").Screen} */
export async function waitingListScreen({ id, signal }) {
  let [show, wanted] = [await getShow(id), PAGE];
  const [heldBack, about, list] = [h("p", { class: "notice warn" }), hint(), stack()];
  /** An entry for any date may have its offer on another. */
  const dates = new Map();
  const showMore = () => {
    wanted += PAGE;
    return readNow();
  };
  const more = button("Show more", showMore);
  const onChange = () => readNow();

  const read = async () => {
    const [current, { entries, hasMore }] = await Promise.all([getShow(id), readLine(id, wanted)]);
    dates.set(id, (show = current));
    const offers = entries.filter((entry) => entry.offer_ends_at);
    const unknown = new Set(offers.map((entry) => entry.show_id).filter((other) => !dates.has(other)));
    await Promise.all([...unknown].map(async (other) => dates.set(other, await find(`/v1/shows/${other}`))));
    redraw(heldBack, whyNoOffers(show, hasRoom(show) ? await getRoom(show) : null));
    redraw(about, HOW, !show.waiting_list && " Buyers cannot join by themselves: only staff can add them.");
    const items = entries.map((entry) => entryLine(entry, show, dates.get(entry.show_id), onChange));
    redraw(list, items.length > 0 ? lines(items, { class: "lines card waiting" }) : empty("Nobody is on the list."));
    more.hidden = !hasMore;
  };
  await read();
  const { notice, readNow } = watch(read, show.time_zone, { everyMs: 3000, signal });

  const actions = [
    isAdmin() && link(`/shows/${id}/on-sale`, "On-sale settings", "button"),
    staffCanSell(show) && button("Add somebody", () => askToAdd(show, onChange), "primary"),
  ];
  return [
    heading("Waiting list", { back: [`/shows/${id}`, show.title], about: showName(show), actions }),
    notice,
    heldBack,
    !session.sendsMail && h("p", { class: "notice" }, NO_MAIL),
    about,
    list,
    more,
  ];
}
