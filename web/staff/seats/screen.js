// Blocking seats on the map.

import { field, fill, h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { groupBy } from "../../lib/group.js";
import { get, getAll, isAdmin, isSeller, post } from "../session.js";
import { getShow } from "../shows/data.js";
import { categoriesOf } from "../shows/prices.js";
import { button, form, submit } from "../ui/form.js";
import { card, columns, heading, hint, lines, link, row, stack, twoLines } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { when } from "../words.js";
import { editSeat } from "./edit.js";
import { someSeats } from "./findings.js";
import { liveMap } from "./map.js";

/** @typedef {import("../../lib/types.js").PlanSeat} PlanSeat */

/** @type {import("../router.js").Screen} */
export async function seatsScreen({ id, signal }) {
  const path = `/v1/shows/${id}`;
  const [show, plan] = await Promise.all([getShow(id), get(`${path}/plan`)]);
  /** @type {Map<number, PlanSeat>} */
  const chosen = new Map();
  const [counts, selection, blocks] = [h("span"), stack(), stack()];
  const note = h("input", { name: "note", maxlength: 1000, autocomplete: "off" });

  const { map, element } = liveMap(show, plan, signal, {
    pickable: isSeller() ? "ahsb" : "",
    many: isAdmin(),
    onPick: (seats) => {
      const dropping = seats.every((seat) => chosen.has(seat.id));
      const kept = isAdmin() ? [...chosen.values()] : [];
      choose(dropping ? kept.filter((seat) => !seats.some(({ id }) => id === seat.id)) : [...kept, ...seats]);
    },
    onChange: ({ available, held, sold, blocked }) => {
      const parts = Object.entries({ available, held, sold, blocked });
      fill(counts, parts.map(([state, number]) => `${number.toLocaleString()} ${state}`).join(" · "));
    },
  });

  /** @param {PlanSeat[]} seats */
  function choose(seats) {
    chosen.clear();
    for (const seat of seats) chosen.set(seat.id, seat);
    map?.setSelected(chosen.keys());
    const advice = isAdmin() ? "Pick seats on the map, or a whole row by its label." : "Pick a seat to read its note.";
    if (chosen.size === 0) return fill(selection, hint(advice));
    const noted = hint();
    const [only] = chosen.size === 1 ? seats : [];
    if (only)
      get(`${path}/seats/${only.id}`).then(
        (seat) => fill(noted, seat.note && `Note: ${seat.note}`),
        () => {},
      );
    const tools = row(
      only &&
        button(
          "Edit this seat",
          async () => editSeat(path, await get(`${path}/seats/${only.id}`), categoriesOf(plan)),
          "small",
        ),
      button("Clear", () => choose([]), "small quiet"),
    );
    fill(
      selection,
      twoLines(h("strong", {}, count(chosen.size, "seat")), someSeats([...chosen.values()])),
      only && noted,
      isAdmin() && [tools, blocker],
    );
  }

  /** @param {string} pressed */
  const setBlocked = async (pressed) => {
    const blocked = pressed !== "unblock";
    // Unblocking clears the note, which gave the reason for the block.
    const body = { seat_ids: [...chosen.keys()], blocked, note: blocked ? note.value.trim() || null : "" };
    const result = await post(`${path}/blocks`, body);
    const refused = result.unavailable.flatMap(
      (/** @type {{ seat_id: number }} */ seat) => chosen.get(seat.seat_id) ?? [],
    );
    const news = `${blocked ? "Blocked" : "Unblocked"} ${count(result.seat_ids.length, "seat")}.`;
    choose(refused);
    await listBlocks();
    toast(
      refused.length ? `${news} These are held or sold: ${someSeats(refused)}.` : news,
      refused.length ? "warn" : "good",
    );
  };
  const blocker = form(
    setBlocked,
    [field("Note", note, "Why they are kept back. Only staff see it.")],
    [submit("Block"), submit("Unblock", "", "unblock")],
  );

  async function listBlocks() {
    const groups = groupBy(await getAll(`${path}/seats`, { status: "blocked" }), (seat) => seat.note);
    const items = [...groups].map(([reason, seats]) => {
      const pick = () => {
        choose(seats);
        map?.reveal(seats.map((seat) => seat.id));
      };
      const title = reason || "No note";
      return [
        twoLines(`${title} · ${count(seats.length, "seat")}`, someSeats(seats)),
        button("Select", pick, "small", title),
      ];
    });
    fill(blocks, items.length ? lines(items) : hint("None. The counter can sell a blocked seat; the shop cannot."));
  }

  choose([]);
  // All that stands beside the map is about notes, which a viewer is not given.
  if (isSeller()) await listBlocks();
  const hall = isSeller() ? columns(element, [card("Selected", selection), card("Blocked seats", blocks)]) : element;
  const actions = isAdmin() && link(`/shows/${id}/plan`, "Change the plan", "button");
  return [
    heading("Seats", { back: [`/shows/${id}`, `${show.title} · ${when(show)}`], about: counts, actions }),
    map ? hall : hint("This show has only standing places."),
  ];
}
