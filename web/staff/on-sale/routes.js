import { waitingListScreen } from "./list.js";
import { liveScreen } from "./live.js";
import { settingsScreen } from "./settings.js";

/** @type {import("../router.js").Route[]} */
export const ON_SALE_ROUTES = [
  { path: "/shows/:id/on-sale", screen: settingsScreen, admin: true },
  { path: "/shows/:id/live", screen: liveScreen },
  { path: "/shows/:id/waiting-list", screen: waitingListScreen, seller: true },
];
