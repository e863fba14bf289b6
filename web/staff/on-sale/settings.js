// The rules of a show's on-sale, which most shows never need.

import { serverNow } from "../../lib/clock.js";
import { h } from "../../lib/dom.js";
import { go } from "../router.js";
import { session } from "../session.js";
import { getSales, getShow } from "../shows/data.js";
import { editForm, patchTo } from "../ui/edit.js";
import { checkField, numberField, timeField } from "../ui/fields.js";
import { invalid } from "../ui/form.js";
import { card, grid, heading, hint, link, narrow } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { showName } from "../words.js";
import { toInstant } from "../zones.js";
import { getRoom, hasRoom } from "./data.js";
import { limitField, roomField, suggestion } from "./fields.js";
import { redraw } from "./redraw.js";
import { DRAWN_ALREADY, NO_DRAW } from "./words.js";

/** @typedef {import("../../lib/types.js").Show} Show */

const ROOM = `All who come before sales open are drawn in a random order, and later ones line up behind them.
  The counter never waits.`;
const TOO_LATE = "Sales have already opened, so there is no draw: it is first come, first served.";
const ADDRESSES = `An address here is an internet connection, which a household or an office shares. Limits by address
  work only while the server's rate limit is on. The server then has a cap of its own on unpaid places, at four times
  its --rate-limit.`;
const NO_MAIL = `This box office sends no email, so buyers cannot join by themselves, and nobody is told of an offer.
  Staff can still add people, and pass on their links.`;

/** @type {import("../router.js").Screen} */
export async function settingsScreen({ id }) {
  const [show, sales] = await Promise.all([getShow(id), getSales(id)]);
  // Asking after a room with no opening time would itself set off its draw.
  const isDrawn = Boolean((show.sales_start || !hasRoom(show)) && (await getRoom(show))?.seed);
  const parts = [roomPart(show, isDrawn), limitsPart(sales.capacity), listPart()];
  const update = () => parts.forEach((part) => part.update());
  const editor = editForm({
    resource: show,
    fields: parts.flatMap((part) => part.fields),
    content: parts.map((part) => part.element),
    save: (changes, seen) => {
      // A merge changes fields without any typing.
      update();
      const { max_unpaid_per_address: unpaid, max_seats_per_cart: perOrder } = { ...seen, ...changes };
      if (unpaid !== null && unpaid < perOrder)
        throw invalid("max_unpaid_per_address", `must be at least ${perOrder}, the most tickets per order`);
      return patchTo(`/v1/shows/${id}`)(changes, seen);
    },
    onSaved: (news) => {
      go(`/shows/${id}`);
      toast(news);
    },
    cancel: link(`/shows/${id}`, "Go back", "button quiet"),
  });
  for (const type of ["input", "change"]) editor.addEventListener(type, update);
  update();
  return [heading("On-sale settings", { back: [`/shows/${id}`, show.title], about: showName(show) }), narrow(editor)];
}

const warning = () => h("p", { class: "notice warn", role: "status" });

/**
 * @param {Show} show
 * @param {boolean} isDrawn
 */
function roomPart(show, isDrawn) {
  const room = roomField();
  const opens = timeField("sales_start", "Online sales open", { hint: `The time of the draw, in ${show.time_zone}.` });
  const turnHint = "To start choosing, once let in.";
  const turn = numberField("queue_turn_seconds", "Minutes for a turn", { min: 0.01, max: 60, hint: turnHint }, 60);
  const entries = numberField("queue_entries_per_address", "Entries per address", {
    min: 1,
    max: 1_000_000,
    step: 1,
    hint: "How many may wait from one connection.",
  });
  const noDraw = warning();
  const whyNoDraw = () => {
    if (!opens.get()) return NO_DRAW;
    const isAhead = Date.parse(toInstant(opens.get(), show.time_zone)) > serverNow();
    return isDrawn ? isAhead && DRAWN_ALREADY : !isAhead && TOO_LATE;
  };
  const details = grid(opens.element, turn.element, entries.element);
  return {
    fields: [room, opens, turn, entries],
    element: card("Waiting room", hint(ROOM), room.element, details, noDraw),
    update: () => redraw(noDraw, room.get() !== null && whyNoDraw()),
  };
}

/** @param {number} places */
function limitsPart(places) {
  const perOrder = numberField("max_seats_per_cart", "Most tickets per order", { min: 1, max: 1000, step: 1 });
  const perBuyer = limitField(
    "max_seats_per_buyer",
    "Most tickets per buyer",
    "In all the orders of one email address. The counter can sell more.",
  );
  const unpaid = limitField(
    "max_unpaid_per_address",
    "Places one address may hold unpaid",
    "Stops one script from filling baskets with the whole hall.",
  );
  const singles = checkField("no_single_seats", "Do not let buyers leave a single seat on its own");
  const suggested = suggestion(unpaid, perOrder, places);
  const content = [grid(perOrder.element, perBuyer.element), unpaid.element, suggested.element, hint(ADDRESSES)];
  return {
    fields: [perOrder, perBuyer, unpaid, singles],
    element: card("Limits", ...content, singles.element),
    update: suggested.update,
  };
}

function listPart() {
  const isOpen = checkField("waiting_list", "Let buyers join a waiting list");
  const offerHint = "The places are kept this long, then go to the next in line. At most 168, which is a week.";
  const hours = numberField("offer_seconds", "Hours to take an offer", { min: 0, max: 168, hint: offerHint }, 3600);
  // A length that hours cannot show exactly, such as ten minutes, must not count as edited.
  hours.adapt = (seconds) => 36 * Math.round(seconds / 36);
  const noMail = warning();
  const about = hint("Places that come free are offered to the list first. Staff can always add somebody to it.");
  return {
    fields: [isOpen, hours],
    element: card("Waiting list", about, isOpen.element, noMail, hours.element),
    update: () => redraw(noMail, isOpen.get() && !session.sendsMail && NO_MAIL),
  };
}
