// Steps that the console's tests share.

import { once } from "node:events";
import { createServer } from "node:net";
import { after } from "node:test";

import { ADMIN_KEY, loseAnswers } from "./support.js";

/** The flags for a mail server that refuses everything, so that each mail shows as a failed job. */
export async function refusingMailServer() {
  const server = createServer((socket) => socket.on("error", () => {}).end("554 No mail today\r\n"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => server.close());
  return ["--smtp-url", `smtp://127.0.0.1:${server.address().port}`, "--mail-from", "box@example.org"];
}

/** A signed-in console at `path`. */
export async function openConsole(site, t, path, { key = ADMIN_KEY, ...options } = {}) {
  const page = await site.open(t, `/staff#key=${key}`, options);
  await heading(page, "Overview").waitFor();
  if (path !== "/") await visit(page, path);
  return page;
}

/** Goes to another screen and waits until it is drawn. */
export async function visit(page, path) {
  await page.evaluate(async (hash) => {
    location.hash = hash;
    await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
  }, path);
  await page.locator('main[aria-busy="false"]').waitFor();
}

export const heading = (page, name) => page.getByRole("heading", { name, exact: true });
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
export const see = (page, text) => page.getByText(text).first().waitFor();
export const type = (page, label, text) => page.getByLabel(label).first().fill(text);

/** Presses keys on the map, whose cursor starts at the first free seat. */
export async function onMap(page, ...keys) {
  for (const key of keys) await page.getByRole("application", { name: "Seat map" }).press(key);
}

export function pickFile(page, name, content) {
  const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
  return page.getByLabel("Plan file").setInputFiles(file);
}

/** Changes what the page is told of an order, for states that only Stripe can bring about. */
export function retell(page, order, change) {
  return page.route(`**/v1/orders/${order.id}`, async (route) => {
    const json = await (await route.fetch()).json();
    change(json);
    await route.fulfill({ json });
  });
}

/** Answers the browser's own next question, and gives its words once `action` has raised it. */
export async function answer(page, isYes, action) {
  const asked = page.waitForEvent("dialog").then(async (question) => {
    await (isYes ? question.accept() : question.dismiss());
    return question.message() || question.type();
  });
  return (await Promise.all([asked, action()]))[0];
}

/** Presses a button whose request is carried out, though no attempt is answered. */
export async function pressUnanswered(page, name, url) {
  await loseAnswers(page, url, Infinity);
  await press(page, name);
  await see(page, "No answer came");
  await page.unroute(url);
}

export const readOrder = (site, order) => site.api("GET", `/v1/orders/${order.id}`);
export const payFor = (site, order, method, amount) =>
  site.api("POST", `/v1/orders/${order.id}/payments`, { method, amount });

/** Payments or refunds, as in ["cash 2000"]. */
export const inShort = (entries) => entries.map(({ method, amount }) => `${method} ${amount}`);

/** An order that a buyer has made online, and so with the show's fee, and paid by `method`. */
export async function buyOnline(site, show, seatIds, { donation = 0, method = "test" } = {}) {
  const { id, token } = await site.api("POST", "/v1/carts", { show_id: show.id }, { credential: null });
  const asBuyer = { credential: token, ifMatch: "*" };
  await site.api("POST", `/v1/carts/${id}/holds`, { seat_ids: seatIds }, { credential: token });
  const { etag } = await site.api("PATCH", `/v1/carts/${id}`, { donation }, asBuyer);
  const buyer = { name: "Ada Buyer", email: "ada@example.org" };
  const order = await site.api("POST", `/v1/carts/${id}/checkout`, { buyer }, { ...asBuyer, ifMatch: etag });
  if (method) await payFor(site, order, method);
  return readOrder(site, order);
}

/** A show's prices with a cheaper and a dearer type beside the €25 one. */
export const THREE_TYPES = [
  { category: "Standard", amount: 2500 },
  { category: "Standard", ticket_type: "Child", amount: 1000 },
  { category: "Standard", ticket_type: "Patron", amount: 4000 },
];
