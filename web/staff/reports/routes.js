import { endOfDayScreen } from "./end-of-day.js";
import { ledgerScreen } from "./ledger.js";
import { takingsScreen } from "./takings.js";
import { taxScreen } from "./tax.js";

/** @type {import("../router.js").Route[]} */
export const REPORT_ROUTES = [
  { path: "/takings", screen: takingsScreen, tab: "Takings" },
  { path: "/takings/day", screen: endOfDayScreen },
  { path: "/takings/tax", screen: taxScreen },
  { path: "/takings/ledger", screen: ledgerScreen },
];
