// The API's resources, as openapi/openapi.json describes them.

/** @typedef {"test" | "stripe" | "cash" | "terminal" | "transfer" | "comp"} Method */

/**
 * @typedef {{ payment_methods: Method[], sends_mail: boolean, demo: boolean, public_url: string | null,
 *   now: string }} Shop
 */

/**
 * @typedef {{ id: string, status: "draft" | "on_sale" | "closed" | "cancelled", title: string,
 *   description: string, venue: string, starts_at: string, time_zone: string, currency: string,
 *   prices: Price[], ticket_fee: number, tax_basis_points: number, hold_seconds: number, payment_seconds: number,
 *   max_seats_per_buyer: number | null, max_unpaid_per_address: number | null, no_single_seats: boolean,
 *   queue_per_minute: number | null, queue_turn_seconds: number, queue_entries_per_address: number,
 *   waiting_list: boolean, offer_seconds: number,
 *   max_seats_per_cart: number, sales_start: string | null, sales_end: string | null,
 *   production_id: string | null, metadata: Record<string, string>, etag: string }} Show
 */

/** @typedef {{ id: string, url: string, small_url: string, width: number, height: number }} Picture */

/**
 * @typedef {{ name: string | null, colour: string | null, address: string | null, contact_email: string | null,
 *   contact_phone: string | null, website_url: string | null, terms_url: string | null, privacy_url: string | null,
 *   legal_name: string | null, tax_number: string | null, payment_details: string | null,
 *   locale: string, send_reminders: boolean, logo: Picture | null, etag: string }} Profile
 */

/**
 * @typedef {{ id: string, title: string, description: string, description_html: string, summary: string,
 *   running_minutes: number | null, poster: Picture | null, etag: string }} Production
 */

/**
 * @typedef {{ show: Show, availability: "available" | "nearly_full" | "all_held" | "sold_out", capacity: number,
 *   available: number, held: number, price_from: number | null, price_from_fee: number }} Listing
 */

/** @typedef {{ category: string, ticket_type: string, amount: number, staff_only: boolean }} Price */

/** @typedef {{ seats: PlanSeat[], areas: Area[], etag: string }} Plan */

/**
 * @typedef {{ id: number, section: string, row: string, number: string, label: string,
 *   category: string, x: number, y: number, accessible: boolean }} PlanSeat
 */

/** @typedef {{ id: number, name: string, category: string, capacity: number }} Area */

/**
 * @typedef {{ states: string, available: number, held: number, sold: number, blocked: number,
 *   areas: { id: number, remaining: number }[] }} Availability
 */

/** @typedef {{ name: string | null, email: string | null, phone?: string }} Buyer */

/**
 * @typedef {{ id: string, show_id: string, seat_id: number | null, area_id: number | null,
 *   label: string, category: string, accessible: boolean, ticket_type: string, amount: number,
 *   discount: number, fee: number, package_id: string | null, package_seat: string | null }} Item
 */

/**
 * @typedef {{ id: string, show_id: string | null, status: "open" | "checked_out" | "expired",
 *   items: Item[], donation: number, total: number, currency: string, expires_at: string | null, buyer: Buyer,
 *   passes_for?: string[], is_offer?: boolean,
 *   promo_code: string | null, order_id: string | null, etag: string, token?: string }} Cart
 */

/**
 * @typedef {{ outcome: string, held: number[], quantity: number, unavailable: Unavailable[],
 *   alternatives: number[], cart: Cart }} HoldResult
 */

/** @typedef {{ seat_id: number, reason: string, show_id?: string }} Unavailable */

/**
 * @typedef {{ id: string, reference: string, show_id: string | null,
 *   status: "pending" | "paid" | "expired" | "cancelled" | "refunded", buyer: Buyer,
 *   tickets: Ticket[], lines: Line[], donation: number, total: number, tax: number, amount_paid: number,
 *   amount_refunded: number, balance_due: number, amount_owed: number, currency: string,
 *   promo_code: string | null, created_at: string, paid_at: string | null, expires_at: string | null,
 *   payments: Payment[], refunds: Refund[], email_changes: EmailChange[], on_collection: boolean,
 *   locale: string | null, terms_accepted_at: string | null, marketing_consent: boolean,
 *   marketing_consent_at: string | null,
 *   renewal_of: string | null, seats_not_renewed: string[], invoices: InvoiceSummary[],
 *   reopened_as: string | null, metadata: Record<string, string>, etag: string }} Order
 */

