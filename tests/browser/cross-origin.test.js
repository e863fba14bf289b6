// Another site's front end, which `--allow-origin` lets in.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";

import { eventually, useSite } from "./support.js";

async function otherSite() {
  const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end("<p>Elsewhere"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const [listed, unlisted] = [await otherSite(), await otherSite()];
const site = useSite(["--allow-origin", listed]);

/** Calls the API from inside the page, and gives what the browser lets it see. */
function call(page, method, path, body, headers = {}) {
  const options = { method, body: JSON.stringify(body), headers: { "Content-Type": "application/json", ...headers } };
  return page.evaluate(
    async ([url, options]) => {
      const response = await fetch(url, options);
      return { status: response.status, headers: Object.fromEntries(response.headers), body: await response.json() };
    },
    [site.url + path, options],
  );
}

function firstAvailability(page, show) {
  const listen = (url) =>
    new Promise((resolve, reject) => {
      const stream = new EventSource(url);
      stream.addEventListener("snapshot", ({ data }) => {
        stream.close();
        resolve(JSON.parse(data));
      });
      stream.onerror = () => reject(new Error("no stream"));
    });
  return page.evaluate(listen, `${site.url}/v1/shows/${show.id}/availability/stream`);
}

test("a listed origin holds seats, reads our headers, edits by tag and follows availability", async (t) => {
  const show = await site.createShow();
  const page = await site.open(t, listed);
  const { body: cart } = await call(page, "POST", "/v1/carts", { show_id: show.id });
  const path = `/v1/carts/${cart.id}`;
  const bearer = { Authorization: `Bearer ${cart.token}` };

  const hold = () => call(page, "POST", `${path}/holds`, { seat_ids: [1] }, { ...bearer, "Idempotency-Key": "one" });
  const { body: held } = await hold();
  assert.deepEqual(held.held, [1]);
  assert.equal((await hold()).headers["idempotent-replayed"], "true");

  const { etag } = (await call(page, "GET", path, undefined, bearer)).headers;
  assert.equal(etag, held.cart.etag);
  const edit = () => call(page, "PATCH", path, { buyer: { name: "Ada" } }, { ...bearer, "If-Match": etag });
  assert.equal((await edit()).body.buyer.name, "Ada");
  assert.equal((await edit()).status, 412);

  // A snapshot may be half a second old.
  await eventually(async () => (await firstAvailability(page, show)).states.slice(0, 2), "ha");
});

test("an origin that is not listed can neither open a cart nor follow availability", async (t) => {
  const show = await site.createShow();
  const page = await site.open(t, unlisted, { expectedError: /blocked by CORS policy/ });
  await assert.rejects(call(page, "POST", "/v1/carts", { show_id: show.id }), /Failed to fetch/);
  await assert.rejects(firstAvailability(page, show), /no stream/);
  assert.deepEqual((await site.api("GET", `/v1/carts?show_id=${show.id}`)).items, []);
});
