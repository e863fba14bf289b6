// Keeps the door page on the device, so that it opens at once whatever the network is doing.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const CACHE = "boxoffice-door";
const MODULES = {
  lib: "api dom format fresh group refusal staff-key storage",
  door: `board camera codes conflicts database guests hand-scanner ledger list main names scanner settings setup
    station status sync unsent verdict words`,
  vendor: "any-ascii/any-ascii any-ascii/block qr/decode qr/index",
};
const FILES = [
  "/door",
  ...["icon.svg", "base.css", "door/door.css"].map((name) => `/assets/${name}`),
  ...Object.entries(MODULES).flatMap(([folder, names]) =>
    names.split(/\s+/).map((name) => `/assets/${folder}/${name}.js`)),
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
  event.respondWith(caches.match(pathname, { ignoreVary: true }).then((stored) => stored ?? fetch(event.request)));
  if (event.request.mode === "navigate") {
    const later = new Promise((resolve) => setTimeout(resolve, RENEW_AFTER_MS));
    event.waitUntil(later.then(store).catch(() => {}));
  }
});
