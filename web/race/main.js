import { Problem } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { openShop, startPage } from "../shop/frame.js";
import { twoBuyers } from "./buyers.js";
import { twoEditors } from "./editors.js";
import { fivePayments } from "./payments.js";
import { simulatedStage } from "./simulation.js";
import { realStage } from "./stage.js";
import { Transcript } from "./transcript.js";

const INTRODUCTION =
  "Two requests that are each correct can do harm when they arrive together. Run each race against this server, " +
  "then switch its guard off to see, in a simulation, what goes wrong. Every run gets a show of its own.";
const REAL = "Real requests to this server. Open one to read it in full.";
const SIMULATED = "Simulation: a careless server, imitated in this page. The real one’s guards cannot be switched off.";

startPage(async () => {
  await openShop();
  return h(
    "div",
    { class: "stack races" },
    h(
      "header",
      { class: "stack" },
      h("p", { class: "eyebrow" }, "Concurrency control, live"),
      h("h1", {}, "Three races"),
      h("p", { class: "muted" }, INTRODUCTION),
    ),
    [twoEditors, twoBuyers, fivePayments].map(panel),
    h("p", { class: "muted" }, "To send such requests yourself, ", h("a", { href: "/docs/" }, "try the API"), "."),
  );
});

/** @type {(race: import("./types.js").Race, index: number) => HTMLElement} */
function panel({ title, question, guard, term, definition, code, run }, index) {
  const guardOn = h("input", { type: "checkbox", role: "switch", checked: true, onchange: start });
  const button = h("button", { class: "primary", onclick: start }, "Run");
  const source = h("figure", {}, listing(code, false));
  const track = h("div", { class: "track stack" }, h("p", { class: "empty" }, "The requests will appear here."));
  const result = h("div", { class: "result", role: "status" });

  // Each run writes into elements of its own, so a newer run simply replaces one that is under way.
  async function start() {
    const simulated = !guardOn.checked;
    const [steps, outcome] = [h("ol", { class: "plain stack" }), h("div", { class: "stack" })];
    track.classList.toggle("simulated", simulated);
    fill(track, h("p", { class: simulated ? "notice warn" : "hint" }, simulated ? SIMULATED : REAL), steps);
    fill(source, listing(code, simulated));
    fill(result, outcome);
    try {
      const stage = simulated ? simulatedStage() : await realStage();
      fill(outcome, conclusion(await run(new Transcript(steps, stage)), simulated));
    } catch (error) {
      const cause = error instanceof Error && !(error instanceof Problem) ? error.message : "";
      fill(outcome, h("p", { class: "notice warn" }, `The race could not finish. ${cause} Run it again in a moment.`));
    }
  }

  return h(
    "section",
    { class: "card race", "aria-label": title },
    h(
      "div",
      { class: "brief stack" },
      h("p", { class: "eyebrow" }, `${index + 1} · ${guard}`),
      h("h2", {}, title),
      h("p", { class: "muted" }, question),
      h("p", {}, h("dfn", {}, term), ` ${definition}`),
      h("div", { class: "row" }, button, h("label", { class: "check" }, guardOn, "Guard")),
      source,
    ),
    h("div", { class: "stack" }, track, result),
  );
}

/** @type {(code: import("./types.js").Race["code"], simulated: boolean) => HTMLElement[]} */
function listing(code, simulated) {
  return [
    h("figcaption", { class: "hint" }, simulated ? "What the simulation imitates" : "The server’s part, simplified"),
    h("pre", {}, simulated ? code.unguarded : code.guarded),
  ];
}

/** @type {(outcome: import("./types.js").Outcome, simulated: boolean) => HTMLElement[]} */
function conclusion({ sound, verdict, facts }, simulated) {
  const tiles = facts.map(({ label, value, wrong }) =>
    h("div", { class: wrong ? "bad" : null }, h("dt", {}, label), h("dd", {}, value)),
  );
  return [
    h("p", { class: `notice ${sound ? "good" : "bad"}` }, simulated && h("strong", {}, "In the simulation: "), verdict),
    h("dl", { class: "facts" }, tiles),
  ];
}
