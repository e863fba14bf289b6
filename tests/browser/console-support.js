// Steps that the console's tests share.

import { once } from "node:events";
import { createServer } from "node:net";
import { after } from "node:test";

import { ADMIN_KEY } from "./support.js";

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
