import { ordersScreen } from "../orders/list.js";

/** @type {import("../router.js").Route[]} */
export const INVOICE_ROUTES = [{ path: "/orders", screen: ordersScreen, tab: "Orders" }];
