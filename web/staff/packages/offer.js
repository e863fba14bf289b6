// Starting a round of renewals.

import { newKey } from "../../lib/api.js";
import { DAY_MS, serverNow } from "../../lib/clock.js";
import { field, h } from "../../lib/dom.js";
import { count, dotted } from "../../lib/format.js";
import { newDeadline } from "../orders/deadline.js";
import { Refusal } from "../refusals.js";
import { call, session } from "../session.js";
import { allShows } from "../shows/data.js";
import { ask } from "../ui/dialog.js";
import { done, invalid, submit } from "../ui/form.js";
import { select } from "../ui/layout.js";
import { when } from "../words.js";
import { toInstant, toWallClock } from "../zones.js";
import { allPackages, datesAmong, datesInShort } from "./data.js";
import { hasPassed } from "./state.js";

/** @typedef {import("../../lib/types.js").Show} Show */

const USUAL_DAYS = 28;

/** @param {Show} first */
function usualDeadline(first) {
  const day = toWallClock(serverNow() + USUAL_DAYS * DAY_MS, first.time_zone).slice(0, 10);
  return Math.min(Date.parse(toInstant(`${day}T23:59`, first.time_zone)), Date.parse(first.starts_at));
}

/** @param {boolean} isAgain */
function whatHappens(isAgain) {
  const points = [
    isAgain && "Only subscribers who have had no offer get one. Nobody gets a second, even for a seat that they lack.",
    "Each subscriber gets an unpaid order for the same seats on every date here, at this package's prices.",
    session.sendsMail
      ? "They are emailed a link to pay or decline. You give the link to those with no email address."
      : "This server sends no email, so you give each of them their link to pay or decline.",
    "A seat that no longer exists, or is taken on any date, is left out. You will see whose.",
    "Offers can only be taken back one order at a time.",
  ];
  return h("ul", { class: "points" }, points.map((point) => point && h("li", {}, point)));
}

/**
 * @param {import("../../lib/types.js").Package} pack
 * @param {Show} first Its earliest date.
 * @param {import("../../lib/types.js").Renewal} [earlier] One of the round that is to be repeated.
 */
export async function askToOffer(pack, first, earlier) {
  const [packages, shows] = await Promise.all([allPackages(), allShows()]);
  const others = packages.filter(({ id }) => id !== pack.id);
  if (others.length === 0) throw new Refusal("There is no other package whose subscribers could renew.");
  const from = select([["", "Choose a package"]], { name: "from_package_id", required: true });
  for (const other of others) {
    const label = dotted(other.title, datesInShort(datesAmong(other, shows)));
    from.append(h("option", { value: other.id, selected: other.id === earlier?.from_package_id }, label));
  }
  const suggested = earlier && !hasPassed(earlier.expires_at) ? earlier.expires_at : usualDeadline(first);
  const deadline = newDeadline(suggested, first.time_zone, `Keep the seats until (${first.time_zone} time)`);
  const content = [field("Last season's package", from), deadline.element, whatHappens(Boolean(earlier))];
  // Not `postOnce`: offering leaves the package's version alone, so a second round would get the first one's key.
  const key = newKey();
  ask(earlier ? "Offer again" : "Offer renewals", content, submit("Make the offers"), async () => {
    const body = { from_package_id: from.value, expires_at: deadline.get() };
    if (Date.parse(body.expires_at) > Date.parse(first.starts_at))
      throw invalid("expires_at", `must be no later than the first date, ${when(first)}`);
    const { subscribers } = await call("POST", `/v1/packages/${pack.id}/renewals`, { key, body });
    await done(
      subscribers > 0
        ? `Making offers to ${count(subscribers, "subscriber")}.`
        : "No offers were made: that package has no paid subscriber who is without one.",
    );
  });
}
