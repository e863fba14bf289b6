// Forms and buttons that run one request at a time and say why it was refused.

import { isProblem, Problem } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { sentence } from "../../lib/format.js";
import { refresh } from "../router.js";
import { row } from "./layout.js";
import { toast } from "./toast.js";

/** @typedef {import("./layout.js").Content} Content */

/**
 * A refusal of the page's own, shaped like the server's.
 * @param {string} name The control's.
 * @param {string} detail
 */
export function invalid(name, detail) {
  return new Problem(422, { code: "validation_failed", detail, errors: [{ pointer: `/${name}`, detail }] });
}

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Problem)) {
    reportError(error);
    return "Something went wrong on this page. Reload it and try again.";
  }
  if (error.code === "idempotency_key_reused") return "Your earlier attempt went through. Reload the page to see it.";
  return error.errors.map((fault) => sentence(fault.detail)).join(" ") || error.detail;
}

/** @param {HTMLElement} origin Of an action that was decided on an outdated view. */
async function showAfresh(origin) {
  origin.closest("dialog")?.close();
  toast("This has changed since you opened it, so nothing was done. Look it over, then try again.", "bad");
  await refresh();
}

/**
 * Ignores a second press while the first is at work. Unlike `disabled`, this keeps the focus.
 * @param {HTMLElement} owner
 * @param {() => Promise<void>} work
 */
async function exclusively(owner, work) {
  if (owner.ariaBusy === "true") return;
  owner.ariaBusy = "true";
  await work().finally(() => (owner.ariaBusy = null));
}

/**
 * A fault is shown at the control whose `name` is its JSON pointer, less the first slash.
 * @param {(pressed: string) => unknown} work Gets the `value` of the button.
 * @param {Content[]} content
 * @param {Content} buttons
 */
export function form(work, content, buttons) {
  const notice = h("p", { class: "notice bad", role: "alert" });
  const element = h("form", { class: "stack" }, content, notice, buttons && row(buttons));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    exclusively(element, async () => {
      fill(notice);
      for (const message of element.querySelectorAll(".error")) message.remove();
      for (const control of element.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
      try {
        await work(event.submitter?.getAttribute("value") ?? "");
      } catch (error) {
        if (isProblem(error, 412)) return showAfresh(element);
        const placed = isProblem(error, 422) ? error.errors.map((fault) => placeFault(element, fault)) : [];
        if (placed.length === 0 || placed.includes(null)) fill(notice, explain(error));
        placed.find(Boolean)?.focus();
      }
    });
  });
  return element;
}

/**
 * @param {HTMLFormElement} element
 * @param {import("../../lib/types.js").Fault} fault
 */
function placeFault(element, { pointer, detail }) {
  const name = CSS.escape(pointer.slice(1));
  const control = element.querySelector(`[name="${name}"]`) ?? element.querySelector(`[name^="${name}/"]`);
  if (!(control instanceof HTMLElement)) return null;
  control.ariaInvalid = "true";
  control.closest("details")?.setAttribute("open", "");
  (control.closest("label") ?? control).append(h("span", { class: "error" }, sentence(detail)));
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
        if (isProblem(error, 412)) return showAfresh(element);
        toast(explain(error), "bad");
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
