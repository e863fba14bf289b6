// Signing out, at the door or in the console, stops this device from handing in its scans.

import { count } from "../lib/format.js";
import { unsyncedLedgers } from "./ledger.js";

/** True if no scans are waiting, or if staff agree to leave them on the device. */
export async function mayLeaveUnsentScans() {
  // A browser that stores nothing has no scans to lose.
  const ledgers = await unsyncedLedgers().catch(() => []);
  const unsent = ledgers.flatMap((ledger) => ledger.queue).length;
  const warning =
    `This device has ${count(unsent, "scan")} that the box office has not heard of. ` +
    "Other doors will not know until someone signs in at the door here again. Sign out?";
  return unsent === 0 || confirm(warning);
}
