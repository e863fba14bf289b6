// Closing, shortening and deleting a package.

import { isProblem } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { Refusal } from "../refusals.js";
import { go } from "../router.js";
import { call } from "../session.js";
import { asSeenBy } from "../ui/as-seen.js";
import { ask } from "../ui/dialog.js";
import { editInDialog, patchTo } from "../ui/edit.js";
import { done, submit } from "../ui/form.js";
import { toast } from "../ui/toast.js";
import { showName } from "../words.js";
import { agreeIfDearer } from "./dearer.js";
import { rewordFault } from "./faults.js";
import { packagePricesField } from "./prices-field.js";

/** @typedef {import("../../lib/types.js").Package} Package */
/** @typedef {import("../../lib/types.js").Show} Show */

const asSeen = asSeenBy((/** @type {Package} */ pack) => [pack.show_ids, pack.prices]);

/** @type {(pack: Package, closed: boolean) => Promise<void>} */
export async function setClosed(pack, closed) {
  await asSeen(pack, (ifMatch) => call("PATCH", `/v1/packages/${pack.id}`, { body: { closed }, ifMatch, retry: true }));
  await done(closed ? "Online sales are closed." : "Online sales are reopened.");
}

/**
 * Asks for the prices too, or the package would go straight back on sale with a date less for the same money.
 * @type {(pack: Package, dates: Show[], show: Show) => void}
 */
export function askToTakeOut(pack, dates, show) {
  const left = dates.filter(({ id }) => id !== show.id);
  const prices = packagePricesField();
  prices.setDates(left);
  const effect = `That leaves ${count(left.length, "date")}, so check the prices. Orders stay as they are.`;
  editInDialog("Take this date out?", {
    resource: pack,
    fields: [prices],
    content: [h("p", {}, h("strong", {}, showName(show))), h("p", {}, effect), prices.element],
    save: async (changes, /** @type {Package} */ seen) => {
      if (!(await agreeIfDearer(changes.prices ?? seen.prices, left))) return false;
      const show_ids = seen.show_ids.filter((id) => id !== show.id);
      return patchTo(`/v1/packages/${pack.id}`)({ ...changes, show_ids }, seen).catch(rewordFault);
    },
    onSaved: () => done("The date is out of the package."),
  });
}

/** @param {Package} pack */
export function askToDelete(pack) {
  const text = `${pack.title} goes for good, with its access codes. Its dates stay as they are.`;
  const limit = "A package that has been ordered cannot be deleted. You can only close its online sales.";
  ask("Delete this package?", [h("p", {}, text), h("p", {}, limit)], submit("Delete the package", "danger"), async () => {
    try {
      await asSeen(pack, (ifMatch) => call("DELETE", `/v1/packages/${pack.id}`, { ifMatch, retry: true }));
    } catch (error) {
      if (isProblem(error, "wrong_state"))
        throw new Refusal("This package has orders, so it stays for their renewal. Close its online sales instead.");
      if (!isProblem(error, 404)) throw error;
    }
    go("/packages");
    toast("The package is deleted.");
  });
}
