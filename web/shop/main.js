import { basketPage, waitingBasket } from "./basket-page.js";
import { openShop, startPage } from "./frame.js";
import { allowJoining } from "./list/join.js";
import { entryPage } from "./list/page.js";
import { lostPage } from "./lost.js";
import { packagePage } from "./package.js";
import { productionPage } from "./production.js";
import { programme } from "./programme.js";
import { queueStrips } from "./room/strip.js";
import { showPage } from "./show.js";

const asked = new URLSearchParams(location.search);
const [showId, packageId, productionId] = ["show", "package", "production"].map((name) => asked.get(name));
startPage(async () => {
  const shop = await openShop();
  allowJoining(shop);
  if (showId) return showPage(showId);
  if (packageId) return packagePage(packageId);
  return [queueStrips(), await pageWithoutSeats(shop)];
});

/** @param {import("../lib/types.js").Shop} shop */
function pageWithoutSeats(shop) {
  if (asked.has("basket")) return basketPage();
  if (asked.has("waiting")) return entryPage();
  if (asked.has("lost")) return lostPage(shop);
  return Promise.all([waitingBasket(), productionId ? productionPage(productionId) : programme()]);
}
