// Reading productions, for every screen that names one.

import { get, getAll } from "../session.js";

/** @typedef {import("../../lib/types.js").Production} Production */

/** @type {() => Promise<Production[]>} Oldest first. */
export const allProductions = () => getAll("/v1/productions");

/** @type {(id: string) => Promise<Production>} */
export const getProduction = (id) => get(`/v1/productions/${id}`);

/** @type {(id: string) => Promise<import("../../lib/types.js").Show[]>} Its dates, in order. */
export const getRun = (id) => getAll("/v1/shows", { production_id: id });
