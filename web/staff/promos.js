import { serverNow } from "../lib/clock.js";
import { field, fill, h } from "../lib/dom.js";
import { count, dateTime, dotted, money } from "../lib/format.js";
import { call, post } from "./session.js";
import { allShows, houseZone, showSelect } from "./shows/data.js";
import { ask } from "./ui/dialog.js";
import { readMoney, timeField } from "./ui/fields.js";
import { button, done, form, invalid, submit } from "./ui/form.js";
import { card, columns, heading, hint, select, stack, twoLines } from "./ui/layout.js";
import { pagedList } from "./ui/paged.js";
import { showName } from "./words.js";
import { toInstant } from "./zones.js";

/** @typedef {import("../lib/types.js").Show} Show */

/** @type {import("./router.js").Screen} */
export async function promosScreen() {
  const shows = await allShows();
  const readList = () =>
    pagedList("/v1/promo-codes", {}, (promo) => promoLine(promo, shows), "There are no promo codes yet.");
  const list = stack(await readList());
  const creator = promoForm(shows, async () => fill(list, await readList()));
  return [heading("Promo codes"), columns(list, card("New promo code", creator))];
}

/**
 * @param {import("../lib/types.js").PromoCode} promo
 * @param {Show[]} shows
 */
function promoLine(promo, shows) {
  const show = shows.find(({ id }) => id === promo.show_id);
  const off = show && promo.amount !== null ? money(promo.amount, show.currency) : `${promo.percent}%`;
  const warning = h("p", {}, "Nobody can use it from now on. Orders that have it keep their discount.");
  const withdraw = () =>
    ask(`Withdraw ${promo.code}?`, [warning], submit("Withdraw", "danger"), async () => {
      await call("DELETE", `/v1/promo-codes/${promo.id}`);
      await done("The code is withdrawn.");
    });
  const left = `${promo.remaining.toLocaleString()} of ${count(promo.uses, "ticket")} left`;
  return [
    twoLines(
      [h("strong", {}, promo.code), ` · ${off} off each ticket`],
      dotted(show ? showName(show) : "Every show", left, period(promo, show?.time_zone ?? houseZone(shows))),
    ),
    button("Withdraw", withdraw, "small", promo.code),
  ];
}

/** @type {(promo: import("../lib/types.js").PromoCode, zone?: string) => string} */
function period({ starts_at: start, ends_at: end }, zone) {
  /** @type {(instant: string | null, toCome: string, past: string) => string | null} */
  const moment = (instant, toCome, past) =>
    instant && `${Date.parse(instant) > serverNow() ? toCome : past} ${dateTime(instant, zone)}`;
  return dotted(moment(start, "starts", "started"), moment(end, "ends", "ended"));
}

/** @param {() => string | undefined} zone As the form has it at the moment. */
function periodFields(zone) {
  const [start, end] = [timeField("starts_at", "Starts"), timeField("ends_at", "Ends")];
  const about = hint();
  const update = () => fill(about, `In ${zone() ?? "this device's"} time. Without them, it works until withdrawn.`);
  const get = () => {
    const [starts_at, ends_at] = [start, end].map((time) => time.get() && toInstant(time.get(), zone()));
    if (ends_at && Date.parse(ends_at) <= serverNow()) throw invalid("ends_at", "must be in the future");
    if (ends_at && starts_at && ends_at <= starts_at) throw invalid("ends_at", "must be after the start");
    return { starts_at, ends_at };
  };
  update();
  return { elements: [start.element, end.element, about], update, get };
}

/** @type {(shows: Show[], onUnanswered: () => Promise<unknown>) => HTMLElement} */
function promoForm(shows, onUnanswered) {
  const code = h("input", { name: "code", required: true, autocomplete: "off" });
  const show = showSelect(
    shows.filter(({ status }) => status !== "cancelled"),
    { name: "show_id" },
    "Every show",
  );
  const off = h("input", { name: "percent", required: true, inputmode: "decimal", autocomplete: "off" });
  const kind = select(
    [
      ["percent", "A percentage"],
      ["amount", "An amount"],
    ],
    { onchange: () => (off.name = kind.value) },
  );
  const uses = h("input", { name: "uses", type: "number", min: 1, required: true, value: 100 });
  const times = periodFields(() => shows.find(({ id }) => id === show.value)?.time_zone ?? houseZone(shows));
  show.addEventListener("change", times.update);
  const discount = () => {
    if (kind.value === "percent") {
      const [, percent] = off.value.match(/^\s*(\d+)\s*%?\s*$/) ?? [];
      if (!percent) throw invalid("percent", "must be a whole number from 1 to 100");
      return Number(percent);
    }
    const chosen = shows.find(({ id }) => id === show.value);
    if (!chosen) throw invalid("show_id", "choose a show, as an amount needs its currency");
    return readMoney(off, chosen.currency);
  };
  const create = async () => {
    const body = {
      code: code.value.trim(),
      show_id: show.value || null,
      uses: uses.valueAsNumber,
      [kind.value]: discount(),
      ...times.get(),
    };
    await post("/v1/promo-codes", body);
    await done(body.starts_at ? "The code is saved." : "The code is ready to use.");
  };
  const fields = [
    field("Code", code, "Buyers may type it in any letter case."),
    field("Valid for", show),
    field("Kind of discount", kind),
    field("Off each ticket", off),
    field("Number of tickets", uses, "How many it is good for in all."),
    ...times.elements,
  ];
  return form(create, fields, submit("Create code"), { onUnanswered });
}
