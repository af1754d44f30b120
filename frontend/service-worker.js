/**
 * Caches free play and the statistics for offline use. It stores only what is the same for
 * everyone: never the API, the home page or a daily. The server defines `OFFLINE` above this text.
 */

/** @type {ServiceWorkerGlobalScope & {OFFLINE: {version: string, fallback: string, pages: string[], assets: string[]}}} */
const worker = /** @type {any} */ (self);
const { version, fallback, pages, assets } = worker.OFFLINE;
const CACHE = `kabale-${version}`;
// After this long, the cached page is shown instead.
const SLOW_MS = 2500;
// A page that has no stored copy gets longer, unless the device knows that it is offline.
const SILENT_MS = 30_000;

async function store() {
  const cache = await caches.open(CACHE);
  /** @type {RequestInit} */
  const anonymous = { credentials: "omit", headers: { "X-Offline-Copy": "1" } };
  const requests = [fallback, ...pages].map((page) => new Request(page, anonymous));
  await cache.addAll([...assets, ...requests]);
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} path */
const stored = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });

/** Tries the network first, so that a launch gets the newest release. @param {Request} request */
async function page(request) {
  const { pathname } = new URL(request.url);
  /** @param {string} path */
  const inAnyLanguage = (path) => path.replace(/^\/(sv|da)\//, "/");
  const copy = pages.find((path) => inAnyLanguage(path) === inAnyLanguage(pathname));
  const online = fetch(request);
  const timeout = copy || !navigator.onLine ? SLOW_MS : SILENT_MS;
  /** @type {Promise<undefined>} */
  const tooSlow = new Promise((resolve) => setTimeout(resolve, timeout));
  const response = await Promise.race([online.catch(() => undefined), tooSlow]);
  if (response && response.status < 502) return response;
  return (await stored(copy ?? fallback)) ?? online;
}

/** @param {Request} request */
const answerToForm = (request) =>
  fetch(request).catch(async () => (await stored(fallback)) ?? Response.error());

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (/^\/(admin|api)\//.test(pathname)) return;
  if (request.mode === "navigate") {
    event.respondWith(request.method === "GET" ? page(request) : answerToForm(request));
  } else if (assets.includes(pathname)) {
    event.respondWith(stored(pathname).then((copy) => copy ?? fetch(request)));
  }
});
