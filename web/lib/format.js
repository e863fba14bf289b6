// Money and dates, in the reader's locale. Amounts are integers in the ISO 4217 minor unit.

// Intl's digits are the customary ones: none for HUF or IDR, where ISO 4217 has two.
const NOT_TWO_DIGITS = {
  0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
  3: "BHD IQD JOD KWD LYD OMR TND",
  4: "CLF UYW",
};

/** @type {string | undefined} A buyer's page sets it. Staff get their browser's formats. */
let locale;

/** @param {string} tag */
export function useFormatsOf(tag) {
  locale = tag;
}

/** @param {string} currency */
function minorDigits(currency) {
  const found = Object.entries(NOT_TWO_DIGITS).find(([, codes]) => codes.split(" ").includes(currency));
  return found ? Number(found[0]) : 2;
}

/**
 * 4500 in GBP is "£45.00", or "£45" if `short`.
 * @param {number} amount
 * @param {string} currency
 * @param {{ short?: boolean }} [options]
 */
export function money(amount, currency, { short = false } = {}) {
  const digits = minorDigits(currency);
  const units = amount / 10 ** digits;
  // Only a whole amount may lose its decimals, for want of room or by custom.
  const wholeDigits = short || digits === 0 ? 0 : undefined;
  const minimumFractionDigits = Number.isInteger(units) ? wholeDigits : digits;
  return units.toLocaleString(locale, { style: "currency", currency, minimumFractionDigits });
}

/**
 * An amount for a text field: 4500 in GBP is "45.00", or "45,00" for a buyer who writes it so.
 * @param {number} amount
 * @param {string} currency
 */
export function moneyInput(amount, currency) {
  const digits = minorDigits(currency);
  const text = (amount / 10 ** digits).toFixed(digits);
  return locale && (0.5).toLocaleString(locale).includes(",") ? text.replace(".", ",") : text;
}

/**
 * Reads "45", "45.5", "45,50", "£1,250.00" or "1.250,00 €". Null if it is not an amount, or if it
 * could mean two, as "1,250" does in a currency with two decimals.
 * @param {string} text
 * @param {string} currency
 * @returns {number | null}
 */
export function parseMoney(text, currency) {
  const digits = minorDigits(currency);
  const bare = text
    .normalize("NFKC")
    .toUpperCase()
    .replace(currency, "")
    .replace(/[\p{Sc}\s'’]/gu, "");
  const plain = digits > 0 ? `^(?<whole>\\d*)[.,](?<part>\\d{1,${digits}})$` : "^(?<whole>\\d+)[.,]0{1,2}$";
  const grouped = "^(?<whole>[1-9]\\d{0,2}(?<mark>[.,])\\d{3}(?:\\k<mark>\\d{3})*)";
  const ending = digits > 0 ? `(?!\\k<mark>)[.,](?<part>\\d{1,${digits}})$` : "$";
  const forms = ["^(?<whole>\\d+)$", plain, grouped + ending];
  const found = forms.map((form) => bare.match(form)?.groups).find(Boolean);
  if (!found) return null;
  const amount = Number(found.whole.replace(/\D/g, "") + (found.part ?? "").padEnd(digits, "0"));
  return Number.isSafeInteger(amount) ? amount : null;
}

/**
 * @param {string | number} instant
 * @param {string | undefined} timeZone The show's, or undefined for the device's.
 * @param {Intl.DateTimeFormatOptions} options
 */
export function inZone(instant, timeZone, options) {
  return new Date(instant).toLocaleString(locale, { timeZone, ...options });
}

/**
 * "Thu, 27 Mar 2031, 19:30"
 * @param {string | number} instant
 * @param {string} [timeZone]
 */
export function dateTime(instant, timeZone) {
  const short = inZone(instant, timeZone, {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: "numeric",
  });
  return `${short}, ${time(instant, timeZone)}`;
}

/**
 * "Thursday, 27 March 2031"
 * @param {string | number} instant
 * @param {string} [timeZone]
 */
export function date(instant, timeZone) {
  return inZone(instant, timeZone, { dateStyle: "full" });
}

/**
 * "27 March 2031"
 * @param {string | number} instant
 * @param {string} [timeZone]
 */
export function day(instant, timeZone) {
  return inZone(instant, timeZone, { dateStyle: "long" });
}

/**
 * 750 is "7.5%".
 * @param {number} basisPoints
 */
export function percent(basisPoints) {
  return (basisPoints / 10_000).toLocaleString(locale, { style: "percent", maximumFractionDigits: 2 });
}

/**
 * "19:30"
 * @param {string | number} instant
 * @param {string} [timeZone]
 */
export function time(instant, timeZone) {
  return inZone(instant, timeZone, { timeStyle: "short" });
}

/**
 * "1 seat", "1,200 seats". For staff: a buyer's plurals are in the catalogue.
 * @param {number} number
 * @param {string} one
 * @param {string} [many]
 */
export function count(number, one, many = `${one}s`) {
  return `${number.toLocaleString()} ${number === 1 ? one : many}`;
}

/**
 * "A, B and C"
 * @param {string[]} items
 */
export function list(items) {
  return new Intl.ListFormat(locale ?? "en-GB").format(items);
}

/**
 * Whether two categories or ticket types are one, whatever their letter case.
 * @param {string} a
 * @param {string} b
 */
export function sameName(a, b) {
  return a.normalize().toLowerCase() === b.normalize().toLowerCase();
}

/**
 * "Stalls · £45", without the parts that are blank. No line starts with the dot.
 * @param {...unknown} parts
 */
export function dotted(...parts) {
  return parts.filter(Boolean).join("\u00a0· ");
}

/**
 * A fault's `detail`, with a capital and a full stop.
 * @param {string} text
 */
export function sentence(text) {
  return text.replace(/^./, (first) => first.toUpperCase()).replace(/(?<![.?])$/, ".");
}
