import { openShop, startPage } from "./frame.js";
import { lostPage } from "./lost.js";
import { productionPage } from "./production.js";
import { programme } from "./programme.js";
import { showPage } from "./show.js";

const asked = new URLSearchParams(location.search);
const [showId, productionId] = [asked.get("show"), asked.get("production")];
startPage(async () => {
  const shop = await openShop();
  if (showId) return showPage(showId);
  if (productionId) return productionPage(productionId);
  return asked.has("lost") ? lostPage(shop) : programme();
});
