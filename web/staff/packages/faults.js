// Why a package cannot be saved, in staff's words.

import { isProblem } from "../../lib/api.js";
import { invalid } from "../refusals.js";

/** @type {Record<string, string>} By the fault's `reason`. */
const REASONS = {
  currencies_differ: "These dates are sold in different currencies. Keep only those of one currency",
  no_common_seats:
    "No seat is on all of these dates. Each needs a seating plan, with the same sections, rows and numbers",
  no_priced_seats: "None of these prices is for a seat that all the dates have. Give a price for such seats",
};

/** @type {(error: unknown) => never} */
export function rewordFault(error) {
  const fault = isProblem(error, "validation_failed") && error.errors[0];
  if (fault && fault.reason && REASONS[fault.reason]) throw invalid(fault.pointer.slice(1), REASONS[fault.reason]);
  if (fault && fault.pointer.startsWith("/show_ids/")) {
    const gone = fault.detail.includes("no such show") && "A date has been deleted. Check the prices, then save again";
    throw invalid("show_ids", gone || `${fault.detail}. Remove it`);
  }
  throw error;
}
