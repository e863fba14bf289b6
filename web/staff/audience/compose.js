// The form for a message, beside the mail that it makes.

import { field, fill, h } from "../../lib/dom.js";
import { canStore } from "../../lib/storage.js";
import { ask } from "../ui/dialog.js";
import { button, form, submit } from "../ui/form.js";
import { card, hint, stack } from "../ui/layout.js";
import { BLANK, sameWords } from "./draft.js";
import { livePreview } from "./preview.js";
import { askToSend } from "./send.js";
import { trialForm } from "./trial.js";

const UNSURE = `Sending has not been confirmed. If the message went out, it will appear under Sent.
  Sending it again is safe: it goes only once.`;
const WENT_THROUGH = "Your last message did go out, though no answer came. It is listed under Sent.";

/**
 * @param {import("../../lib/types.js").Show} show
 * @param {import("./draft.js").Draft} draft
 * @param {() => Promise<import("./sent.js").Message[]>} readSent
 * @param {AbortSignal} signal
 */
export function composer(show, draft, readSent, signal) {
  const oninput = () => draft.write({ subject: subject.value, text: text.value });
  const subject = h("input", { name: "subject", required: true, maxlength: 200, autocomplete: "off", oninput });
  const text = h("textarea", { name: "text", required: true, maxlength: 10_000, rows: 10, oninput });
  const words = () => ({ subject: subject.value.trim(), text: text.value.trim() });
  const isWritten = () => !sameWords(words(), BLANK);
  const preview = livePreview(show, words, signal);
  const outcome = h("div", { class: "contents", role: "status" });

  const askToDiscard = () =>
    ask("Discard this draft?", [], submit("Discard", "danger"), async () => {
      draft.write(BLANK);
      draft.noteAttempt(null);
    });
  const discard = button("Discard draft", askToDiscard, "quiet");
  const writing = form(
    () => askToSend(show, words(), draft, readSent),
    [
      outcome,
      field("Subject", subject),
      field("Text", text, "Plain text. An empty line starts a paragraph. It is not translated."),
      preview.reach,
      canStore && hint("This browser keeps your draft until you send or discard it."),
    ],
    [submit("Review and send"), discard],
    { isEdited: () => !canStore && isWritten() },
  );

  draft.onChange = () => {
    const { stored } = draft;
    // Setting a value would move the caret.
    if (subject.value !== stored.subject) subject.value = stored.subject;
    if (text.value !== stored.text) text.value = stored.text;
    const news = stored.attempt ? UNSURE : stored.wentThrough ? WENT_THROUGH : "";
    const tone = stored.attempt ? "warn" : "good";
    if (news !== outcome.textContent) fill(outcome, news && h("p", { class: `notice ${tone}` }, news));
    discard.hidden = !isWritten();
    preview.update();
  };
  draft.onChange();

  const trial = trialForm(show, () => (writing.reportValidity() ? words() : null));
  return h(
    "div",
    { class: "composer" },
    stack(card("New message", writing), card("Try it first", trial)),
    card("Preview", preview.element),
  );
}
