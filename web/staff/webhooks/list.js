import { isProblem } from "../../lib/api.js";
import { Refusal } from "../refusals.js";
import { go, refreshOnChange } from "../router.js";
import { getAll } from "../session.js";
import { ask } from "../ui/dialog.js";
import { bodyOf } from "../ui/edit.js";
import { button, submit } from "../ui/form.js";
import { empty, heading, lines, link, twoLines } from "../ui/layout.js";
import { WEBHOOKS } from "./data.js";
import { rewordUrlFault, webhookFields } from "./fields.js";
import { requestSecret, reveal, unansweredNotice } from "./secret.js";
import { stateBadge, typeNames } from "./words.js";

/** @type {import("../router.js").Screen} */
export async function webhooksScreen({ signal }) {
  const read = () => getAll(WEBHOOKS);
  const webhooks = await read();
  refreshOnChange(webhooks, read, { everyMs: 15_000, signal });
  const about = "Tell other systems about orders, payments, tickets and shows, as things happen.";
  return [
    heading("Webhooks", { about, actions: button("New webhook", askForWebhook, "primary") }),
    unansweredNotice(WEBHOOKS, ({ url }) => `adding ${url}`, add),
    webhooks.length ? lines(webhooks.map(webhookLine), { class: "lines card" }) : empty("There are no webhooks yet."),
  ];
}

/** @param {import("./data.js").Webhook} webhook */
const webhookLine = (webhook) => [
  twoLines(link(`/webhooks/${webhook.id}`, webhook.url, "title"), typeNames(webhook.types)),
  stateBadge(webhook),
];

function askForWebhook() {
  const fields = webhookFields();
  const controls = fields.map((field) => field.element);
  ask("New webhook", controls, submit("Add webhook"), async () => add(bodyOf(fields)));
}

/** @param {unknown} body */
async function add(body) {
  const made = await requestSecret(WEBHOOKS, body).catch((error) => {
    if (isProblem(error, "wrong_state")) throw new Refusal("There is no room for another webhook. Delete one first.");
    return rewordUrlFault(error);
  });
  await go(`/webhooks/${made.webhook.id}`);
  reveal(made);
}
