import { isProblem } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { count, dotted } from "../../lib/format.js";
import { go } from "../router.js";
import { call, isAdmin } from "../session.js";
import { asSeenBy } from "../ui/as-seen.js";
import { ask } from "../ui/dialog.js";
import { button, submit } from "../ui/form.js";
import { card, columns, heading, hint, link, row } from "../ui/layout.js";
import { pictureCard } from "../ui/picture.js";
import { toast } from "../ui/toast.js";
import { embedButton } from "../venue/embed.js";
import { getProduction, getRun } from "./data.js";
import { descriptionCard } from "./description.js";
import { runCard } from "./run.js";

/** @typedef {import("../../lib/types.js").Production} Production */

/** A poster that this screen has uploaded must not stand in the way of deleting. */
const asSeen = asSeenBy((/** @type {Production} */ production) => ({ ...production, poster: null, etag: null }));

/** @type {import("../router.js").Screen} */
export async function productionScreen({ id }) {
  const [production, run] = await Promise.all([getProduction(id), getRun(id)]);
  const { title, poster, running_minutes: minutes } = production;
  const advice = "The shop and shared links show it.";
  return [
    heading(title, {
      back: ["/productions", "Productions"],
      about: dotted("Production", minutes && count(minutes, "minute")),
      actions: isAdmin() && link(`/productions/${id}/edit`, "Edit", "button"),
    }),
    columns(
      [await runCard(production, run), descriptionCard("Description", production)],
      [
        isAdmin()
          ? pictureCard({ name: "poster", path: `/v1/productions/${id}`, owner: production, advice })
          : poster && card("Poster", h("img", { class: "poster", src: poster.small_url, alt: "The poster" })),
        card(
          "In the shop",
          !run.some((show) => show.status === "on_sale") && hint("None of its dates is on sale."),
          row(h("a", { href: `/?production=${id}` }, "See it in the shop"), isAdmin() && embedButton("production", id)),
        ),
        isAdmin() &&
          card(
            "Manage",
            run.length === 0
              ? row(button("Delete production", () => askToDelete(production), "small danger"))
              : hint("To delete this production, first delete its dates, or edit them to take them out of it."),
          ),
      ],
    ),
  ];
}

/** @param {Production} production */
function askToDelete(production) {
  const text = h("p", {}, `“${production.title}” goes for good, with its description and poster.`);
  ask("Delete this production?", [text], submit("Delete the production", "danger"), async () => {
    const path = `/v1/productions/${production.id}`;
    await asSeen(production, (ifMatch) => call("DELETE", path, { ifMatch, retry: true })).catch(
      (error) => isProblem(error, 404) || Promise.reject(error),
    );
    go("/productions");
    toast("The production is deleted.");
  });
}
