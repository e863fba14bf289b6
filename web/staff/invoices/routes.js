import { ordersScreen } from "../orders/list.js";
import { underTab } from "../ui/subsections.js";
import { invoicesScreen } from "./list.js";

export const INVOICE_ROUTES = underTab("Orders", [
  { path: "/orders", screen: ordersScreen, label: "All orders" },
  { path: "/invoices", screen: invoicesScreen("invoice"), label: "Invoices" },
  { path: "/credit-notes", screen: invoicesScreen("credit_note"), label: "Credit notes" },
]);
