/** @typedef {Record<string, number>} VersionVector */
/** @typedef {"in" | "out"} Direction */
/** @typedef {{ code: string } | { ticket_id: string }} Target What was scanned, or who was found by name. */

/**
 * @typedef {{ ticket_id: string, inside: boolean, conflict: boolean, last_scanned_at: string | null,
 *   last_door: string | null, last_scan_id?: string | null, version: VersionVector }} Admission
 */

/**
 * @typedef {{ number: number, scan_id: string, ticket_id: string, direction: Direction,
 *   scanned_at: string, seen: VersionVector }} OfflineScan
 */

/**
 * What is still to pay on a ticket's order. A list stored by an earlier version has neither member.
 * @typedef {{ balance_due?: number | null, currency?: string | null }} Balance
 */

/**
 * @typedef {Balance & { ticket_id: string, name: string | null, reference: string, label: string,
 *   ticket_type: string, valid: boolean }} Guest
 */

/** @typedef {Guest & { code_hash: string }} ListedTicket */

/**
 * The server's verdict, or one in its shape that the device reached `alone`.
 * @typedef {Balance & { result: string, label?: string | null, ticket_type?: string | null, name?: string | null,
 *   show_id?: string | null, valid?: boolean | null, admission?: Admission | null, alone?: boolean }} Verdict
 */

/**
 * @typedef {{ ticket_id: string, label: string | null, name: string | null, reference: string | null,
 *   scans: { direction: Direction, door: string, scanned_at: string }[] }} Conflict
 */

/**
 * What a camera or a hand scanner reports to. `onUnread` says that something new is before it.
 * @typedef {{ onScan: (text: string) => void, onUnread: () => void }} Reader
 */

/** @typedef {{ id: string, title: string, starts_at: string, time_zone: string }} Show */

export {};
