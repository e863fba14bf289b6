import { webhookScreen } from "./detail.js";
import { webhooksScreen } from "./list.js";

/** @type {import("../router.js").Route[]} */
export const WEBHOOK_ROUTES = [
  { path: "/webhooks", screen: webhooksScreen, tab: "Webhooks", admin: true },
  { path: "/webhooks/:id", screen: webhookScreen, admin: true },
];
