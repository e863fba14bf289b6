// Sending a draft to one's own address.

import { isProblem } from "../../lib/api.js";
import { field, fill, h } from "../../lib/dom.js";
import { slot } from "../../lib/storage.js";
import { Refusal } from "../refusals.js";
import { post, session } from "../session.js";
import { form, NOTHING_TO_SAVE, submit } from "../ui/form.js";

/** @type {(error: unknown) => never} The mail server's own words are the best clue, so they are passed on. */
function explainMailServer(error) {
  if (!isProblem(error, "wrong_state", "provider_unavailable")) throw error;
  const [, answer] = error.detail.match(/did not take it: (.*)/s) ?? [];
  const advice =
    error.code === "wrong_state" && answer
      ? "The mail server refused the test. Check the address. If it is right, tell whoever runs the server."
      : "The mail server cannot be used at the moment. Try again, and if that fails, tell whoever runs the server.";
  throw new Refusal(answer ? `${advice} The reason given: “${answer}”` : advice);
}

/**
 * @param {import("../../lib/types.js").Show} show
 * @param {() => import("./draft.js").Words | null} finishedWords
 */
export function trialForm(show, finishedWords) {
  const remembered = slot("localStorage", `test-address.${session.staff.id}`, "");
  const address = h("input", {
    name: "to",
    value: remembered.get(),
    required: true,
    maxlength: 254,
    inputmode: "email",
    autocomplete: "email",
    autocapitalize: "none",
  });
  const outcome = h("p", { class: "notice good", role: "status" });
  const send = async () => {
    const [words, to] = [finishedWords(), address.value.trim()];
    fill(outcome);
    if (!words) return;
    remembered.set(to);
    await post(`/v1/shows/${show.id}/messages/test`, { ...words, to }).catch(explainMailServer);
    fill(outcome, `A test is on its way to ${to}, and to nobody else.`);
  };
  const controls = h("div", { class: "with-button" }, field("Your email address", address), submit("Send a test", ""));
  return form(send, [controls, outcome], null, NOTHING_TO_SAVE);
}
