// The webhooks that the overview asks an admin to look at.

import { isProblem } from "../../lib/api.js";
import { getAll, isAdmin } from "../session.js";
import { link, twoLines } from "../ui/layout.js";
import { findDelivery, TEST_TYPE, WEBHOOKS } from "./data.js";
import { trouble } from "./words.js";

export async function troubledWebhooks() {
  if (!isAdmin()) return [];
  return (await Promise.all((await getAll(WEBHOOKS)).map(linesFor))).flat();
}

/** @param {import("./data.js").Webhook} webhook */
async function linesFor(webhook) {
  const [path, why] = [`/webhooks/${webhook.id}`, trouble(webhook)];
  if (why) {
    const title = webhook.enabled ? "A webhook is failing" : "A webhook was turned off by its failures";
    return [twoLines(title, [link(path, webhook.url), ` · ${why}`])];
  }
  // It may have been deleted since it was listed.
  const givenUp = await findDelivery(webhook, ({ type }) => type !== TEST_TYPE, "failed").catch((error) =>
    isProblem(error, 404) ? null : Promise.reject(error),
  );
  const detail = [link(`${path}?status=failed`, webhook.url), " · They were given up, and can be sent again."];
  return givenUp ? [twoLines("Some events never reached a webhook", detail)] : [];
}
