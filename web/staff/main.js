// Signs in, then shows the screen that the address names.

import { isProblem } from "../lib/api.js";
import { byId, fill, h } from "../lib/dom.js";
import { keyInLink, onKeyChanged, staffKey } from "../lib/staff-key.js";
import { loadProfile } from "../lib/venue.js";
import { AUDIENCE_ROUTES } from "./audience/routes.js";
import { COUNTER_ROUTES } from "./counter/routes.js";
import { INVOICE_ROUTES } from "./invoices/routes.js";
import { keysScreen } from "./keys.js";
import { ON_SALE_ROUTES } from "./on-sale/routes.js";
import { printScreen } from "./orders/actions.js";
import { orderScreen } from "./orders/detail.js";
import { moveScreen } from "./orders/move.js";
import { overviewScreen } from "./overview.js";
import { packageScreen } from "./packages/detail.js";
import { editPackageScreen, newPackageScreen } from "./packages/form.js";
import { packagesScreen } from "./packages/list.js";
import { watchAttempts } from "./payments/late-news.js";
import { unpaidScreen } from "./payments/unpaid.js";
import { presalesScreen } from "./presales/screen.js";
import { productionScreen } from "./productions/detail.js";
import { editProductionScreen, newProductionScreen } from "./productions/form.js";
import { productionsScreen } from "./productions/list.js";
import { promosScreen } from "./promos.js";
import { explain } from "./refusals.js";
import { REPORT_ROUTES } from "./reports/routes.js";
import { failure, startRouter } from "./router.js";
import { seatsScreen } from "./seats/screen.js";
import { uploadScreen } from "./seats/upload.js";
import { closeConsole, isAdmin, isSeller, session, signIn, signOut } from "./session.js";
import { showScreen } from "./shows/detail.js";
import { editShowScreen, newShowScreen } from "./shows/form.js";
import { showsScreen } from "./shows/list.js";
import { signInScreen } from "./sign-in.js";
import { underTab } from "./ui/subsections.js";
import { showMasthead } from "./venue/brand.js";
import { venueScreen } from "./venue/screen.js";
import { WEBHOOK_ROUTES } from "./webhooks/routes.js";

/** @type {import("./router.js").Route[]} */
const ROUTES = [
  { path: "/", screen: overviewScreen, tab: "Overview" },
  ...COUNTER_ROUTES,
  ...INVOICE_ROUTES,
  { path: "/orders/:id", screen: orderScreen },
  { path: "/orders/:id/move", screen: moveScreen, seller: true },
  { path: "/orders/:id/print", screen: printScreen, seller: true },
  { path: "/unpaid", screen: unpaidScreen, tab: "Unpaid" },
  ...underTab("Shows", [
    { path: "/shows", screen: showsScreen, label: "All dates" },
    { path: "/productions", screen: productionsScreen, label: "Productions" },
    { path: "/productions/new", screen: newProductionScreen, admin: true },
    { path: "/productions/:id", screen: productionScreen },
    { path: "/productions/:id/edit", screen: editProductionScreen, admin: true },
    { path: "/packages", screen: packagesScreen, label: "Packages" },
    { path: "/packages/new", screen: newPackageScreen, admin: true },
    { path: "/packages/:id", screen: packageScreen },
    { path: "/packages/:id/edit", screen: editPackageScreen, admin: true },
  ]),
  { path: "/shows/new", screen: newShowScreen, admin: true },
  { path: "/shows/:id", screen: showScreen },
  { path: "/shows/:id/edit", screen: editShowScreen, admin: true },
  { path: "/shows/:id/plan", screen: uploadScreen, admin: true },
  { path: "/shows/:id/seats", screen: seatsScreen },
  ...ON_SALE_ROUTES,
  ...AUDIENCE_ROUTES,
  ...REPORT_ROUTES,
  ...underTab("Codes", [
    { path: "/promos", screen: promosScreen, label: "Promo codes", admin: true },
    { path: "/presales", screen: presalesScreen, label: "Presales", admin: true },
  ]),
  ...underTab("Settings", [
    { path: "/venue", screen: venueScreen, label: "Venue", admin: true },
    { path: "/keys", screen: keysScreen, label: "Staff keys", admin: true },
    ...WEBHOOK_ROUTES,
  ]),
];

/** The key of a sign-in link, which must not stay in the address bar or the history. */
function takeLinkedKey() {
  const key = keyInLink(location.hash);
  if (key) history.replaceState(null, "", location.pathname);
  return key;
}

/** @param {string} key */
async function enter(key) {
  await signIn(key);
  if (session.staff.role === "door") return location.replace("/door");
  const routes = ROUTES.filter((route) => (isAdmin() || !route.admin) && (isSeller() || !route.seller));
  const tabs = routes.map(({ path, tab }) => tab && h("a", { href: `#${path}` }, tab));
  fill(byId("sections"), tabs, isSeller() && h("a", { href: "/door" }, "Door"));
  byId("sections").hidden = false;
  const leave = h("button", { class: "quiet small", onclick: signOut }, "Sign out");
  fill(byId("account"), h("span", {}, session.staff.name), leave);
  onKeyChanged(closeConsole);
  startRouter(routes);
  if (isSeller()) watchAttempts();
}

addEventListener("hashchange", (event) => {
  if (!keyInLink(location.hash)) return;
  event.stopImmediatePropagation();
  location.reload();
});

/** @param {string | null} key */
async function start(key) {
  try {
    if (key) await enter(key);
    else fill(byId("screen"), signInScreen(enter));
  } catch (error) {
    const refused = isProblem(error, 401);
    fill(byId("screen"), refused ? signInScreen(enter, explain(error)) : failure(error, () => start(key)));
  }
}

// The console works without the venue's name, and says itself when the server is out of reach.
loadProfile().then(showMasthead, () => {});
start(takeLinkedKey() ?? staffKey());
