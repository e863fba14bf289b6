// Setting webhooks up in the console, and seeing what they deliver.

import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { follow, heading, openConsole, press, see, type, visit } from "./console-support.js";
import { assertAccessible, eventually, loseAnswers, PHONE, useSite } from "./support.js";

const site = useSite(["--webhook-network", "127.0.0.1"]);

const webhooks = async () => (await site.api("GET", "/v1/webhooks")).items;
const read = ({ id }) => site.api("GET", `/v1/webhooks/${id}`);
const patch = ({ id }, body) => site.api("PATCH", `/v1/webhooks/${id}`, body, { ifMatch: "*" });
const deliveryRows = (page) => page.locator(".deliveries > li");

/** Answers with its `status`, and asks for an hour's peace, so that only the test sends anything again. */
async function startReceiver(t) {
  const receiver = { status: 200, requests: [] };
  const server = createServer(async (request, response) => {
    receiver.requests.push({ headers: request.headers, body: await text(request) });
    response.writeHead(receiver.status, { "Retry-After": "3600" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(async () => {
    for (const { id } of await webhooks()) await site.api("DELETE", `/v1/webhooks/${id}`, undefined, { ifMatch: "*" });
    server.close().closeAllConnections();
  });
  return Object.assign(receiver, { url: `http://127.0.0.1:${server.address().port}/hook` });
}

/** Sends a test, and gives the signatures that it came with: each as its place among `secrets`. */
async function signersOfTest(page, receiver, secrets) {
  await press(page, "Send a test");
  await see(page, "The test arrived. The receiver answered 200.");
  const { headers, body } = receiver.requests.at(-1);
  const signed = `${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`;
  const keys = secrets.map((secret) => Buffer.from(secret.replace("whsec_", ""), "base64"));
  const expected = keys.map((key) => `v1,${createHmac("sha256", key).update(signed).digest("base64")}`);
  return headers["webhook-signature"].split(" ").map((signature) => expected.indexOf(signature));
}

async function takeSecret(page) {
  await press(page, "Copy");
  await see(page, "Copied");
  await press(page, "Done");
  return page.evaluate(() => navigator.clipboard.readText());
}

/** The request is carried out, but a proxy answers with an error that the page does not retry by itself. */
async function pressInVain(page, name, url) {
  const carryOut = (route) => route.fetch().then(() => route.fulfill({ status: 500 }));
  await page.route(url, carryOut, { times: 1 });
  await press(page, name);
  await see(page, "No answer came");
}

test("lost answers to adding and rotating make one webhook, and lose no secret", async (t) => {
  const receiver = await startReceiver(t);
  const options = { permissions: ["clipboard-read", "clipboard-write"], expectedError: /status of 500/ };
  const page = await openConsole(site, t, "/webhooks", options);
  await press(page, "New webhook");
  await type(page, "URL", "http://127.0.0.2/");
  await press(page, "Add webhook");
  await see(page, "Must be a public https:// address.");
  await type(page, "URL", receiver.url);
  await page.getByLabel("Only the ones I choose").check();
  await press(page, "Add webhook");
  await see(page, "Choose at least one.");
  const { schemas } = JSON.parse(readFileSync(new URL("../../openapi/openapi.json", import.meta.url))).components;
  const offered = await page.getByRole("checkbox").evaluateAll((boxes) => boxes.map((box) => box.value));
  assert.deepEqual(offered, schemas.EventType.enum);
  await assertAccessible(page);

  await page.getByLabel("Order paid").check();
  await pressInVain(page, "Add webhook", "**/v1/webhooks");
  await page.getByLabel("Show created").check();
  await press(page, "Add webhook");
  await see(page, "Your earlier attempt went through");
  const secrets = [await takeSecret(page)];
  assert.deepEqual((await webhooks()).map(({ url, types }) => [url, types]), [[receiver.url, ["order.paid"]]]);
  assert.deepEqual(await signersOfTest(page, receiver, secrets), [0]);

  await press(page, "Rotate secret");
  await pressInVain(page, "Rotate", "**/rotate-secret");
  await page.reload();
  await press(page, "Finish and show the secret");
  secrets.push(await takeSecret(page));
  await see(page, "The old secret signs too until");
  const [{ overlap_ends_at: end }] = await webhooks();
  assert.equal(Math.round((Date.parse(end) - Date.now()) / 3_600_000), 24);
  assert.deepEqual(await signersOfTest(page, receiver, secrets), [1, 0]);

  await press(page, "Rotate secret");
  await page.getByLabel("The old secret signs too").selectOption("Not at all: it has leaked");
  await press(page, "Rotate");
  secrets.push(await takeSecret(page));
  await see(page, "Only the newest secret signs.");
  assert.deepEqual(await signersOfTest(page, receiver, secrets), [2]);
  const left = await page.evaluate(() => JSON.stringify([sessionStorage, localStorage, document.body.innerHTML]));
  assert.doesNotMatch(left, /whsec_|No answer came/);
});

test("failures reach the overview, and deliveries can be read and sent again", async (t) => {
  const receiver = await startReceiver(t);
  const webhook = await site.api("POST", "/v1/webhooks", { url: receiver.url, types: ["order.created"] });
  const show = await site.createShow();
  receiver.status = 503;
  const orders = [];
  for (let seat = 1; seat <= 26; seat++) orders.push(await site.order(show, [seat]));
  const deliveries = `/v1/webhooks/${webhook.id}/deliveries`;
  await eventually(async () => (await site.api("GET", deliveries)).items.filter(({ error }) => error).length, 26);
  const page = await openConsole(site, t, "/", PHONE);
  await see(page, "A webhook is failing");
  await follow(page, receiver.url);
  await see(page, /has failed\. The receiver answered 503/);
  await press(page, "Show more");
  const oldest = deliveryRows(page).nth(25);
  assert.match(await oldest.innerText(), /Order placed Waiting.*1 attempt.*503.*Next attempt/s);
  assert.equal(await oldest.getByRole("link").getAttribute("href"), `#/orders/${orders[0].id}`);

  receiver.status = 200;
  await oldest.getByText("Payload").click();
  await oldest.getByRole("button", { name: "Send again" }).click();
  await oldest.getByText("Arrived").waitFor();
  assert.ok(await oldest.getByText(orders[0].id).isVisible(), "the payload stays open");
  await page.getByLabel("Status").selectOption("Arrived");
  await eventually(() => deliveryRows(page).count(), 1);
  await assertAccessible(page);
  await page.getByLabel("Status").selectOption("Waiting");
  await press(page, "Send all that have not arrived");
  await press(page, "Send them");
  await see(page, "25 deliveries are being sent again.");
  await see(page, "No deliveries have this status.");
  assert.equal(receiver.requests.length, 52);

  receiver.status = 410;
  await press(page, "Send a test");
  await see(page, "The test failed. The receiver answered 410 Gone.");
  await see(page, "So the webhook was turned off.");
  await visit(page, "/");
  await see(page, "A webhook was turned off by its failures");
  await follow(page, receiver.url);
  await press(page, "Turn on");
  await see(page, "The webhook is on.");
  await visit(page, "/");
  await see(page, "Nothing needs attention.");

  // Giving an event up takes three days, so the failed test is retold as one.
  await page.route(/status=failed/, async (route) => {
    const { items } = await (await route.fetch()).json();
    await route.fulfill({ json: { items: items.map((item) => ({ ...item, type: "order.paid" })) } });
  });
  await page.reload();
  await see(page, "Some events never reached a webhook");
  await follow(page, receiver.url);
  await deliveryRows(page).getByText("Order paid Given up").waitFor();
});

test("edits merge, a change of health refuses nothing, and only admins get here", async (t) => {
  const receiver = await startReceiver(t);
  const webhook = await site.api("POST", "/v1/webhooks", { url: receiver.url, types: ["show.created", "order.paid"] });
  const fail = async () => {
    receiver.status = 500;
    await site.api("POST", `/v1/webhooks/${webhook.id}/test`);
    await eventually(async () => Boolean((await read(webhook)).failing_since), true);
  };
  const page = await openConsole(site, t, `/webhooks/${webhook.id}`);
  await press(page, "Edit");
  await page.getByLabel("Ticket moved").check();
  await patch(webhook, { url: `${receiver.url}/2`, types: ["show.created"] });
  await fail();
  await press(page, "Save");
  await see(page, "Saved, along with someone else's changes to URL and Events.");
  const { url, types } = await read(webhook);
  assert.deepEqual([url, types], [`${receiver.url}/2`, ["ticket.moved", "show.created"]]);

  const { key } = await site.api("POST", "/v1/keys", { name: "Desk", role: "seller" });
  const seller = await openConsole(site, t, "/", { key });
  await see(seller, "Nothing needs attention.");
  await visit(seller, "/webhooks");
  await heading(seller, "Not found").waitFor();

  await loseAnswers(page, `**/v1/webhooks/${webhook.id}`, 1);
  await press(page, "Turn off");
  await see(page, "Events wait while it is off");
  await site.createShow();
  receiver.status = 200;
  await press(page, "Turn on");
  await eventually(() => JSON.parse(receiver.requests.at(-1).body).type, "show.created");

  await press(page, "Delete");
  await patch(webhook, { types: null });
  await press(page, "Delete webhook");
  await see(page, "This has changed since you opened it");
  await see(page, "All events");
  await press(page, "Delete");
  await fail();
  await press(page, "Delete webhook");
  await see(page, "There are no webhooks yet.");
});
