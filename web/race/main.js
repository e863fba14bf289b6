import { fill, h } from "../lib/dom.js";
import { startPage } from "../shop/frame.js";
import { EXPERIMENTS } from "./experiments.js";
import { Transcript } from "./transcript.js";

startPage(async () =>
  h(
    "div",
    { class: "stack races" },
    h(
      "header",
      { class: "stack" },
      h("p", { class: "eyebrow" }, "Concurrency control, live"),
      h("h1", {}, "Three races"),
      h(
        "p",
        { class: "muted" },
        "Each experiment sends real requests to this server at the same moment, as anonymous buyers. Open any request to read it in full. Run a race again, and the other side may win.",
      ),
    ),
    EXPERIMENTS.map(panel),
  ),
);

/** @type {(experiment: import("./experiments.js").Experiment, index: number) => HTMLElement} */
function panel({ title, control, question, run }, index) {
  const log = h("div", { class: "stack" });
  const verdict = h("p", { class: "notice" });
  const button = h("button", { class: "primary" }, "Run");
  let running = false;
  button.onclick = async () => {
    if (running) return;
    running = true;
    button.setAttribute("aria-disabled", "true");
    fill(log);
    fill(verdict);
    try {
      fill(verdict, await run(new Transcript(log)));
      verdict.className = "notice good";
    } catch (error) {
      fill(verdict, `The experiment could not finish. ${error instanceof Error ? error.message : error}`);
      verdict.className = "notice bad";
    }
    fill(button, "Run again");
    button.removeAttribute("aria-disabled");
    running = false;
  };
  return h(
    "section",
    { class: "card race", "aria-label": title },
    h(
      "div",
      { class: "stack" },
      h("p", { class: "eyebrow" }, `${index + 1} · ${control}`),
      h("h2", {}, title),
      h("p", { class: "muted" }, question),
      h("p", {}, button),
      h("div", { role: "status" }, verdict),
    ),
    log,
  );
}
