import { counterScreen, pickShowScreen } from "./screen.js";

/** @type {import("../router.js").Route[]} */
export const COUNTER_ROUTES = [
  { path: "/counter", screen: pickShowScreen, tab: "Counter", seller: true },
  { path: "/counter/:id", screen: counterScreen, seller: true },
];
