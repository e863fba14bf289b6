// Creating and editing a production.

import { newKey } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { go } from "../router.js";
import { call } from "../session.js";
import { bodyOf, editForm, patchTo } from "../ui/edit.js";
import { textField } from "../ui/fields.js";
import { form, submit } from "../ui/form.js";
import { card, columns, grid, heading, hint, link, narrow } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { getProduction } from "./data.js";
import { descriptionCard } from "./description.js";

const SYNTAX = ["**bold**", "*italic*", "# Heading", "- list item", "[a link](https://example.org)"];

/** @type {import("../router.js").Screen} */
export async function newProductionScreen() {
  const { fields, content } = productionFields();
  const key = newKey();
  const create = async () => {
    const { id } = await call("POST", "/v1/productions", { key, body: bodyOf(fields) });
    go(`/productions/${id}`);
    toast("The production is saved. Next, give it a poster and its first date.");
  };
  return [
    heading("New production", { back: ["/productions", "Productions"] }),
    narrow(form(create, content, submit("Create production"))),
  ];
}

/** @type {import("../router.js").Screen} */
export async function editProductionScreen({ id }) {
  const production = await getProduction(id);
  const editor = editForm({
    resource: production,
    ...productionFields("A new title also goes to each date to come that has the old one."),
    save: patchTo(`/v1/productions/${id}`),
    onSaved: (news) => {
      go(`/productions/${id}`);
      toast(news);
    },
    cancel: link(`/productions/${id}`, "Go back", "button quiet"),
  });
  return [
    heading("Edit production", { back: [`/productions/${id}`, production.title] }),
    columns(editor, descriptionCard("The saved description", production)),
  ];
}

/** @param {string} [aboutTitle] */
function productionFields(aboutTitle) {
  const title = textField("title", "Title", { required: true, maxlength: 200, hint: aboutTitle });
  const description = textField("description", "Description", { rows: 8, maxlength: 10_000 });
  const minutes = textField("running_minutes", "Running time in minutes", {
    type: "number",
    min: 1,
    max: 1440,
    hint: "With the interval. It gives calendar entries their end.",
  });
  /** @type {import("../ui/fields.js").Field} */
  const runningTime = {
    ...minutes,
    get: () => Number(minutes.get()) || null,
    describe: (value) => String(value ?? ""),
    adapt: undefined,
  };
  const syntax = hint(
    "The first paragraph is the summary in lists and shared links. An empty line starts another. You can write ",
    SYNTAX.flatMap((example, index) => [index > 0 && ", ", h("code", {}, example)]),
    ".",
  );
  const content = [card("The production", title.element, description.element, syntax, grid(runningTime.element))];
  return { fields: [title, description, runningTime], content };
}
