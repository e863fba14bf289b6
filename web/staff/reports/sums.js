import { groupBy } from "../../lib/group.js";

/** @type {<Amount extends string>(rows: Record<Amount, number>[], amount: Amount) => number} */
export const sum = (rows, amount) => rows.reduce((total, row) => total + row[amount], 0);

/** @type {<Row extends { currency: string }>(rows: Row[]) => [currency: string, rows: Row[]][]} */
export const byCurrency = (rows) => [...groupBy(rows, (row) => row.currency)];
