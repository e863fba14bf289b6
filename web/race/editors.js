// The lost update, and the version check that prevents it.

/** @typedef {import("../lib/types.js").Cart} Cart */

const BEFORE = { name: "Ada", email: "old@example.org" };
const EDITORS = /** @type {const} */ ([
  { who: "Phone", member: "name", value: "Ada Buyer" },
  { who: "Laptop", member: "email", value: "new@example.org" },
]);

/** @type {import("./types.js").Race} */
export const twoEditors = {
  title: "Two editors",
  question:
    "One cart is open on a phone and a laptop. Each changes a different detail and saves the whole form. " +
    "Does one overwrite the other?",
  guard: "Version check",
  term: "An ETag",
  definition:
    "is a version label that comes with each read; a save sends it back as its condition (If-Match), " +
    "and is refused with a 412 if somebody else has saved since.",
  code: {
    guarded: "UPDATE carts SET buyer = …\nWHERE id = $1 AND version = $2",
    unguarded: "UPDATE carts SET buyer = …\nWHERE id = $1",
  },
  run,
};

/** @type {import("./types.js").Race["run"]} */
async function run(log) {
  const { path, token: credential, etag } = await log.stage.openCart();
  await log.prepare("PATCH", path, { credential, ifMatch: etag, body: { buyer: BEFORE } });
  const cart = { path, credential, gist: (/** @type {Cart} */ { buyer }) => `${buyer.name}, ${buyer.email}` };
  const read = (/** @type {string} */ who) => ({ ...cart, who, method: "GET", expect: [200] });
  /** @type {(editor: typeof EDITORS[number], seen: Cart) => import("./transcript.js").Call} */
  const save = ({ who, member, value }, seen) => {
    const body = { buyer: { ...seen.buyer, [member]: value } };
    return { ...cart, who, method: "PATCH", ifMatch: seen.etag, body, expect: [200, 412] };
  };

  const reads = await log.step("Both read the same version", [read("Phone"), read("Laptop")]);
  const saves = await log.step(
    "Both save at once",
    EDITORS.map((editor, index) => save(editor, reads[index].body)),
  );
  const refused = saves.findIndex(({ status }) => status === 412);
  const [{ body: last }] = await (refused < 0
    ? log.step("The cart afterwards", [read("Ada")])
    : log.step("The 412 brings the newer cart, so the loser merges and saves again", [
        save(EDITORS[refused], saves[refused].body.current),
      ]));

  const lost = EDITORS.find(({ member, value }) => last.buyer[member] !== value);
  return {
    sound: !lost,
    verdict: lost
      ? `Both were told 200, yet the ${lost.who.toLowerCase()}’s change is gone. This is a lost update.`
      : "The second save got a 412 instead of overwriting the first. After its merge, both changes are there.",
    facts: EDITORS.map(({ member }) => ({ label: member, value: last.buyer[member], wrong: member === lost?.member })),
  };
}
