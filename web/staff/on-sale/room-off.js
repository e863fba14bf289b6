// Handing a sale over from its waiting room to its waiting list.

import { h } from "../../lib/dom.js";
import { call, isAdmin, isSeller } from "../session.js";
import { ask } from "../ui/dialog.js";
import { button, submit } from "../ui/form.js";
import { link, row } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { hasRoom } from "./data.js";
import { ROOM_FIRST } from "./words.js";

/** @typedef {import("../../lib/types.js").Show} Show */

const EFFECT = `The waiting list is then offered the places that suit it. Any others go on sale at once, to everybody
  who is in the room and to newcomers alike. You can turn the room on again in the on-sale settings.`;

/** @type {(show: Show, room: import("./data.js").Room | null, onChange: () => Promise<void>) => HTMLElement | null} */
export function listNotice(show, room, onChange) {
  if (!show.waiting_list || !hasRoom(show) || !room || room.state === "closed") return null;
  const isSoldOut = room.state === "sold_out";
  if (!isSoldOut && show.queue_per_minute !== 0) return null;
  const actions = [
    isAdmin() && button("Turn the room off", () => askToTurnOff(show, onChange), "small"),
    isSeller() && link(`/shows/${show.id}/waiting-list`, "Waiting list", "button small"),
  ];
  const state = isSoldOut ? "This show is sold out, and has" : "The room is paused, and this show has";
  const text = h("p", {}, `${state} a waiting list. ${ROOM_FIRST}`);
  return h("div", { class: "notice warn stack" }, text, actions.some(Boolean) && row(actions));
}

/** @type {(show: Show, onChange: () => Promise<void>) => void} */
function askToTurnOff({ id }, onChange) {
  ask("Turn the room off?", [h("p", {}, EFFECT)], submit("Turn it off", "danger"), async () => {
    await call("PATCH", `/v1/shows/${id}`, { body: { queue_per_minute: null }, ifMatch: "*", retry: true });
    await onChange();
    toast("The room is off.");
  });
}
