import { field, h } from "../lib/dom.js";
import { form, NOTHING_TO_SAVE, submit } from "./ui/form.js";

/**
 * @param {(key: string) => Promise<void>} enter
 * @param {string} [refusal] Why the key that was tried did not work.
 */
export function signInScreen(enter, refusal) {
  const key = h("input", { type: "password", required: true, autocomplete: "current-password" });
  return h(
    "section",
    { class: "card stack sign-in" },
    h("h1", {}, "Staff sign-in"),
    refusal && h("p", { class: "notice warn" }, refusal),
    form(
      () => enter(key.value.trim()),
      [field("Staff key", key, "Paste your key or your sign-in link. An admin can make you one.")],
      [submit("Sign in")],
      NOTHING_TO_SAVE,
    ),
  );
}
