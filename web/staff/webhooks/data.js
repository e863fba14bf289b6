// Webhooks and their deliveries, as the API has them.

import { get } from "../session.js";
import { asSeenBy } from "../ui/as-seen.js";

/**
 * @typedef {object} Webhook
 * @property {string} id
 * @property {string} url
 * @property {string[] | null} types Null for all.
 * @property {boolean} enabled
 * @property {string | null} failing_since
 * @property {string | null} last_error
 * @property {string | null} overlap_ends_at
 * @property {string} created_at
 * @property {string} etag
 */

/**
 * @typedef {object} Delivery
 * @property {string} event_id
 * @property {string} type
 * @property {"pending" | "succeeded" | "failed"} status
 * @property {number} attempts
 * @property {string | null} last_attempt_at
 * @property {string | null} next_attempt_at
 * @property {number | null} response_status
 * @property {string | null} error
 * @property {string} payload
 * @property {string} created_at
 */

export const WEBHOOKS = "/v1/webhooks";
export const TEST_TYPE = "webhook.test";

/** @param {{ id: string }} webhook */
export const pathOf = ({ id }) => `${WEBHOOKS}/${id}`;

/**
 * The newest delivery that matches, on whichever page it is.
 * @param {{ id: string }} webhook
 * @param {(delivery: Delivery) => boolean} matches
 * @param {Delivery["status"]} [status]
 * @returns {Promise<Delivery | undefined>}
 */
export async function findDelivery(webhook, matches, status) {
  let cursor = null;
  do {
    const page = await get(`${pathOf(webhook)}/deliveries`, { status, limit: 50, cursor });
    const found = page.items.find(matches);
    if (found) return found;
    cursor = page.next_cursor;
  } while (cursor);
}

/** The server raises the tag when a webhook starts or stops failing, which is no reason to refuse an admin. */
export const unlessEdited = asSeenBy((/** @type {Webhook} */ it) => [it.url, it.types, it.overlap_ends_at]);
