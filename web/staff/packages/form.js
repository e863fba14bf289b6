// Creating and editing a package.

import { isProblem, newKey } from "../../lib/api.js";
import { allProductions } from "../productions/data.js";
import { go } from "../router.js";
import { call } from "../session.js";
import { allShows } from "../shows/data.js";
import { bodyOf, editForm, patchTo } from "../ui/edit.js";
import { checkField, textField } from "../ui/fields.js";
import { form, submit } from "../ui/form.js";
import { card, heading, hint, link, narrow } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { getPackage } from "./data.js";
import { datesField } from "./dates-field.js";
import { agreeIfDearer } from "./dearer.js";
import { rewordFault } from "./faults.js";
import { packagePricesField } from "./prices-field.js";

/** @type {import("../router.js").Screen} */
export async function newPackageScreen() {
  const { fields, content, explainRefusal } = await packageFields();
  const closed = checkField("closed", "Keep it out of the shop for now");
  const key = newKey();
  const create = async () => {
    const { id } = await call("POST", "/v1/packages", { key, body: bodyOf([...fields, closed]) }).catch(explainRefusal);
    go(`/packages/${id}`);
    toast("The package is saved.");
  };
  const onSale = hint("Otherwise the shop sells it whenever it sells all of its dates.");
  return [
    heading("New package", { back: ["/packages", "Packages"] }),
    narrow(form(create, [...content, card("Online sales", closed.element, onSale)], submit("Create package"))),
  ];
}

/** @type {import("../router.js").Screen} */
export async function editPackageScreen({ id }) {
  // First, so that every one of its dates is among the shows.
  const pack = await getPackage(id);
  const { fields, content, explainRefusal, showsWith } = await packageFields();
  const path = `/packages/${id}`;
  const editor = editForm({
    resource: pack,
    fields,
    content,
    save: async (changes, /** @type {typeof pack} */ seen) => {
      const { show_ids: left, prices } = { ...seen, ...changes };
      const losesDate = seen.show_ids.some((id) => !left.includes(id));
      if (losesDate && !(await agreeIfDearer(prices, showsWith(left)))) return false;
      return patchTo(`/v1${path}`)(changes, seen).catch(explainRefusal);
    },
    clash: (yours, theirs, { currency }) =>
      yours.includes("prices") &&
      theirs.includes("show_ids") &&
      `Someone else has changed the dates, so nothing is saved yet. Check each price in ${currency}, then save again.`,
    onSaved: (news) => {
      go(path);
      toast(news);
    },
    cancel: link(path, "Go back", "button quiet"),
  });
  const about = "What has been sold or offered keeps its dates and prices.";
  return [heading("Edit package", { back: [path, pack.title], about }), narrow(editor)];
}

async function packageFields() {
  const [productions, firstRead] = await Promise.all([allProductions(), allShows()]);
  let shows = firstRead;
  const title = textField("title", "Title", { required: true, maxlength: 200 });
  const description = textField("description", "Description", { rows: 4, maxlength: 10_000 });
  const prices = packagePricesField();
  const dates = datesField(() => shows, productions, prices.setDates);
  /** @param {unknown} error Someone else's version, or a fault, may be about a show that has changed since. */
  const explainRefusal = async (error) => {
    if (isProblem(error, 412, 422)) shows = await allShows();
    const exists = (/** @type {string} */ id) => shows.some((show) => show.id === id);
    if (isProblem(error, 422)) dates.set(dates.get().filter(exists));
    return rewordFault(error);
  };
  const content = [
    card("The package", title.element, description.element),
    card("Dates", dates.element),
    card("Prices", prices.element),
  ];
  const showsWith = (/** @type {string[]} */ ids) => shows.filter(({ id }) => ids.includes(id));
  return { fields: [title, description, dates, prices], content, explainRefusal, showsWith };
}
