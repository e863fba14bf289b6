// "Check my place": the draw's figures, and what the browser makes of them.

import { fill, h } from "../../lib/dom.js";
import { say } from "../../lib/messages.js";
import { rank, sha256 } from "./draw.js";

/** @typedef {{ seed: string, drawn: number, number: number, position: number, seed_hash: string }} Draw */

/** @param {Draw} draw Its hash is the one that this browser kept on entering. */
export function placeCheck(draw) {
  const { seed, drawn, number, seed_hash } = draw;
  const result = h("div", { role: "status" });
  const progress = h("progress", { "aria-label": say("room-check.working"), hidden: true });
  const ontoggle = async () => {
    if (result.hasChildNodes()) return;
    fill(result, say("room-check.working"));
    progress.hidden = false;
    const [tone, text] = await verdict(draw, (share) => (progress.value = share));
    progress.hidden = true;
    fill(result, h("p", { class: `notice ${tone}`, role: tone === "bad" && "alert" }, text));
  };
  const figures = [
    [say("room-check.seed"), seed],
    [say("room-check.hash"), seed_hash],
    [say("room-check.number"), number],
    [say("room-check.drawn"), drawn],
  ];
  return h(
    "details",
    { class: "place-check", ontoggle },
    h("summary", {}, say("room-check")),
    h(
      "div",
      { class: "stack small" },
      result,
      progress,
      h("p", {}, number > drawn ? say("room-check.late") : say("room-check.proves")),
      h("p", {}, say("room-check.limits")),
      h("dl", {}, figures.map(([name, value]) => [h("dt", {}, name), h("dd", {}, h("code", {}, value))])),
      h("p", { class: "muted" }, say("room-check.method")),
      number <= drawn && h("p", {}, h("code", {}, `${seed}:${drawn}:${number}`)),
    ),
  );
}

/** @type {(draw: Draw, onProgress: (share: number) => void) => Promise<[tone: string, text: string]>} */
async function verdict(draw, onProgress) {
  const { position } = draw;
  // Browsers withhold it from plain-http origins.
  if (!crypto.subtle) return ["warn", say("room-check.unable")];
  if ((await sha256(draw.seed)) !== draw.seed_hash) return ["bad", say("room-check.wrong-seed")];
  const found = await rank(draw, onProgress);
  if (found !== position) return ["bad", say("room-check.wrong-place", { found, position })];
  return ["good", say("room-check.right", { position })];
}
