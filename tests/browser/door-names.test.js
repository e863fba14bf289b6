// An offline door finds the people whom the server finds.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { night, openDoor, setOffline } from "./door-support.js";
import { eventually, useSite } from "./support.js";

const site = useSite();
const { people, searches } = JSON.parse(readFileSync(new URL("../names.json", import.meta.url), "utf8"));

async function offlineDoorFor(t, names) {
  const tonight = await night(site, 1);
  for (const [index, name] of names.entries()) await site.sell(tonight.show, [index + 2], { name });
  const page = await openDoor(site, t, tonight, "North");
  await setOffline(page, true);
  await page.reload();
  return { page, show: tonight.show };
}

async function assertFinds(page, q, names) {
  const found = () => page.locator(".guest strong").allTextContents();
  await page.getByLabel("Find a guest").fill("");
  await eventually(found, []);
  await page.getByLabel("Find a guest").fill(q);
  if (names.length === 0) await page.getByText("Nobody on this device’s list has that name").waitFor();
  await eventually(found, names);
}

test("people are found offline as their names are typed", async (t) => {
  const { page } = await offlineDoorFor(t, people);
  // The page waits for more than one sign.
  for (const [q, names] of Object.entries(searches).filter(([q]) => /..|\p{L}/u.test(q))) {
    await assertFinds(page, q, names);
  }
});

test("the device and the server find the same people for any part of any name", async (t) => {
  const { page, show } = await offlineDoorFor(t, people);
  const parts = people.flatMap((name) => [...name].flatMap((letter, at) => [letter, name.slice(at, at + 3)]));
  const queries = [...new Set([...parts, ...Object.keys(searches)])];
  const offline = await page.evaluate(async ([id, queries]) => {
    const { TicketList } = await import("/assets/door/list.js");
    const { matching } = await import("/assets/door/names.js");
    const { tickets } = await TicketList.stored(id);
    return queries.map((q) => matching(tickets, q).map(({ name }) => name));
  }, [show.id, queries]);
  for (const [index, q] of queries.entries()) {
    const { items } = await site.api("GET", `/v1/shows/${show.id}/guests?q=${encodeURIComponent(q)}`);
    assert.deepEqual(offline[index], items.map(({ name }) => name), q);
  }
});

test("guests are listed in alphabetical order", async (t) => {
  const sorted = ["Ärmel Holt", "de Holt", "Łukasz Holt", "Maren Holt", "Øystein Holt", "Zoë Holt"];
  const { page } = await offlineDoorFor(t, sorted.toReversed());
  await assertFinds(page, "holt", sorted);
});
