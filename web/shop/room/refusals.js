// Why the waiting room stands in the way of a hold.

import { isProblem } from "../../lib/api.js";
import { say } from "../../lib/messages.js";

/** @param {unknown} error Null unless it is the waiting room's. */
export function roomRefusal(error) {
  if (isProblem(error, "queue_pass_required")) return say("room-refusal.no-pass");
  if (isProblem(error, "queue_turn_not_reached")) return say("room-refusal.not-yet");
  return isProblem(error, "queue_turn_over") ? say("room-refusal.over") : null;
}
