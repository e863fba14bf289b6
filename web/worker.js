// Keeps the door page or the order page on the device, so that it opens at once whatever the network is doing.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @type {Record<string, Record<string, string>>} Each page's files by folder. A bare name is a script's. */
const PAGES = {
  door: {
    "": "icon.svg base.css",
    lib: "api dom format fresh group refusal staff-key storage",
    door: `board camera codes conflicts database guests hand-scanner heading ledger list main names reveal scanner
      settings setup station status sync unanswered unsent verdict void-inside words door.css`,
    vendor: "any-ascii/any-ascii any-ascii/block qr/decode qr/index",
  },
  order: {
    "": "icon.svg base.css locales/en.ftl",
    lib: "api clock dom format fresh group messages refusal staff-key storage",
    shop: "attempt cost countdown frame offer orders progress storage shop.css",
    order: "kept main page payment receipt summary tickets order.css",
    vendor: "@fluent/bundle/index",
  },
};
const PAGE = new URL(worker.registration.scope).pathname.slice(1);
const CACHE = `boxoffice-${PAGE}`;
const FILES = [
  `/${PAGE}`,
  ...Object.entries(PAGES[PAGE]).flatMap(([folder, names]) =>
    names.split(/\s+/).map((name) => `/assets/${folder && `${folder}/`}${name}${name.includes(".") ? "" : ".js"}`)),
];
/** Long enough for the page that is opening to have read all of its files from one version. */
const RENEW_AFTER_MS = 5000;

/** Stores all of the files or none. */
async function store() {
  await (await caches.open(CACHE)).addAll(FILES);
}

worker.addEventListener("install", (event) => event.waitUntil(store().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  if (!FILES.includes(pathname)) return;
  const stored = caches.match(pathname, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(stored.then((file) => file ?? fetch(event.request)));
  if (event.request.mode === "navigate") {
    const later = new Promise((resolve) => setTimeout(resolve, RENEW_AFTER_MS));
    event.waitUntil(later.then(store).catch(() => {}));
  }
});