/**
 * @typedef {{ id: string, kind: "ticket" | "fee" | "donation" | "adjustment",
 *   cause: "sale" | "comp" | "move" | "reprice" | "refund" | "cancellation", show_id: string | null,
 *   ticket_id: string | null, amount: number, tax: number, created_at: string }} Line
 */

/** @typedef {{ previous_email: string | null, changed_at: string, changed_by: string | null }} EmailChange */

/** @typedef {Item & { status: "pending" | "valid" | "void", code: string | null }} Ticket */

/**
 * @typedef {{ id: string, order_id: string, method: Method,
 *   status: "pending" | "succeeded" | "failed", amount: number, redirect_url: string | null,
 *   created_at: string, taken_by: string | null }} Payment
 */

/**
 * @typedef {{ id: string, order_id: string, payment_id: string | null, method: Method,
 *   status: "pending" | "succeeded" | "failed", amount: number, ticket_ids: string[],
 *   reason: string | null, failure_reason: string | null, pending_reason: string | null,
 *   created_at: string, taken_by: string | null }} Refund
 */

/**
 * @typedef {{ id: string, type: string, created_at: string, actor: { kind: string, name: string | null },
 *   details: { payment_id?: string, refund_id?: string, ticket_id?: string, invoice_id?: string,
 *   from?: EventPlace, to?: EventPlace,
 *   direction?: "in" | "out", scanned_at?: string, door?: string, expires_at?: string, changes?: string[] } }} LogEvent
 */

/** @typedef {{ show_id: string, label: string }} EventPlace */

/** @typedef {{ pointer: string, detail: string, reason?: string, line?: number, column?: string }} Fault */

/** @typedef {PlanSeat & { blocked: boolean, note: string, etag: string }} Seat */

/** @typedef {{ id: string, name: string, role: "door" | "viewer" | "seller" | "admin" }} Staff */

/** @typedef {Staff & { created_at: string, revoked_at: string | null, key?: string | null }} StaffKey */

/**
 * @typedef {{ id: string, code: string, show_id: string | null, percent: number | null,
 *   amount: number | null, uses: number, remaining: number, starts_at: string | null,
 *   ends_at: string | null }} PromoCode
 */

/**
 * @typedef {{ id: string, code: string | null, show_id: string | null, package_id: string | null, starts_at: string,
 *   uses: number, remaining: number }} AccessCode
 */

/**
 * @typedef {{ id: string, title: string, description: string, show_ids: string[], currency: string, prices: Price[],
 *   closed: boolean, etag: string }} Package
 */

/**
 * @typedef {{ previous_order_id: string, from_package_id: string, buyer: Buyer, order_id: string | null,
 *   status: "waiting" | "not_offered" | "offered" | "renewed" | "declined" | "lapsed", expires_at: string,
 *   seats: { label: string, outcome: string, show_id: string | null }[] }} Renewal
 */

/**
 * @typedef {{ id: string, kind: "invoice" | "credit_note", number: number, total: number, issued_at: string,
 *   due_at: string | null }} InvoiceSummary
 */

/**
 * @typedef {InvoiceSummary & { order_id: string, order_reference: string, time_zone: string, locale: string,
 *   seller: Pick<Profile, "name" | "address" | "contact_email" | "contact_phone" | "tax_number" | "payment_details">,
 *   billing_address: string, lines: InvoiceLine[], taxes: { tax_basis_points: number, amount: number, tax: number }[],
 *   currency: string, tax: number, amount_due: number, corrects: number[] }} Invoice
 */

/**
 * @typedef {{ kind: Line["kind"], ticket_id: string | null, quantity: number, amount: number, tax: number,
 *   tax_basis_points: number, ticket: { show_id: string, title: string, starts_at: string, time_zone: string,
 *   label: string, seat_id: number | null, ticket_type: string, package: string | null } | null }} InvoiceLine
 */

export {};
