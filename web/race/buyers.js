// The seat that is sold twice, and the conditional write that prevents it.

import { list } from "../lib/format.js";

const BUYERS = [
  { who: "Ada", wanted: [2, 3, 4] },
  { who: "Ben", wanted: [3, 4, 5] },
];

/** @type {import("./types.js").Race} */
export const twoBuyers = {
  title: "Two buyers",
  question: "Ada and Ben each ask for three seats, and two of them are the same. Who gets what?",
  guard: "Conditional write",
  term: "A 207",
  definition:
    "is the status for “part of that worked”: the answer lists the seats that you now hold, " +
    "those that somebody else got first, and free ones nearby.",
  code: {
    guarded: "UPDATE seats SET holder = $1\nWHERE id = ANY($2)\n  AND held_until <= $now\nRETURNING id",
    unguarded: "SELECT … -- are they free?\nUPDATE seats SET holder = $1\nWHERE id = ANY($2)",
  },
  run,
};

/** @param {number[]} ids */
const numbers = (ids) => list(ids.map(String));

/** @param {import("../lib/types.js").HoldResult} result */
function gist({ held, unavailable }) {
  const lost = unavailable.map((seat) => seat.seat_id);
  return `Holds ${numbers(held)}${lost.length ? `; too late for ${numbers(lost)}` : ""}`;
}

/** @type {import("./types.js").Race["run"]} */
async function run(log) {
  const carts = await Promise.all(BUYERS.map(() => log.stage.openCart()));
  /** @type {Map<number, string[]>} Who was told that they hold each seat. */
  const holders = new Map();
  /** @type {(title: string, wishes: { buyer: number, seat_ids: number[] }[]) => Promise<any[]>} */
  const ask = async (title, wishes) => {
    const calls = wishes.map(({ buyer, seat_ids }) => {
      const [{ who }, { path, token: credential }] = [BUYERS[buyer], carts[buyer]];
      return { who, method: "POST", path: `${path}/holds`, credential, body: { seat_ids }, expect: [200, 207], gist };
    });
    const results = (await log.step(title, calls)).map(({ body }) => body);
    for (const [index, { held }] of results.entries())
      for (const id of held) holders.set(id, [...(holders.get(id) ?? []), calls[index].who]);
    return results;
  };

  const results = await ask(
    "Both ask at once",
    BUYERS.map(({ wanted }, buyer) => ({ buyer, seat_ids: wanted })),
  );
  const short = results.findIndex(({ unavailable }) => unavailable.length > 0);
  if (short >= 0)
    await ask(`${BUYERS[short].who} takes the free seats that the 207 offered`, [
      { buyer: short, seat_ids: results[short].alternatives },
    ]);

  const seats = [...holders].sort(([a], [b]) => a - b);
  const twice = seats.filter(([, names]) => names.length > 1).map(([id]) => id);
  return {
    sound: twice.length === 0,
    verdict: twice.length
      ? `Both looked before either wrote, so both were given seats ${numbers(twice)}. They will meet in the aisle.`
      : `${BUYERS[short].who} came second, and kept what was still free. No seat went to both.`,
    facts: seats.map(([id, names]) => ({ label: `seat ${id}`, value: list(names), wrong: names.length > 1 })),
  };
}
