// Creating and editing a show.

import { isProblem } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { loadProfile } from "../../lib/venue.js";
import { allProductions } from "../productions/data.js";
import { isUnanswered } from "../refusals.js";
import { go } from "../router.js";
import { call, post } from "../session.js";
import { bodyOf, editForm, valueIn } from "../ui/edit.js";
import { moneyField, numberField, selectField, suggestions, textField, timeField } from "../ui/fields.js";
import { form, invalid, submit } from "../ui/form.js";
import { card, grid, heading, hint, link, narrow } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { allShows, categoriesIn, getSales, getShow } from "./data.js";
import { agreeDespite, clashesOf, doubtsAbout } from "./doubts.js";
import { currencyClash, pricesField, unpriced } from "./prices.js";
import { askAboutNewStart } from "./reschedule.js";

/** @typedef {import("../ui/fields.js").Field} Field */
/** @typedef {import("../../lib/types.js").Production} Production */

const DEFAULTS = { tax_basis_points: 0, hold_seconds: 600, payment_seconds: 900, max_seats_per_cart: 10 };

/** @type {import("../router.js").Screen} */
export async function newShowScreen({ query }) {
  const [known, productions, profile] = await Promise.all([allShows(), allProductions(), loadProfile()]);
  const production = productions.find(({ id }) => id === query.get("production"));
  // A venue's shows are much alike, so the latest one lends its settings.
  const latest = known.at(-1);
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  const blanks = { description: "", starts_at: null, sales_start: null, sales_end: null, prices: [] };
  const given = {
    title: production?.title ?? "",
    production_id: production?.id ?? null,
    venue: (production && profile.name) || latest?.venue || profile.name,
  };
  const start = { ...DEFAULTS, ticket_fee: 0, time_zone: timeZone, currency: "EUR", ...latest, ...blanks, ...given };
  const { fields, content } = showFields(start, [], productions);
  for (const part of fields) part.set(valueIn(part, start));
  const create = async () => {
    const body = bodyOf(fields);
    const planned = /** @type {import("./doubts.js").Planned} */ (body);
    const doubts = doubtsAbout(planned, await allShows().catch(() => known));
    if (!(await agreeDespite(doubts, "Create anyway"))) return;
    const show = await post("/v1/shows", body).catch(async (error) => {
      const now = isUnanswered(error) ? await allShows().catch(() => []) : [];
      const added = now.filter(({ id }) => !known.some((old) => old.id === id));
      const made = added.find(({ title, starts_at: at }) => title === body.title && at.startsWith(body.starts_at));
      return made ?? Promise.reject(error);
    });
    go(`/shows/${show.id}/plan`);
    toast("The show is saved as a draft. Next, give it seats.");
  };
  /** @type {[string, string]} */
  const back = production ? [`/productions/${production.id}`, production.title] : ["/shows", "Shows"];
  return [heading("New show", { back }), narrow(form(create, content, submit("Create show")))];
}

/** @type {import("../router.js").Screen} */
export async function editShowScreen({ id }) {
  const [show, sales, productions] = await Promise.all([getShow(id), getSales(id), allProductions()]);
  const { fields, times, content } = showFields(show, categoriesIn(sales), productions);
  /** @type {import("./reschedule.js").Told | undefined} Outlasts an attempt whose answer is lost. */
  let told;
  /** @type {import("../ui/edit.js").Edit["save"]} */
  const save = async (changes, seen) => {
    // A stale edit is sure of its 412, so its questions wait until the merge has settled the date.
    const moves = changes.starts_at || changes.time_zone;
    const asks = (moves || changes.venue) && (await getShow(id)).etag === seen.etag;
    const shows = asks && !moves ? await allShows() : [];
    const clashes = clashesOf({ ...seen, ...changes }, shows).filter((it) => !clashesOf(seen, shows).includes(it));
    if (!(await agreeDespite(clashes, "Save anyway"))) return false;
    const along = asks && moves ? await askAboutNewStart(seen, changes) : { body: {}, query: {} };
    if (!along) return false;
    if (asks && moves) told = along.told;
    // The server keeps the instant when only the zone changes, but the form promises what it shows.
    const body = { ...changes, ...(changes.time_zone && bodyOf(times)), ...along.body };
    return call("PATCH", `/v1/shows/${id}`, { body, query: along.query, ifMatch: seen.etag }).catch((error) => {
      // The server blames a member that is on another form.
      if (!isProblem(error, 422) || error.errors[0]?.pointer !== "/max_unpaid_per_address") throw error;
      const most = `${seen.max_unpaid_per_address}, the places that one address may hold unpaid`;
      throw invalid("max_seats_per_cart", `must be at most ${most}. Raise both in the show's on-sale settings`);
    });
  };
  const editor = editForm({
    resource: show,
    fields,
    content,
    save,
    clash: currencyClash,
    onSaved: (news, saved) => {
      go(`/shows/${id}`);
      const buyers = told && Date.parse(told.start) === Date.parse(saved.starts_at) && told.buyers;
      toast(buyers ? `${news} ${count(buyers, "buyer is", "buyers are")} being told by email.` : news);
    },
    cancel: link(`/shows/${id}`, "Go back", "button quiet"),
  });
  return [heading("Edit show", { back: [`/shows/${id}`, show.title] }), narrow(editor)];
}

