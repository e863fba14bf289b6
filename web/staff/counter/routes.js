import { pickScreen } from "./pick.js";
import { sellPackageScreen, sellShowScreen } from "./screen.js";

/** @type {import("../router.js").Route[]} */
export const COUNTER_ROUTES = [
  { path: "/counter", screen: pickScreen, tab: "Counter", seller: true },
  { path: "/counter/:id", screen: sellShowScreen, seller: true },
  { path: "/counter/packages/:id", screen: sellPackageScreen, seller: true },
];
