// Giving a webhook a new secret.

import { isProblem } from "../../lib/api.js";
import { field, h } from "../../lib/dom.js";
import { Refusal } from "../refusals.js";
import { refresh } from "../router.js";
import { ask } from "../ui/dialog.js";
import { button, submit } from "../ui/form.js";
import { card, row, select } from "../ui/layout.js";
import { pathOf, unlessEdited } from "./data.js";
import { requestSecret, reveal, unansweredNotice } from "./secret.js";
import { overlapText } from "./words.js";

/** @typedef {import("./data.js").Webhook} Webhook */

/** @type {[seconds: string, label: string][]} */
const OVERLAPS = [
  ["3600", "For an hour"],
  ["86400", "For a day"],
  ["604800", "For a week"],
  ["0", "Not at all: it has leaked"],
];

/** @param {Webhook} webhook */
const rotationOf = (webhook) => `${pathOf(webhook)}/rotate-secret`;

/** @param {Webhook} webhook */
export const secretCard = (webhook) =>
  card("Secret", h("p", {}, overlapText(webhook)), row(button("Rotate secret", () => askForOverlap(webhook))));

/** @param {Webhook} webhook */
export const unansweredRotation = (webhook) =>
  unansweredNotice(rotationOf(webhook), () => "rotating the secret", (body) => rotate(webhook, body));

/** @param {Webhook} webhook */
function askForOverlap(webhook) {
  const overlap = select(OVERLAPS, { name: "overlap_seconds", value: "86400" });
  const advice = "Give the receiver the new secret in that time. After it, a receiver with the old one refuses events.";
  const content = [field("The old secret signs too", overlap, advice)];
  ask("Rotate the secret?", content, submit("Rotate"), () => rotate(webhook, { overlap_seconds: +overlap.value }));
}

/**
 * @param {Webhook} webhook
 * @param {unknown} body
 */
async function rotate(webhook, body) {
  const made = await unlessEdited(webhook, (etag) => requestSecret(rotationOf(webhook), body, etag)).catch((error) => {
    const advice = "Too many old secrets still sign. Wait until they have stopped, or choose “Not at all”.";
    throw isProblem(error, "wrong_state") ? new Refusal(advice) : error;
  });
  reveal(made, overlapText(made.webhook));
  await refresh();
}
