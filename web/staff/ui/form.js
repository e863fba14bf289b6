// Forms and buttons that run one request at a time and say why it was refused.

import { isProblem, Problem } from "../../lib/api.js";
import { byId, fill, h } from "../../lib/dom.js";
import { explain, faultText, isStale, isUnanswered } from "../refusals.js";
import { refresh } from "../router.js";
import { row } from "./layout.js";
import { clearToast, toast } from "./toast.js";
import { guardEdits, hasEdits } from "./unsaved.js";

export { explain, invalid } from "../refusals.js";

/** @typedef {import("./layout.js").Content} Content */

const AFTER_LOST_ANSWER = "Your earlier attempt may have gone through. This is how things stand now.";

/** @type {WeakSet<HTMLElement>} Forms and buttons whose request once got no answer. */
const unanswered = new WeakSet();

/**
 * Draws the screen afresh if the action was decided on an outdated view, and says whether it was.
 * @param {HTMLElement} origin
 * @param {unknown} error
 */
async function refreshIfStale(origin, error) {
  if (isUnanswered(error)) unanswered.add(origin);
  const dialog = origin.closest("dialog");
  // A screen that has been typed in stays, so that the text can at least be copied.
  if (!isStale(error) || (!dialog && hasEdits(origin))) return false;
  dialog?.close();
  // Without a key, a repeat of what worked is refused like anyone else's.
  const mayBeOwn = unanswered.has(origin) && error instanceof Problem && !error.isRepeatable;
  await refresh();
  toast(mayBeOwn ? AFTER_LOST_ANSWER : explain(error), mayBeOwn ? "warn" : "bad");
  return true;
}

/** Shows what an unanswered request has done, unless that would wipe what is typed on the screen. */
const readAgain = async () => hasEdits(byId("screen")) || refresh();

/**
 * Ignores a second press while the first is at work. Unlike `disabled`, this keeps the focus.
 * @param {HTMLElement} owner
 * @param {() => Promise<void>} work
 */
async function exclusively(owner, work) {
  if (owner.ariaBusy === "true") return;
  owner.ariaBusy = "true";
  clearToast();
  await work().finally(() => (owner.ariaBusy = null));
}

/** @param {HTMLFormElement} element A tick or a choice is no loss, so only what is typed counts. */
function typedIn(element) {
  const controls = element.querySelectorAll("textarea, input:not([type=checkbox], [type=radio])");
  return JSON.stringify(Array.from(controls, (control) => /** @type {HTMLInputElement} */ (control).value));
}

/**
 * A fault is shown at the control whose `name` is its JSON pointer, less the first slash.
 * @param {(pressed: string) => unknown} work Gets the `value` of the button.
 * @param {Content[]} content
 * @param {Content} buttons
 * @param {object} [options]
 * @param {() => boolean} [options.isEdited] Whether leaving it would lose anything.
 * @param {() => Promise<unknown>} [options.onUnanswered] Reads again what the request may have changed.
 */
export function form(work, content, buttons, { isEdited, onUnanswered } = {}) {
  const notice = h("p", { class: "notice bad", role: "alert" });
  const element = h("form", { class: "stack" }, content, notice, buttons && row(buttons));
  let saved = typedIn(element);
  /** @type {string | null} What a dialog sent without an answer, which cannot be called unsaved. */
  let perhapsSaved = null;
  guardEdits(element, () => typedIn(element) !== perhapsSaved && (isEdited?.() ?? typedIn(element) !== saved));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    exclusively(element, async () => {
      const [dialog, typed] = [element.closest("dialog"), typedIn(element)];
      dialog?.removeEventListener("close", readAgain);
      fill(notice);
      for (const message of element.querySelectorAll(".error")) message.remove();
      for (const control of element.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
      try {
        await work(event.submitter?.getAttribute("value") ?? "");
        saved = typedIn(element);
      } catch (error) {
        if (await refreshIfStale(element, error)) return;
        if (dialog && isUnanswered(error)) perhapsSaved = typed;
        if (dialog && unanswered.has(element)) {
          if (dialog.open) dialog.addEventListener("close", readAgain);
          else await readAgain();
        }
        // If this read fails too, the notice below still holds.
        if (isUnanswered(error)) onUnanswered?.().catch(() => {});
        const faults = isProblem(error, "validation_failed") ? error.errors : [];
        const placed = faults.map((fault) => placeFault(element, fault));
        if (placed.length === 0 || placed.includes(null)) fill(notice, explain(error));
        placed.find(Boolean)?.focus();
      }
    });
  });
  return element;
}

/** For a form that only asks for something, such as a filter, and so has nothing to lose. */
export const NOTHING_TO_SAVE = { isEdited: () => false };

/**
 * @param {HTMLFormElement} element
 * @param {import("../../lib/types.js").Fault} fault
 */
function placeFault(element, fault) {
  const name = CSS.escape(fault.pointer.slice(1));
  const control = element.querySelector(`[name="${name}"]`) ?? element.querySelector(`[name^="${name}/"]`);
  if (!(control instanceof HTMLElement)) return null;
  control.ariaInvalid = "true";
  control.closest("details")?.setAttribute("open", "");
  (control.closest("label") ?? control).append(h("span", { class: "error" }, faultText(fault)));
  return control;
}

/** @type {(label: string, look?: string, value?: string) => HTMLButtonElement} */
export const submit = (label, look = "primary", value) => h("button", { class: look, value }, label);

/**
 * @param {string} label
 * @param {() => unknown} work
 * @param {string} [look]
 * @param {string} [about] Tells it from its like in a list, for screen readers.
 */
export function button(label, work, look, about) {
  const name = about && `${label}: ${about}`;
  const element = h("button", { type: "button", class: look, "aria-label": name, "data-key": name ?? label }, label);
  element.addEventListener("click", () =>
    exclusively(element, async () => {
      try {
        await work();
      } catch (error) {
        if (!(await refreshIfStale(element, error))) toast(explain(error), "bad");
      }
    }),
  );
  return element;
}

/**
 * Shows the screen as an action has left it, and says what was done.
 * @param {string} news
 */
export async function done(news) {
  await refresh();
  toast(news);
}
