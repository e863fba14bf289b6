// Editing a webhook, turning it off and on, and deleting it.

import { isProblem } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { go } from "../router.js";
import { call } from "../session.js";
import { ask } from "../ui/dialog.js";
import { editInDialog, patchTo } from "../ui/edit.js";
import { button, done, submit } from "../ui/form.js";
import { toast } from "../ui/toast.js";
import { pathOf, unlessEdited } from "./data.js";
import { rewordUrlFault, webhookFields } from "./fields.js";

/** @typedef {import("./data.js").Webhook} Webhook */

/** @param {Webhook} webhook */
export const actions = (webhook) => [
  button("Edit", () => edit(webhook)),
  button(webhook.enabled ? "Turn off" : "Turn on", () => turn(webhook, !webhook.enabled)),
  button("Delete", () => askToDelete(webhook), "danger"),
];

/** @param {Webhook} webhook */
function edit(webhook) {
  editInDialog("Edit the webhook", {
    resource: webhook,
    fields: webhookFields(),
    save: (changes, seen) => patchTo(pathOf(webhook))(changes, seen).catch(rewordUrlFault),
  });
}

/**
 * @param {Webhook} webhook
 * @param {boolean} enabled
 */
async function turn(webhook, enabled) {
  await unlessEdited(webhook, (ifMatch) => call("PATCH", pathOf(webhook), { body: { enabled }, ifMatch, retry: true }));
  await done(enabled ? "The webhook is on. What has waited is sent now." : "The webhook is off.");
}

/** @param {Webhook} webhook */
function askToDelete(webhook) {
  const warning = `Nothing more is sent to ${webhook.url}, not even what is waiting. This cannot be undone.`;
  const content = [h("p", {}, warning), h("p", {}, "To pause it and lose nothing, turn it off instead.")];
  ask("Delete this webhook?", content, submit("Delete webhook", "danger"), async () => {
    await unlessEdited(webhook, (ifMatch) => call("DELETE", pathOf(webhook), { ifMatch, retry: true })).catch(
      (error) => isProblem(error, 404) || Promise.reject(error),
    );
    await go("/webhooks");
    toast("The webhook is deleted.");
  });
}
