// The service worker. It keeps the page's own files, never an answer of the API, and uses them only when the server is out of reach.

/**
 * @typedef {{waitUntil: (work: Promise<unknown>) => void}} LifeEvent
 * @typedef {{request: Request, clientId: string, resultingClientId: string, respondWith: (answer: Promise<Response>) => void}} FetchEvent
 * @typedef {{registration: {scope: string}, skipWaiting: () => Promise<void>}} WorkerScope
 */

/** The server fills this in, so that the browser sees a new worker whenever a file changes. */
const release = { version: "", files: [""] };

// A shop's weak signal is more often slow than dead.
const patienceMs = 4000;

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
const page = worker.registration.scope;
const cacheName = `${page} ${release.version}`;

/** The tabs that got the kept page. They get its kept files too, so that two releases never mix. @type {Set<string>} */
const offlineTabs = new Set();

/** @param {RequestInfo} request */
const kept = (request) => caches.match(request, { cacheName, ignoreVary: true });

/** @param {FetchEvent} event */
async function pageOrKept({ request, resultingClientId }) {
  const fresh = fetch(request);
  /** @type {Promise<undefined>} */
  const late = new Promise((resolve) => setTimeout(resolve, patienceMs));
  const answer = await Promise.race([fresh, late]).catch(() => undefined);
  if (answer && answer.status < 500) return answer;
  offlineTabs.add(resultingClientId);
  return (await kept(page)) ?? fresh;
}

async function keepFiles() {
  const cache = await caches.open(cacheName);
  await cache.addAll([page, ...release.files]);
  await worker.skipWaiting();
}

async function dropOlderFiles() {
  const older = (await caches.keys()).filter((name) => name.startsWith(`${page} `) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** @param {FetchEvent} event */
function serve(event) {
  const { request, clientId } = event;
  if (request.mode === "navigate" && request.url.split(/[?#]/)[0] === page) {
    event.respondWith(pageOrKept(event));
  } else if (offlineTabs.has(clientId) && request.url.startsWith(`${page}/`)) {
    event.respondWith(kept(request).then((file) => file ?? fetch(request)));
  }
}

Object.assign(worker, {
  oninstall: (/** @type {LifeEvent} */ event) => event.waitUntil(keepFiles()),
  onactivate: (/** @type {LifeEvent} */ event) => event.waitUntil(dropOlderFiles()),
  onfetch: serve,
});
