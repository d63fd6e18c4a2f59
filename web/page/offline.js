// The service worker, which keeps the whole site for visits with no network. scripts/site.js fills in `SITE`.
/* global SITE */

/** @typedef {Event & {waitUntil(work: Promise<unknown>): void, respondWith(response: Promise<Response>): void, request: Request}} WorkerEvent */
const worker =
  /** @type {{registration: {scope: string}, clients: {claim(): Promise<void>}, addEventListener(type: string, listener: (event: WorkerEvent) => void): void}} */ (
    /** @type {unknown} */ (self)
  );

// Another copy of the site may lie in another folder of this host.
const family = `tickwell ${worker.registration.scope} `;
const cacheName = family + SITE.version;

async function keepSite() {
  const cache = await caches.open(cacheName);
  await cache.addAll(SITE.files.map((file) => new Request(file, { cache: "no-cache" })));
}

// A new version waits until the old one's tabs have closed, so a page never gets another version's engine.
async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(family) && name !== cacheName) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const url = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const kept = await caches.match(url, { cacheName, ignoreVary: true });
  // Some hosts redirect index.html, and a browser refuses such a response for a page.
  return kept ? new Response(kept.body, { headers: kept.headers }) : fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepSite()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
