/** @type {import("../router.js").Route[]} */
export const WEBHOOK_ROUTES = [];
