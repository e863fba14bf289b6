import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible, useSite } from "./support.js";

const site = useSite(["--demo"]);

const RACES = [
  {
    name: "Two editors",
    term: "An ETag",
    real: [[200, 200, 200, 200, 412], /both changes are there.*Ada Buyer.*new@example.org/],
    simulated: [[200, 200, 200, 200, 200], /lost update.*(Adaemail|old@example.org)/],
  },
  {
    name: "Two buyers",
    term: "A 207",
    real: [[200, 200, 207], /No seat went to both\.(seat \d(Ada|Ben)){6}$/],
    simulated: [[200, 200], /both were given seats 3 and 4/],
  },
  {
    name: "One payment, five times",
    term: "An idempotency key",
    real: [[200, 201, 201, 201, 201, 201], /The other 4 got.*price£25.00charged£25.00/],
    simulated: [[200, 201, 201, 201, 201, 201], /charged 5 times.*charged£125.00/],
  },
];

async function assertOutcome(race, [statuses, verdict]) {
  await race.locator(".result .notice").waitFor();
  assert.match(await race.getByRole("status").textContent(), verdict);
  const badges = await race.locator(".badge").allTextContents();
  assert.deepEqual(badges.map((text) => parseInt(text)).sort(), statuses);
}

test("each race explains its term and shows its answers, twice over, and leaves the demo as it was", async (t) => {
  const read = (list) => site.api("GET", `/v1/${list}`);
  const demo = () => Promise.all(["shows", "carts", "orders", "takings"].map(read));
  const before = await demo();
  const page = await site.open(t, "/race");
  for (const { name, term, real } of [...RACES, ...RACES]) {
    const race = page.getByRole("region", { name });
    await race.getByText(`${term} is `).waitFor();
    await race.getByRole("button", { name: /^Run/ }).click();
    await assertOutcome(race, real);
  }
  await page.locator("summary", { hasText: "precondition_failed" }).click();
  await page.getByText('"current"').waitFor();
  await assertAccessible(page);
  assert.deepEqual(await demo(), before);
});

test("with its guard off, each race goes wrong in a simulation that asks the server nothing", async (t) => {
  const page = await site.open(t, "/race");
  await page.getByRole("heading", { name: "Three races" }).waitFor();
  const asked = [];
  page.on("request", (request) => request.url().includes("/v1/") && asked.push(request.url()));
  for (const { name, simulated } of RACES) {
    const race = page.getByRole("region", { name });
    await race.getByRole("switch").uncheck();
    await assertOutcome(race, simulated);
    await race.getByText("Simulation: ").first().waitFor();
  }
  await assertAccessible(page);
  assert.deepEqual(asked, []);

  const race = page.getByRole("region", { name: RACES[0].name });
  await race.getByRole("switch").check();
  await assertOutcome(race, RACES[0].real);
});
