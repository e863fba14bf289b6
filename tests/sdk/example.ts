// Edit a show, hold seats and pay, through openapi-fetch and the types made by openapi-typescript.
// Usage: example URL ADMIN_KEY, against `boxoffice serve --demo`.

import assert from "node:assert/strict";
import createClient from "openapi-fetch";

import type { paths } from "./generated/schema.js";

const [baseUrl, adminKey] = process.argv.slice(2);
const anyone = createClient<paths>({ baseUrl });
const as = (token?: string) => createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
const show = (await anyone.GET("/v1/shows")).data!.items[1];

// Two edits with one tag: the second gets a 412, and the show as it now is.
const edit = (etag: string, body: { description?: string; hold_seconds?: number }) =>
  as(adminKey).PATCH("/v1/shows/{id}", { params: { path: { id: show.id }, header: { "If-Match": etag } }, body });
await edit(show.etag, { hold_seconds: 1200 });
const ours = { description: "With a new cast." };
const stale = (await edit(show.etag, ours)).error!;
assert.equal(stale.code, "precondition_failed");
const edited = (await edit(stale.current!.etag as string, ours)).data!;
assert.deepEqual(edited, { ...show, ...ours, hold_seconds: 1200, etag: edited.etag });

async function openCart() {
  const { id, token } = (await anyone.POST("/v1/carts", { body: { show_id: show.id } })).data!;
  const api = as(token);
  const hold = (seat_ids: number[]) => api.POST("/v1/carts/{id}/holds", { params: { path: { id } }, body: { seat_ids } });
  return { id, api, hold };
}

// A rival has one of our seats: a 207 says which, and offers another.
await (await openCart()).hold([7]);
const { id, api, hold } = await openCart();
const partly = await hold([7, 8]);
assert.deepEqual([partly.response.status, partly.data!.held], [207, [8]]);
const { cart } = (await hold(partly.data!.alternatives)).data!;

const { data: order } = await api.POST("/v1/carts/{id}/checkout", {
  params: { path: { id }, header: { "If-Match": cart.etag, "Idempotency-Key": crypto.randomUUID() } },
  body: { buyer: { email: "ada@example.org" } },
});

// The same key again is the same payment again.
const params = { path: { id: order!.id }, header: { "Idempotency-Key": crypto.randomUUID() } };
const pay = () => api.POST("/v1/orders/{id}/payments", { params, body: { method: "test" } });
const [first, again] = [await pay(), await pay()];
assert.equal(again.data!.id, first.data!.id);
assert.equal(again.response.headers.get("Idempotent-Replayed"), "true");
console.log("TypeScript paid for", order!.tickets.map((ticket) => ticket.label));