/**
 * @param {Pick<import("../../lib/types.js").Show, "prices">} show
 * @param {string[]} categories Those of its plan.
 * @param {Production[]} productions
 */
function showFields(show, categories, productions) {
  const title = textField("title", "Title", { required: true, maxlength: 200 });
  const production = productionField(productions, title);
  const venue = textField("venue", "Venue", { maxlength: 200 });
  const description = textField("description", "Description", { rows: 4, maxlength: 10_000 });
  const starts = timeField("starts_at", "Starts", { required: true });
  const zone = textField("time_zone", "Time zone", { required: true, list: "zones" });
  const currency = currencyField();
  const tax = numberField("tax_basis_points", "Tax included (%)", { min: 0, max: 100 }, 100);
  const prices = pricesField(currency.get, show, categories);
  const fee = moneyField("ticket_fee", "Booking fee", currency.get, {
    hint: "For each ticket bought online that is not free. The counter charges none.",
  });
  const opens = timeField("sales_start", "Online sales open", { hint: "If empty, as soon as it is on sale." });
  const closes = timeField("sales_end", "Online sales close", { hint: "If empty, when the show starts." });
  const limits = [
    numberField("hold_seconds", "Minutes to choose seats", { min: 0.01, max: 1440 }, 60),
    numberField("payment_seconds", "Minutes to pay", { min: 0.01, max: 43_200 }, 60),
    numberField("max_seats_per_cart", "Most tickets per order", { min: 1, max: 1000, step: 1 }),
  ];
  const missing = unpriced(show, categories);
  const content = [
    card(
      "The show",
      grid(title.element, production.element),
      grid(starts.element, zone.element),
      venue.element,
      description.element,
    ),
    card(
      "Prices",
      grid(currency.element, tax.element, fee.element),
      hint("Each category of seat needs a price. Add more for ticket types such as Child; the first is the default."),
      missing.length > 0 && h("p", { class: "notice warn" }, `The plan has no price for: ${missing.join(", ")}`),
      prices.element,
    ),
    card("Online sales", grid(opens.element, closes.element), grid(limits.map((limit) => limit.element))),
    suggestions("zones", Intl.supportedValuesOf("timeZone")),
    suggestions("categories", categories),
  ];
  const times = [starts, opens, closes];
  // The currency comes before the prices, which are written in it.
  const fields = [title, production, venue, description, zone, currency, tax, fee, prices, ...times, ...limits];
  return { fields, times, content };
}

/** @returns {Field} */
function currencyField() {
  const names = new Intl.DisplayNames(undefined, { type: "currency" });
  /** @type {[string, string][]} */
  const options = Intl.supportedValuesOf("currency").map((code) => [code, `${code} · ${names.of(code)}`]);
  return { ...selectField("currency", "Currency", options), describe: String };
}

/** @type {(productions: Production[], title: Field) => Field} Choosing one gives a show without a title its own. */
function productionField(productions, title) {
  /** @type {[string, string][]} */
  const options = productions.map((production) => [production.id, production.title]);
  const choice = selectField("production_id", "Production", [["", "None"], ...options.reverse()]);
  choice.element.addEventListener("change", () => {
    if (!title.get()) title.set(productions.find(({ id }) => id === choice.get())?.title);
  });
  return choice;
}
