import { webhookScreen } from "./detail.js";
import { webhooksScreen } from "./list.js";

export const WEBHOOK_ROUTES = [
  { path: "/webhooks", screen: webhooksScreen, label: "Webhooks", admin: true },
  { path: "/webhooks/:id", screen: webhookScreen, admin: true },
];
