import assert from "node:assert/strict";
import { test } from "node:test";

import { money, moneyInput, parseMoney } from "../../web/lib/format.js";

const digitsOf = (text) => text.replace(/\D/g, "");

test("amounts follow ISO 4217 where custom drops the decimals", () => {
  assert.equal(digitsOf(money(4500, "EUR")), "4500");
  assert.equal(digitsOf(money(4500, "EUR", { short: true })), "45");
  assert.equal(digitsOf(money(4550, "EUR", { short: true })), "4550");
  assert.equal(digitsOf(money(1050, "JPY")), "1050");
  assert.equal(digitsOf(money(1050, "ISK")), "1050");
  assert.equal(digitsOf(money(123456, "IDR")), "123456");
  assert.equal(moneyInput(450000, "HUF"), "4500.00");
  assert.equal(moneyInput(1050, "IQD"), "1.050");
});

test("money is read as people type it, and refused where it is ambiguous", () => {
  const euros = {
    45: 4500,
    45.5: 4550,
    " 45,50 € ": 4550,
    ".5": 50,
    "1,250.00": 125000,
    "1.250,00": 125000,
    19.99: 1999,
  };
  for (const [text, amount] of Object.entries(euros)) assert.equal(parseMoney(text, "EUR"), amount, text);
  for (const text of ["", "free", "-5", "1,250", "1.2.3", "1e3"])
    assert.equal(parseMoney(text, "EUR"), null, text);
  for (const text of ["1050", "¥1,050", "１０５０", "1050.00"])
    assert.equal(parseMoney(text, "JPY"), 1050, text);
  assert.equal(parseMoney("10.5", "JPY"), null);
  assert.equal(parseMoney("1.050", "KWD"), 1050);
});
