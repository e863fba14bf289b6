// A message as its readers will see it, and how many they are.

import { fill, h } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { call } from "../session.js";
import { button, explain } from "../ui/form.js";
import { hint, stack } from "../ui/layout.js";

/** @typedef {import("./draft.js").Words} Words */
/** @typedef {{ recipients: number, without_email: number, text: string, html: string }} Preview */

const TYPING_PAUSE_MS = 300;

/** @type {(showId: string, words: Words) => Promise<Preview>} */
export const readPreview = (showId, body) =>
  call("POST", `/v1/shows/${showId}/messages/preview`, { body, retry: true });

/** @param {Preview} preview */
export const unreached = ({ without_email: orders }) =>
  orders > 0 && `${count(orders, "order has", "orders have")} no email address, and must be told another way.`;

/** Mail has inline styles, which only the policy of /mail-preview allows. */
export function mailFrame() {
  const element = h("iframe", { class: "mail", src: "/mail-preview", title: "The mail" });
  /** @type {Promise<HTMLElement>} */
  const loaded = new Promise((resolve) =>
    element.addEventListener("load", () => {
      const root = element.contentDocument?.documentElement;
      if (!root) return;
      // Following a link would take the frame away.
      root.addEventListener("click", (event) => event.preventDefault());
      const fit = () => element.style.setProperty("height", `${root.offsetHeight}px`);
      new ResizeObserver(() => requestAnimationFrame(fit)).observe(root);
      resolve(root);
    }),
  );
  /** @param {string} html */
  const show = async (html) => {
    // eslint-disable-next-line no-restricted-properties -- The server escapes people's text, and no script runs.
    (await loaded).innerHTML = html;
  };
  return { element, show };
}

/**
 * @param {import("../../lib/types.js").Show} show
 * @param {() => Words} words
 * @param {AbortSignal} signal
 */
export function livePreview(show, words, signal) {
  const [frame, plain, fault] = [mailFrame(), h("pre", { class: "plain-mail" }), h("div", { class: "contents" })];
  const reach = h("p", { class: "notice" }, "Counting the audience…");
  let [latest, timer] = [0, 0];

  const read = async () => {
    const [turn, { subject, text }] = [++latest, words()];
    try {
      const preview = await readPreview(show.id, { subject: subject || "Your subject", text: text || "Your text." });
      if (turn !== latest) return;
      frame.show(preview.html);
      fill(plain, preview.text);
      fill(reach, h("strong", {}, `It will reach ${count(preview.recipients, "order")}.`), " ", unreached(preview));
      fill(fault);
    } catch (error) {
      const text = `The preview is out of date. ${explain(error)} `;
      if (turn === latest) fill(fault, h("p", { class: "notice bad" }, text, button("Try again", read, "small")));
    }
  };
  const update = () => {
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || read(), latest === 0 ? 0 : TYPING_PAUSE_MS);
  };
  const element = stack(
    fault,
    frame.element,
    hint("Each buyer's mail also has a link to their order, and the lines around your text in their language."),
    h("details", {}, h("summary", { class: "small" }, "As plain text"), plain),
  );
  return { element, reach, update };
}
