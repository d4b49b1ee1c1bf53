// The service worker. It keeps one whole edition of the site, so that a page never mixes two.
// The player's data is in localStorage, which nothing here touches.

const { scope } = registration;
// Several sites may share an origin, and with it the list of caches.
const FAMILY = `masyu ${scope} `;
const CACHE = FAMILY + EDITION;

// The hash in the key lets a new edition take the files that have not changed from the old one.
const keyOf = (name) => `${new URL(name, scope)}?${FILES[name]}`;

async function download(name) {
  const response = await fetch(new URL(name, scope), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} could not be loaded (status ${response.status})`);
  const body = await response.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  // A site that is half uploaded must not be kept. Pages are excused, since some hosts add to them.
  if (hash !== FILES[name] && !name.endsWith(".html")) throw new Error(`${name} is of another version`);
  // Made afresh, since a response that was redirected may not be used for a page.
  return new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
}

async function install() {
  const keep = async (name) => {
    const response = (await caches.match(keyOf(name))) ?? (await download(name));
    await (await caches.open(CACHE)).put(keyOf(name), response);
  };
  // Pages go last, when everything that could be checked has proved to be of this edition.
  const names = Object.keys(FILES);
  await Promise.all(names.filter((name) => !name.endsWith(".html")).map(keep));
  await Promise.all(names.filter((name) => name.endsWith(".html")).map(keep));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

let refilling = null;

/** A browser may clear the cache and keep this worker. If the host has moved on, the next edition fills it. */
function fetchAndRefill(event) {
  event.waitUntil((refilling ??= install().catch(() => {}).finally(() => (refilling = null))));
  return fetch(event.request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
// A page sends this when it is ready to reload into the new edition.
addEventListener("message", ({ data }) => data === "take over" && skipWaiting());

addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const name = decodeURI(address.slice(scope.length)) || "index.html";
  if (event.request.method !== "GET" || !address.startsWith(scope) || !Object.hasOwn(FILES, name)) return;
  event.respondWith(caches.match(keyOf(name), { cacheName: CACHE }).then((kept) => kept ?? fetchAndRefill(event)));
});
