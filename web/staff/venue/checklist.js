// From an empty installation to its first show on sale.

import { h } from "../../lib/dom.js";
import { loadProfile } from "../../lib/venue.js";
import { allProductions } from "../productions/data.js";
import { session } from "../session.js";
import { setStatus } from "../shows/actions.js";
import { categoriesIn, getSales, isComing } from "../shows/data.js";
import { unpriced } from "../shows/prices.js";
import { copyField } from "../ui/copy.js";
import { dialog } from "../ui/dialog.js";
import { button } from "../ui/form.js";
import { card, link, row, twoLines } from "../ui/layout.js";

/** @typedef {import("../../lib/types.js").Show} Show */
/** @typedef {(look: string) => HTMLElement} Action */

/** A few drafts are enough to tell how far things have got. */
const MOST_DRAFTS = 8;

/** @type {(path: string, label: string) => Action} */
const goTo = (path, label) => (look) => link(path, label, `button ${look}`);

/** @param {Show[]} drafts Gives the one that is nearest to going on sale. */
async function furthest(drafts) {
  const coming = drafts.filter(isComing);
  const states = await Promise.all(
    (coming.length > 0 ? coming : drafts).slice(0, MOST_DRAFTS).map(async (show) => {
      const categories = categoriesIn(await getSales(show.id));
      const hasPlan = categories.length > 0;
      return { show, hasPlan, isPriced: hasPlan && unpriced(show, categories).length === 0 };
    }),
  );
  return states.find((state) => state.isPriced) ?? states.find((state) => state.hasPlan) ?? states.at(0);
}

/** @param {Show} show */
async function openShop(show) {
  await setStatus(show, "on_sale");
  dialog("Your shop is open", (close) => [
    h("p", {}, `“${show.title}” is on sale. Send your audience here.`),
    copyField("Link to the shop", `${session.shopUrl}/`),
    row(h("a", { class: "button primary", href: "/" }, "See the shop"), button("Done", close)),
  ]);
}

/**
 * Null once a show has been on sale, as none becomes a draft again.
 * @param {Show[]} shows
 */
export async function checklist(shows) {
  if (shows.some((show) => show.status !== "draft")) return null;
  const [profile, productions, draft] = await Promise.all([loadProfile(), allProductions(), furthest(shows)]);
  const show = draft?.show;
  const production = productions.find(({ id }) => id === show?.production_id) ?? productions.at(-1);
  const isRun = show?.production_id && shows.filter((other) => other.production_id === show.production_id).length > 1;
  /** @type {Action | undefined} */
  const sell = isRun
    ? goTo(`/productions/${show.production_id}`, "Go to the run")
    : show && ((look) => button("Put on sale", () => openShop(show), look));
  /** @type {[title: string, detail: string, isDone: unknown, action?: Action | false][]} */
  const steps = [
    ["Your venue", "Its name, logo and colour.", profile.name, goTo("/venue?setup", "Describe your venue")],
    ["A production", "What you put on, with its poster.", production, goTo("/productions/new", "Add a production")],
    [
      "Its first date",
      "When it starts. Further dates are copies of this one.",
      show,
      production && goTo(`/shows/new?production=${production.id}`, "Add the first date"),
    ],
    [
      "A seating plan",
      "From a spreadsheet, or just rows of seats.",
      draft?.hasPlan,
      show && goTo(`/shows/${show.id}/plan`, "Add a plan"),
    ],
    [
      "Prices",
      "One for each category of seat.",
      draft?.isPriced,
      show && draft.hasPlan && goTo(`/shows/${show.id}/edit`, "Add prices"),
    ],
    ["On sale", "Until then, only admins see the show.", false, draft?.isPriced && sell],
    ["The link to your shop", `Then send your audience to ${session.shopUrl}/`, false],
  ];
  const next = steps.findIndex(([, , isDone]) => !isDone);
  const items = steps.map(([title, detail, isDone, action], index) =>
    h(
      "li",
      { class: isDone ? "done" : null, "aria-current": index === next ? "step" : null },
      twoLines(h("strong", {}, title), detail),
      isDone ? h("span", { class: "badge good" }, "Done") : action && action(index === next ? "primary" : ""),
    ),
  );
  return card("Get your first show on sale", h("ol", { class: "lines checklist" }, items));
}
