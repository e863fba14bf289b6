// A logo or a poster. It saves by itself and redraws only itself, so a form beside it keeps what is typed.

import { blob, isProblem } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { explain, isUnanswered, Refusal } from "../refusals.js";
import { call, get } from "../session.js";
import { asSeenBy } from "./as-seen.js";
import { agree } from "./dialog.js";
import { button, submit } from "./form.js";
import { card, empty, hint, row } from "./layout.js";

const MOST_BYTES = 5 * 2 ** 20;
const TOO_HEAVY = "That file is larger than 5 MB. Save the picture at a smaller size, then try again.";

/** @param {unknown} error */
function refusalOf(error) {
  if (isProblem(error, 413)) return TOO_HEAVY;
  if (isProblem(error, 415)) return "That file is not a PNG, JPEG or WebP picture. Save it as one of those.";
  return explain(error);
}

/**
 * @param {object} picture
 * @param {"logo" | "poster"} picture.name The owner's member, and the end of its own path.
 * @param {string} picture.path The owner's.
 * @param {any} picture.owner As it was read.
 * @param {string} picture.advice
 * @param {(owner: any) => unknown} [picture.onChanged]
 */
export function pictureCard({ name, path, owner, advice, onChanged }) {
  const asSeen = asSeenBy((/** @type {any} */ resource) => resource[name]?.id);
  const picker = h("input", { type: "file", accept: "image/png,image/jpeg,image/webp", hidden: true });
  const view = h("div", { class: "stack" });
  const news = h("div", { role: "status" });
  /** @type {(text: string, tone?: string) => void} */
  const say = (text, tone = "") => fill(news, h("p", { class: `notice ${tone}` }, text));

  const draw = () => {
    const picture = owner[name];
    const pick = h(
      "button",
      { type: "button", "data-key": "pick", onclick: () => picker.click() },
      picture ? `Replace the ${name}` : `Upload a ${name}`,
    );
    fill(
      view,
      picture ? h("img", { class: name, src: picture.small_url, alt: `The ${name}` }) : empty(`There is no ${name}.`),
      row(pick, picture && button(`Remove the ${name}`, remove, "quiet")),
    );
  };

  /** @param {any} current */
  const adopt = (current) => {
    owner = current;
    draw();
    onChanged?.(current);
  };

  /** @type {(file?: File) => Promise<boolean>} Whether what is stored is this file, or no file. */
  const holds = async (file) =>
    file && owner[name] ? (await blob(owner[name].url)).size === file.size : !file && !owner[name];

  /** @param {File} [file] None removes the picture. */
  const store = async (file) => {
    if (file && file.size > MOST_BYTES) throw new Refusal(TOO_HEAVY);
    try {
      const method = file ? "PUT" : "DELETE";
      adopt(await asSeen(owner, (ifMatch) => call(method, `${path}/${name}`, { body: file, ifMatch })));
    } catch (error) {
      if (!isProblem(error, 412) && !isUnanswered(error)) throw error;
      adopt(await get(path).catch(() => Promise.reject(error)));
      if (await holds(file)) return;
      const cause = isProblem(error, 412) ? `Someone else has changed the ${name}` : "The connection was lost";
      throw new Refusal(`${cause}, and your change is not saved. This is what is stored now.`);
    }
  };

  /** @param {File} [file] */
  const change = async (file) => {
    say(file ? "Uploading…" : "Removing…");
    view.inert = true;
    await store(file).then(
      () => say(`The ${name} is ${file ? "saved" : "removed"}.`, "good"),
      (error) => say(refusalOf(error), "bad"),
    );
    view.inert = false;
    if (document.activeElement === document.body) view.querySelector("button")?.focus({ preventScroll: true });
  };

  const remove = async () => {
    const warning = h("p", {}, "To have it back, you will need its file.");
    if (await agree(`Remove the ${name}?`, [warning], submit("Remove", "danger"))) await change();
  };

  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (file) await change(file);
    // Browsers report no change when a corrected file is picked under the same name.
    picker.value = "";
  });
  draw();
  const title = name === "logo" ? "Logo" : "Poster";
  return card(title, view, news, hint(`${advice} PNG, JPEG or WebP, up to 5 MB. It is saved at once.`), picker);
}
