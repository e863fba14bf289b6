import { download } from "../ui/download.js";
import { hint } from "../ui/layout.js";
import { toast } from "../ui/toast.js";
import { reportHeading } from "./heading.js";
import { period, periodFilter } from "./period.js";

/** @type {import("../router.js").Screen} */
export async function ledgerScreen({ query }) {
  const days = await periodFilter("/takings/ledger", query, { usual: "Last month", action: "Download", work: save });
  const about = "A CSV file for the accountant, with a row for every charge, payment and refund.";
  return [
    ...reportHeading("/takings/ledger", "Ledger", { about }),
    days.element,
    hint("Its columns Charged, Tax and Money can each be summed, one currency at a time. It names no buyers."),
  ];
}

/** @type {(days: import("./period.js").Days, zone: string | undefined) => Promise<void>} */
async function save([first, last], zone) {
  const name = ["ledger", first && `from ${first}`, last && `to ${last}`].filter(Boolean).join(" ");
  await download("/v1/ledger.csv", `${name}.csv`, { ...period(first, last, zone), time_zone: zone });
  toast("The ledger is downloaded.");
}
