// Every request after which staff move money by hand. Each is kept until they have been told its outcome,
// which outlives its dialog and a reload.

import { isProblem, Problem } from "../../lib/api.js";
import { slot } from "../../lib/storage.js";
import { asSeen } from "../orders/act.js";
import { isToHandBack, paymentsMade, refundsWith } from "../orders/state.js";
import { call, get, keyFor, session } from "../session.js";

/** @typedef {import("../../lib/types.js").Order} Order */

/**
 * @typedef {object} Request
 * @property {"payment" | "refund" | "change of price" | "confirmation"} kind As staff are told it.
 * @property {string} action What follows the order's path.
 * @property {string} version Requests that share it share their key, so at most one of them counts.
 * @property {any} [body]
 * @property {string} [ifMatch]
 * @property {string} [refundId] The one that is confirmed.
 */

/**
 * `known` has the ids of the payments and refunds that came before it.
 * @typedef {Request & { orderId: string, key: string, known: string[], hasStoppedAnother?: boolean }} Attempt
 */

/** @typedef {{ order: Order, moved: { method: string, amount: number }[] | null }} Outcome Null if it was not made. */

const stored = slot("sessionStorage", "attempts", /** @type {Attempt[]} */ ([]));

/** @type {Set<string>} The keys of those that someone is still waiting for. */
const underWay = new Set();

/** @type {(a: Attempt, b: Attempt) => boolean} */
const isSame = (a, b) => a.key === b.key && JSON.stringify(a.body) === JSON.stringify(b.body);

export const unsettled = () => stored.get().filter(({ key }) => !underWay.has(key));

/** @param {Attempt} attempt Gives it as it is kept now, unless it has been settled or sent again. */
export const stillUnsettled = (attempt) => unsettled().find((other) => isSame(other, attempt));

/** @param {Attempt} attempt */
export const forget = (attempt) => stored.set(stored.get().filter((other) => !isSame(other, attempt)));

/** @param {Attempt} attempt */
const keep = (attempt) => stored.set([...stored.get().filter((other) => !isSame(other, attempt)), attempt]);

/** @param {Attempt} attempt */
const send = ({ orderId, action, body, key, ifMatch }) =>
  call("POST", `/v1/orders/${orderId}/${action}`, { body, key, ifMatch });

/** @param {unknown} error Unlike a busy server's refusal, it shows that the same request has not worked before. */
const isVerdict = (error) => isProblem(error, 404, 409, 412, 422) && !error.uncertain;

/**
 * Finds out what became of an attempt, and never carries it out. Gives nothing while it could still arrive.
 * @param {Attempt} attempt
 * @returns {Promise<Outcome | undefined>}
 */
export async function findOut(attempt) {
  const { kind, body, known } = attempt;
  /** @type {Order} */
  const order = await get(`/v1/orders/${attempt.orderId}`);
  if (kind === "payment") {
    const added = paymentsMade(order).filter(({ id }) => !known.includes(id));
    const own = added.find(
      ({ method, amount, taken_by: by }) =>
        by === session.staff.name && method === body.method && amount === (body.amount ?? amount),
    );
    return added.length > 0 ? { order, moved: own ? [own] : null } : undefined;
  }
  const confirmed = order.refunds.filter(({ id }) => id === attempt.refundId);
  // Only once the order has moved on is a repeat a mere question.
  if (confirmed.some(isToHandBack) || order.etag === attempt.ifMatch) return undefined;
  const answer = await send(attempt).catch((error) => (isVerdict(error) ? null : Promise.reject(error)));
  if (!answer) return { order, moved: null };
  if (kind === "confirmation") return { order, moved: confirmed };
  if (kind === "refund") return { order, moved: refundsWith(order, answer) };
  return { order, moved: /** @type {Order} */ (answer).refunds.filter(({ id }) => !known.includes(id)) };
}

/**
 * Refused if an earlier attempt on the order has worked and staff do not know it yet.
 * @param {Order} order
 * @param {Request} request
 * @param {(answer: any) => unknown} [tell] Says what to do with the money.
 */
export async function attempt(order, request, tell) {
  const key = keyFor(`/v1/orders/${order.id}/${request.action}`, request.version);
  const known = [...paymentsMade(order), ...order.refunds].map(({ id }) => id);
  const next = { ...request, orderId: order.id, key, known };
  const earlier = unsettled().filter((other) => other.orderId === order.id && !isSame(other, next));
  for (const other of earlier) {
    if (!(await findOut(other))?.moved) continue;
    keep({ ...other, hasStoppedAnother: true });
    throw new Problem(409, { code: "idempotency_key_reused" });
  }
  keep(next);
  underWay.add(key);
  try {
    const answer = await send(next);
    await tell?.(answer);
    [...earlier, next].forEach(forget);
  } catch (error) {
    if (isVerdict(error)) forget(next);
    throw error;
  } finally {
    underWay.delete(key);
  }
}

/**
 * An attempt that holds only for the order as this desk has seen it.
 * @type {(order: Order, request: Omit<Request, "version">, tell: (answer: any) => unknown) => Promise<void>}
 */
export const attemptAsSeen = (order, request, tell) =>
  asSeen(order, (ifMatch) => attempt(order, { ...request, version: order.etag, ifMatch }, tell));
