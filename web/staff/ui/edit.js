// Every form that edits a tagged resource. If someone else has saved first, the 412 brings their
// version: changes to different fields are merged, and for the same field the user chooses.

import { isProblem } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { list } from "../../lib/format.js";
import { call } from "../session.js";
import { dialog } from "./dialog.js";
import { button, done, form, submit } from "./form.js";
import { CONFLICT, merge, same } from "./merge.js";

/** @typedef {import("./fields.js").Field} Field */
/** @typedef {import("./layout.js").Content} Content */

/**
 * @typedef {object} Edit
 * @property {any} resource As it was read, with its `etag`.
 * @property {Field[]} fields
 * @property {(changes: any, resource: any) => Promise<any>} save Throws a 412 that has `current`.
 * @property {(news: string) => unknown} onSaved
 * @property {Content[]} [content] The fields, laid out. By default they follow each other.
 * @property {Content} [cancel]
 */

/** @type {(path: string) => Edit["save"]} */
export const patchTo = (path) => (body, resource) => call("PATCH", path, { body, ifMatch: resource.etag });

/**
 * @param {Field} field
 * @param {any} resource
 */
export function valueIn(field, resource) {
  const member = field.name.split("/").reduce((parent, name) => parent[name], resource);
  return field.adapt ? field.adapt(member) : member;
}

/**
 * What is typed in these fields, as a request's body.
 * @param {Field[]} fields
 */
export function bodyOf(fields) {
  /** @type {Record<string, any>} */
  const body = {};
  for (const field of fields) {
    const [name, inner] = field.name.split("/");
    body[name] = inner ? { ...body[name], [inner]: field.get() } : field.get();
  }
  return body;
}

/** @param {Edit} edit */
export function editForm({ resource, fields, save, onSaved, content, cancel }) {
  for (const field of fields) field.set(valueIn(field, resource));
  /** @type {Set<string>} The fields that someone else has changed. */
  const merged = new Set();

  /** Moves the form onto their version, and gives the choices that this leaves to the user. */
  const rebase = (/** @type {any} */ current) => {
    const typed = fields.map((field) => field.get());
    const choices = fields.flatMap((field, index) => {
      const [seen, yours, theirs] = [valueIn(field, resource), typed[index], valueIn(field, current)];
      const value = merge(seen, yours, theirs);
      if (value === CONFLICT) return [offerChoice(field, yours, theirs)];
      if (!same(value, yours)) merged.add(field.label);
      field.set(value);
      return [];
    });
    resource = current;
    return choices;
  };

  const work = async () => {
    for (;;) {
      try {
        await save(bodyOf(fields.filter((field) => !same(field.get(), valueIn(field, resource)))), resource);
        break;
      } catch (error) {
        if (!isProblem(error, 412) || !error.current || error.current.etag === resource.etag) throw error;
        for (const settled of element.querySelectorAll(".conflict")) settled.remove();
        const [first] = rebase(error.current);
        if (first) return first.focus();
      }
    }
    await onSaved(merged.size ? `Saved, along with someone else's changes to ${list([...merged])}.` : "Saved.");
  };
  const element = form(work, content ?? fields.map((field) => field.element), [submit("Save"), cancel].flat());
  return element;
}

/**
 * Puts the two values side by side under the field. The form will not save until one is picked.
 * @param {Field} field
 * @param {unknown} yours
 * @param {unknown} theirs
 */
function offerChoice(field, yours, theirs) {
  /** @type {(whose: string, value: unknown) => HTMLElement} */
  const option = (whose, value) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name: `whose ${field.name}`, required: true, onchange: () => field.set(value) }),
      h("strong", {}, whose),
      h("span", {}, field.describe(value) || "(empty)"),
    );
  const choice = h(
    "fieldset",
    { class: "conflict notice warn", tabindex: -1 },
    h("legend", {}, `Someone else changed “${field.label}” while you were editing. Pick one, then save again.`),
    option("Yours", yours),
    option("Theirs", theirs),
  );
  field.element.after(choice);
  choice.closest("details")?.setAttribute("open", "");
  return choice;
}

/**
 * @param {string} title
 * @param {Omit<Edit, "onSaved"> & Partial<Edit>} edit
 */
export function editInDialog(title, { onSaved = done, ...edit }) {
  dialog(title, (close) => {
    /** @param {string} news */
    const finish = async (news) => {
      await onSaved(news);
      close();
    };
    return editForm({ ...edit, onSaved: finish, cancel: button("Go back", close, "quiet") });
  });
}
