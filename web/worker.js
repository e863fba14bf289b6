// Keeps the door page or the order page on the device, so that it opens at once whatever the network is doing.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @type {Record<string, Record<string, string>>} Each page's files by folder. A bare name is a script's. */
const PAGES = {
  door: {
    "": "icon.svg base.css",
    lib: "api dom format fresh group refusal staff-key storage venue",
    door: `board camera codes conflicts database guests hand-scanner heading ledger list main names reveal scanner
      settings setup station status sync unanswered unsent verdict void-inside words door.css`,
    vendor: "any-ascii/any-ascii any-ascii/block qr/decode qr/index",
  },
  order: {
    "": "icon.svg base.css locales/index.json",
    lib: "api clock dom format fresh group language messages refusal seat-names staff-key storage venue",
    shop: `attempt colophon cost countdown embedded frame offer orders profile progress storage embedded.css frame.css
      shop.css`,
    order: `calendar consent dates fold invoices kept mail-language main page payment receipt subscription summary
      tickets order.css`,
    vendor: "@fluent/bundle/index",
  },
};
const PAGE = new URL(worker.registration.scope).pathname.slice(1);
const CACHE = `boxoffice-${PAGE}`;
const FILES = [
  `/${PAGE}`,
  "/theme.css",
  ...Object.entries(PAGES[PAGE]).flatMap(([folder, names]) =>
    names.split(/\s+/).map((name) => `/assets/${folder && `${folder}/`}${name}${name.includes(".") ? "" : ".js"}`)),
];
/** Which of these there are, only the server knows. */
const LISTED = /^\/(assets\/locales|v1\/pictures)\//;
/** Long enough for the page that is opening to have read all of its files from one version. */
const RENEW_AFTER_MS = 5000;

/** @param {string} path */
const read = (path) => fetch(path).then((answer) => answer.json());

/** Stores all of the files or none, and then the logo, which a page can do without. */
async function store() {
  /** @type {{ tag: string }[]} */
  const languages = PAGE === "order" ? await read("/assets/locales/index.json") : [];
  const cache = await caches.open(CACHE);
  await cache.addAll([...FILES, ...languages.map(({ tag }) => `/assets/locales/${tag}.ftl`)]);
  await read("/v1/shop/profile").then(({ logo }) => logo && cache.add(logo.small_url)).catch(() => {});
}

worker.addEventListener("install", (event) => event.waitUntil(store().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  if (!FILES.includes(pathname) && !LISTED.test(pathname)) return;
  const stored = caches.match(pathname, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(stored.then((file) => file ?? fetch(event.request)));
  if (event.request.mode === "navigate") {
    const later = new Promise((resolve) => setTimeout(resolve, RENEW_AFTER_MS));
    event.waitUntil(later.then(store).catch(() => {}));
  }
});
