// Three-way merges of lists and of prose.

import assert from "node:assert/strict";
import { test } from "node:test";

import { alignRows, combineTexts } from "../../web/staff/ui/merge.js";

test("rows are lined up by name, through additions, removals, renamings and a new order", () => {
  const rows = (text) => text.match(/\w/g)?.map((name) => ({ name })) ?? [];
  for (const [seen, yours, theirs, expected] of [
    ["ab", "abc", "abd", "aaa bbb --d -c-"],
    ["abc", "bc", "abc", "a-a bbb ccc"],
    ["abc", "abc", "bc", "aa- bbb ccc"],
    ["ab", "ax", "ab", "aaa bxb"],
    ["ab", "ba", "abc", "bbb aaa --c"],
    ["ab", "abc", "ba", "bbb aaa -c-"],
    ["a", "ac", "ac", "aaa -cc"],
    ["a", "aa", "a", "aaa -a-"],
    ["", "a", "", "-a-"],
  ]) {
    const aligned = alignRows(rows(seen), rows(yours), rows(theirs), (row) => row.name);
    const names = aligned.map((versions) => versions.map((row) => row?.name ?? "-").join(""));
    assert.equal(names.join(" "), expected, `${seen}, ${yours}, ${theirs}`);
  }
});

test("changes to different words are combined, and those to the same words are not", () => {
  const seen = "Doors at 7. One interval.\nNo latecomers.";
  const theirs = seen.replace("7", "6");
  for (const [yours, expected] of [
    ["Doors at 7. Two intervals.\nNo latecomers.", "Doors at 6. Two intervals.\nNo latecomers."],
    ["Doors at 7. One interval.", "Doors at 6. One interval."],
    [`New! ${theirs}`, `New! ${theirs}`],
    [seen.replace("7", "8"), null],
    ["", null],
  ]) {
    assert.equal(combineTexts(seen, yours, theirs), expected, yours);
  }
  assert.equal(combineTexts(seen, "All new. ".repeat(1000), theirs), null);
  assert.equal(combineTexts("七時。休憩あり", "六時。休憩あり", "七時。休憩なし"), "六時。休憩なし");
});
