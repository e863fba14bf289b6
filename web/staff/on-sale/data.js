// What the server tells of a waiting room and a waiting list.

import { find } from "../session.js";

/** @typedef {import("../../lib/types.js").Show} Show */

/**
 * @typedef {{ state: string, entries: number, admitted_through: number, seed_hash: string, seed?: string,
 *   drawn?: number }} Room
 */

/** @typedef {"waiting" | "admitted" | "holding" | "paid" | "left"} Measure */
/** @typedef {{ at: string } & Record<Measure, number>} Sample */

/**
 * @typedef {{ id: string, show_id: string, any_date: boolean, email: string, quantity: number,
 *   status: "unconfirmed" | "waiting" | "offered" | "taken" | "lapsed", accessible_quantity: number,
 *   category: string | null, created_at: string, offer_ends_at: string | null, link: string,
 *   cart?: import("../../lib/types.js").Cart }} Entry
 */

/** @param {Show} show */
export const hasRoom = (show) => show.queue_per_minute !== null;

/** @type {(show: Show) => Promise<Room | null>} Null for a draft, and for a show that never had one. */
export const getRoom = async (show) => (show.status === "draft" ? null : find(`/v1/shows/${show.id}/queue`));
