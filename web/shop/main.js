import { openShop, startPage } from "./frame.js";
import { programme } from "./programme.js";
import { showPage } from "./show.js";

const showId = new URLSearchParams(location.search).get("show");
startPage(async () => {
  await openShop();
  return showId ? showPage(showId) : programme();
});
