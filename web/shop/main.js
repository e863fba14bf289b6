import { startPage } from "./frame.js";
import { programme } from "./programme.js";
import { showPage } from "./show.js";

const showId = new URLSearchParams(location.search).get("show");
startPage(() => (showId ? showPage(showId) : programme()));
