// Keep another system in step: note its ids in metadata, and find a payment in the feed.
// Usage: sync URL ADMIN_KEY, against `boxoffice serve --demo`. It goes on from example.ts.

import assert from "node:assert/strict";
import createClient from "openapi-fetch";

import "./example.js";
import type { components, paths } from "./generated/schema.js";

const [baseUrl, adminKey] = process.argv.slice(2);
const as = (token?: string) => createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
const admin = as(adminKey);
const show = (await admin.GET("/v1/shows")).data!.items[1];

// An edit leaves alone what it does not name, and null removes one entry.
const edit = (body: components["schemas"]["ShowPatch"]) =>
  admin.PATCH("/v1/shows/{id}", { params: { path: { id: show.id }, header: { "If-Match": "*" } }, body });
await edit({ metadata: { crm: "42", draft: "yes" } });
await edit({ metadata: { draft: null } });
const edited = (await edit({ title: "Earnest, revived" })).data!;
assert.deepEqual([edited.prices, edited.metadata], [show.prices, { crm: "42" }]);

const viewer = as((await admin.POST("/v1/keys", { body: { name: "CRM", role: "viewer" } })).data!.key!);
const [order] = (await viewer.GET("/v1/orders", { params: { query: { show_id: show.id } } })).data!.items;
const isOurs = ({ type, details }: components["schemas"]["Event"]) =>
  type === "payment.succeeded" && details.payment_id === order.payments[0].id;

// The feed, in small pages. A real reader stores `after` with what it has done.
const read = async (after?: string) =>
  (await viewer.GET("/v1/events", { params: { query: { after, limit: 3 } } })).data!.items;
let [pages, found] = [0, 0];
for (let events = await read(); events.length > 0; events = await read(events.at(-1)!.id)) {
  found += events.filter(isOurs).length;
  pages += 1;
}
assert.ok(pages > 1);
assert.equal(found, 1);
console.log("TypeScript found its payment in", pages, "pages of events");
