// Every form that edits a tagged resource. If someone else has saved first, the 412 brings their
// version: changes to different fields are merged, and for the same field the user chooses.

import { isProblem } from "../../lib/api.js";
import { list } from "../../lib/format.js";
import { isUnanswered, Refusal } from "../refusals.js";
import { call } from "../session.js";
import { choice, conflictBar, theirChange } from "./conflict.js";
import { dialog } from "./dialog.js";
import { done, form, submit } from "./form.js";
import { CONFLICT, merge, same } from "./merge.js";

/** @typedef {import("./fields.js").Field} Field */
/** @typedef {import("./layout.js").Content} Content */

/**
 * @typedef {object} Edit
 * @property {any} resource As it was read, with its `etag`.
 * @property {Field[]} fields
 * @property {(changes: any, resource: any) => Promise<any>} save Throws a 412 that has `current`. Gives false
 *   if the user has called it off.
 * @property {(news: string, saved: any) => unknown} onSaved
 * @property {(yours: string[], theirs: string[], current: any) => string | false} [clash] Given the names of the
 *   fields that each has changed, says why their merge must be looked over before it is saved.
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

/**
 * Moves one field onto their version. Gives whether it took a change of theirs without asking.
 * @param {Field} field
 * @param {import("./fields.js").Versions} versions
 * @param {any[]} sent The values that this form sent without an answer.
 * @param {AbortSignal} signal Aborts when the marks that this makes are to go.
 */
function rebase(field, versions, sent, signal) {
  const [choices, notes] = /** @type {HTMLElement[][]} */ ([[], []]);
  for (const [part, before, yours, theirs] of field.split?.(...versions) ?? [[field, ...versions]]) {
    // A row may be one's own though someone else has since changed the rest of its list.
    const seen = field.split && sent.flat().some((row) => same(row, theirs)) ? theirs : before;
    const [ifYours, ifTheirs] = part.blend?.(seen, yours, theirs) ?? [yours, theirs];
    const value = merge(seen, ifYours, ifTheirs);
    part.set(value === CONFLICT ? ifYours : value);
    if (value === CONFLICT) {
      const offer = choice(part, [seen, ifYours, ifTheirs], signal);
      // A choice needs the form's whole width.
      (part.element.closest(".grid") ?? part.element).after(offer);
      choices.push(offer);
    } else if (!same(value, yours)) {
      notes.push(part.element.appendChild(theirChange(part, seen, value)));
    }
  }
  signal.addEventListener("abort", () => [...choices, ...notes].forEach((mark) => mark.remove()));
  return notes.length > 0;
}

/** @param {Field[]} fields */
const namesOf = (fields) => fields.map((field) => field.name);

/** @param {Edit} edit */
export function editForm({ resource, fields, save, onSaved, clash, content, cancel }) {
  for (const field of fields) field.set(valueIn(field, resource));
  /** @type {Set<string>} The fields that someone else has changed. */
  const merged = new Set();
  let round = new AbortController();
  let hadConflict = false;

  /** @type {Map<Field, unknown[]>} What was sent without an answer, and so may be what the server has. */
  const unanswered = new Map();

  const edited = () => fields.filter((field) => unanswered.has(field) || !same(field.get(), valueIn(field, resource)));

  /** @type {(field: Field, current: any) => unknown} What the changes of both sides are measured from. */
  const baseOf = (field, current) => {
    const isOwn = unanswered.get(field)?.some((sent) => same(sent, valueIn(field, current)));
    return valueIn(field, isOwn ? current : resource);
  };

  /** @param {any} current */
  const clashWith = (current) => {
    const theirs = fields.filter((field) => !same(baseOf(field, current), valueIn(field, current)));
    return clash?.(namesOf(edited()), namesOf(theirs), current);
  };

  /** @param {any} current Gives whether the user has to choose. */
  const catchUp = (current) => {
    const typed = fields.map((field) => field.get());
    round.abort();
    const { signal } = (round = new AbortController());
    for (const [index, field] of fields.entries()) {
      const sent = unanswered.get(field) ?? [];
      if (rebase(field, [baseOf(field, current), typed[index], valueIn(field, current)], sent, signal))
        merged.add(field.label);
    }
    unanswered.clear();
    resource = current;
    const choices = [...element.querySelectorAll("fieldset")].filter((set) => set.matches(".conflict"));
    if (choices.length === 0) return false;
    const bar = conflictBar(choices, hadConflict);
    hadConflict = true;
    element.append(bar.element);
    element.addEventListener("input", bar.update, { signal });
    signal.addEventListener("abort", () => bar.element.remove());
    bar.showNext();
    return true;
  };

  const work = async () => {
    for (;;) {
      const sent = new Map(edited().map((field) => [field, field.get()]));
      try {
        const saved = await save(bodyOf(edited()), resource);
        const news = merged.size ? `Saved, along with someone else's changes to ${list([...merged])}.` : "Saved.";
        return saved === false || (await onSaved(news, saved));
      } catch (error) {
        if (isUnanswered(error)) {
          for (const [field, value] of sent) unanswered.set(field, [...(unanswered.get(field) ?? []), value]);
        }
        if (!isProblem(error, 412) || !error.current || error.current.etag === resource.etag) throw error;
        const warning = clashWith(error.current);
        const mustChoose = catchUp(error.current);
        if (warning) throw new Refusal(warning);
        if (mustChoose) return;
      }
    }
  };
  const isEdited = () => {
    try {
      return edited().length > 0;
    } catch {
      // What cannot even be read was typed by someone.
      return true;
    }
  };
  const controls = content ?? fields.map((field) => field.element);
  const element = form(work, controls, [submit("Save"), cancel].flat(), { isEdited });
  return element;
}

/**
 * @param {string} title
 * @param {Omit<Edit, "onSaved"> & Partial<Edit>} edit
 */
export function editInDialog(title, { onSaved = done, ...edit }) {
  dialog(title, (close, cancel) => {
    /** @type {Edit["onSaved"]} */
    const finish = (news, saved) => {
      close();
      return onSaved(news, saved);
    };
    return editForm({ ...edit, onSaved: finish, cancel });
  });
}
