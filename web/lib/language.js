// Which language a buyer's page speaks: see docs/languages.md. Staff's pages share its modules, and stay English.

import { api } from "./api.js";
import { h } from "./dom.js";
import { useFormatsOf } from "./format.js";
import { slot } from "./storage.js";

/** A classic script, which leaves its exports in a global. */
const LIBRARY = "/assets/vendor/@fluent/bundle/index.js";
const PROFILE_TIMEOUT_MS = 4000;
const TAG = /^([a-z]{2,3})(?:-[a-z]{4})?(?:-([a-z]{2}|\d{3}))?\b/i;

const isForBuyers = ["/", "/order", "/invoice"].includes(location.pathname);
const tabsLanguage = slot("sessionStorage", "language.tab", "");
const chosenLanguage = slot("localStorage", "language", "");
const linked = new URLSearchParams(location.search).get("lang")?.replace("_", "-") ?? "";
const wanted = isForBuyers ? [linked, tabsLanguage.get(), chosenLanguage.get(), ...navigator.languages] : ["en"];

// Everything but the chosen language's file is asked for at once. Whoever wants English never needs the venue's.
const venues = wanted.some((tag) => languageOf(tag) === "en") ? "en" : venuesLanguage();
const [languages, english] = await Promise.all([listLanguages(), read("en.ftl"), import(LIBRARY)]);
/** @type {typeof import("@fluent/bundle")} */
const { FluentBundle, FluentResource } = Reflect.get(globalThis, "FluentBundle");

const spoken = await load(wanted.find(isSpoken) ?? (await venues)).catch(() => load("en"));

/** A tag such as de-AT: the page's language, with the reader's region. */
export let locale = spoken.locale;

/** For messages.js: the page's language, and English for what that lacks. */
export let catalogues = withEnglish(spoken);

if (isForBuyers) {
  if (isSpoken(linked)) tabsLanguage.set(linked);
  document.documentElement.lang = locale;
  useFormatsOf(locale);
}

/**
 * For a document that must read the same in every browser. Nothing is remembered.
 * @param {string} tag
 */
export async function speakOnly(tag) {
  const own = await load(isSpoken(tag) ? tag : "en", []);
  [locale, catalogues] = [own.locale, withEnglish(own)];
  document.documentElement.lang = locale;
  useFormatsOf(locale);
}

/** @param {Awaited<ReturnType<typeof load>>} language */
function withEnglish({ locale, catalogue }) {
  return [catalogue, ...(languageOf(locale) === "en" ? [] : [parse(english, "en")])];
}

/**
 * @param {(locale: string) => Promise<unknown>} [beforeSwitch] The page switches even if this fails.
 * @returns {HTMLElement}
 */
export function languagePicker(beforeSwitch) {
  const options = languages.map(({ tag, name }) => h("option", { value: tag, lang: tag }, name));
  // Whoever needs this control may not know the page's word for "language".
  const label = languages.map(({ name }) => name).join(" / ");
  const [value, hidden] = [languageOf(locale), languages.length < 2];
  const menu = h("select", { class: "language-picker", "aria-label": label, value, hidden }, options);
  const choose = () => {
    if (menu.disabled || menu.value === value) return;
    menu.disabled = true;
    switchTo(menu.value, beforeSwitch);
  };
  // An arrow key changes a closed menu at once, on the way to the language that is meant.
  let isPassing = false;
  menu.onkeydown = ({ key }) => {
    if (key === "Enter") return choose();
    isPassing = true;
    setTimeout(() => (isPassing = false));
  };
  menu.onchange = () => isPassing || choose();
  menu.onblur = choose;
  return menu;
}

/** @type {(tag: string, beforeSwitch?: (locale: string) => Promise<unknown>) => Promise<void>} */
async function switchTo(tag, beforeSwitch) {
  await load(tag).then((next) => beforeSwitch?.(next.locale)).catch(() => {});
  chosenLanguage.set(tag);
  tabsLanguage.set(tag);
  const address = new URL(location.href);
  address.searchParams.delete("lang");
  // Where storage is blocked, the cart and the order's token are in this history entry.
  history.replaceState(history.state, "", address);
  location.reload();
}

/** @param {string} tag */
function languageOf(tag) {
  return tag.match(TAG)?.[1].toLowerCase();
}

/** @param {...(string | null | undefined)} tags Names the first that the shop speaks, in the page's language. */
export function spokenName(...tags) {
  const language = languageOf(tags.find((tag) => tag && isSpoken(tag)) ?? "en") ?? "en";
  return new Intl.DisplayNames(locale, { type: "language" }).of(language) ?? language;
}

/** @param {string} tag */
function isSpoken(tag) {
  return languages.some((language) => language.tag === languageOf(tag));
}

/** @returns {Promise<{ tag: string, name: string }[]>} */
async function listLanguages() {
  const englishOnly = [{ tag: "en", name: "English" }];
  return isForBuyers ? read("index.json").then(JSON.parse).catch(() => englishOnly) : englishOnly;
}

/** @returns {Promise<string>} */
function venuesLanguage() {
  const options = { retry: false, signal: AbortSignal.timeout(PROFILE_TIMEOUT_MS) };
  return api("GET", "/v1/shop/profile", options).then((profile) => profile.locale, () => "en");
}

/** @param {string} tag A language, perhaps with a region, which counts if the reader names none. */
async function load(tag, readers = navigator.languages) {
  const language = languageOf(tag);
  const source = language === "en" ? english : await read(`${language}.ftl`);
  const regional = [...readers, tag].filter((other) => languageOf(other) === language);
  const region = regional.map((other) => other.match(TAG)?.[2]).find(Boolean);
  const usual = source.match(/^ +\.formats *= *(\S+)/m)?.[1] ?? tag;
  const locale = region ? `${language}-${region.toUpperCase()}` : usual;
  return { locale, catalogue: parse(source, isForBuyers ? locale : "en") };
}

/** @param {string} name */
async function read(name) {
  const file = await fetch(`/assets/locales/${name}`);
  if (!file.ok) throw new Error(`${name} could not be read`);
  return file.text();
}

/** @type {(source: string, tag: string) => import("@fluent/bundle").FluentBundle} */
function parse(source, tag) {
  const catalogue = new FluentBundle(tag, { useIsolating: false });
  catalogue.addResource(new FluentResource(source));
  return catalogue;
}
