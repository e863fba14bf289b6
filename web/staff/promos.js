import { field, fill, h } from "../lib/dom.js";
import { count, money } from "../lib/format.js";
import { call, post } from "./session.js";
import { allShows, showSelect } from "./shows/data.js";
import { ask } from "./ui/dialog.js";
import { readMoney } from "./ui/fields.js";
import { button, done, form, invalid, submit } from "./ui/form.js";
import { card, columns, heading, select, stack, twoLines } from "./ui/layout.js";
import { pagedList } from "./ui/paged.js";
import { showName } from "./words.js";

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
      `${show ? showName(show) : "Every show"} · ${left}`,
    ),
    button("Withdraw", withdraw, "small", promo.code),
  ];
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
    };
    await post("/v1/promo-codes", body);
    await done("The code is ready to use.");
  };
  const fields = [
    field("Code", code, "Buyers may type it in any letter case."),
    field("Valid for", show),
    field("Kind of discount", kind),
    field("Off each ticket", off),
    field("Number of tickets", uses, "How many it is good for in all."),
  ];
  return form(create, fields, submit("Create code"), { onUnanswered });
}
