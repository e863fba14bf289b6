// The steps that the door's tests share.

import { PHONE } from "./support.js";

let nights = 0;

/** A show with one paid order, and a door key. */
export async function night(site, seats = 3, fields = {}) {
  const show = await site.createShow({ title: `Night ${++nights} of Hamlet`, ...fields });
  const order = await site.sell(show, Array.from({ length: seats }, (_, index) => index + 1));
  const { key, id: keyId } = await site.api("POST", "/v1/keys", { name: "Usher", role: "door" });
  return { show, order, key, keyId, codes: order.tickets.map((ticket) => ticket.code) };
}

/** A device of its own, with its list and the page stored. */
export async function openDoor(site, t, { show, key }, name, options = PHONE) {
  const page = await site.open(t, `/door#key=${key}`, options);
  await page.getByLabel("Name of this door").fill(name);
  await page.getByRole("button", { name: show.title }).click();
  await status(page, "ready for offline");
  return page;
}

export function status(page, text) {
  return page.locator("#status").getByText(text).waitFor();
}

export function setOffline(page, offline) {
  return page.context().setOffline(offline);
}

/** The text of the verdict that `act` brings. */
export async function verdict(page, act) {
  await page.evaluate(() => document.querySelector(".verdict")?.classList.add("old"));
  await act();
  return page.locator(".verdict:not(.idle, .old)").innerText();
}

/** Types as a hand scanner does, wherever the focus is. */
export async function scan(page, text, ending = "Enter") {
  await page.locator(".verdict").waitFor();
  return verdict(page, () => page.keyboard.type(text).then(() => page.keyboard.press(ending)));
}

/** Has the door wait for its scans' answers until the function that this returns is called. */
export async function bePatient(page) {
  await page.evaluate(() => {
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    window.patience = new AbortController();
    AbortSignal.timeout = (ms) => (ms === 2000 ? window.patience.signal : timeout(ms));
  });
  return () => page.evaluate(() => window.patience.abort());
}

/** The headline of the large panel. */
export function headline(page) {
  return page.locator("#verdict h2").innerText();
}

export function refund(site, { order }, ticket) {
  return site.api("POST", `/v1/orders/${order.id}/refunds`, { ticket_ids: [order.tickets[ticket].id] });
}

export async function moveToAnotherShow(site, { order }, ticket) {
  const exchange = { ticket_id: order.tickets[ticket].id, seat_id: 1, show_id: (await site.createShow()).id };
  await site.api("POST", `/v1/orders/${order.id}/exchanges`, exchange);
}

export function attendance(site, { show }) {
  return site.api("GET", `/v1/shows/${show.id}/attendance`);
}

export async function conflicts(site, { show }) {
  return (await site.api("GET", `/v1/shows/${show.id}/scans/conflicts`)).items;
}
