/**
 * Caches free play, lessons and the statistics for offline use. It stores only what is the same for
 * everyone: never the API, the home page or a daily. The server defines `OFFLINE` above this text.
 */

/** @type {ServiceWorkerGlobalScope & {OFFLINE: {version: string, fallback: string, pages: string[], onRequest: string[], standIns: Record<string, string>, assets: string[]}}} */
const worker = /** @type {any} */ (self);
const { version, fallback, pages, onRequest, standIns, assets } = worker.OFFLINE;
const CACHE = `kabale-${version}`;
// After this long, the cached page is shown instead.
const SLOW_MS = 2500;
// A page that has no stored copy gets longer, unless the device knows that it is offline.
const SILENT_MS = 30_000;

/** @param {string} page */
const anonymous = (page) =>
  new Request(page, { credentials: "omit", headers: { "X-Offline-Copy": "1" } });

/** @param {string} path */
const inAnyLanguage = (path) => path.replace(/^\/(sv|da)\//, "/");

/** @param {string[]} paths @param {string} wanted */
const among = (paths, wanted) =>
  paths.find((path) => inAnyLanguage(path) === inAnyLanguage(wanted));

async function store() {
  const older = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  const had = (await Promise.all(older.map((each) => each.keys()))).flat();
  const paths = had.map(({ url }) => new URL(url).pathname);
  const kept = onRequest.filter((path) => among(paths, path));
  const cache = await caches.open(CACHE);
  await cache.addAll([...assets, ...[fallback, ...pages, ...kept].map(anonymous)]);
  await worker.skipWaiting();
}

/** Stores a page of `onRequest`. Those would make a first visit heavy. @param {string} path */
async function keep(path) {
  const page = among(onRequest, path);
  if (page && !(await stored(page))) await (await caches.open(CACHE)).add(anonymous(page));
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
  const path = among([...pages, ...onRequest, ...Object.keys(standIns)], pathname);
  const copy = path && (standIns[path] ?? path);
  const online = fetch(request);
  const answer = online.catch(() => undefined);
  const storedCopy = copy ? await stored(copy) : undefined;
  const timeout = storedCopy || !navigator.onLine ? SLOW_MS : SILENT_MS;
  /** @type {Promise<undefined>} */
  const tooSlow = new Promise((resolve) => setTimeout(resolve, timeout));
  const response = await Promise.race([answer, tooSlow]);
  if (response && response.status < 502) return response;
  return storedCopy ?? (await stored(fallback)) ?? online;
}

/** @param {Request} request */
const answerToForm = (request) =>
  fetch(request).catch(async () => (await stored(fallback)) ?? Response.error());

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(keep(String(event.data.keep))));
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
