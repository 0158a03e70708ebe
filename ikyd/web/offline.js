// A published site's service worker. The publisher puts `FILES` and `VERSION` before this.

const PREFIX = `ikyd ${self.registration.scope} `;

self.addEventListener("install", (event) => {
  const requests = FILES.map((name) => new Request(name, { cache: "no-cache" }));
  event.waitUntil(
    caches
      .open(PREFIX + VERSION)
      .then((cache) => cache.addAll(requests))
      .then(() => self.skipWaiting()),
  );
});

self.addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION;
  const tidy = caches
    .keys()
    .then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(tidy.then(() => self.clients.claim()));
});

async function reply(request) {
  const kept = await (await caches.open(PREFIX + VERSION)).match(request, { ignoreSearch: true });
  // A part's name changes with its content. A page is asked for first, so that new homework shows at once.
  if (kept && request.mode !== "navigate") return kept;
  if (!kept) return fetch(request);
  const slow = new Promise((resolve) => setTimeout(resolve, 3000, kept));
  return Promise.race([
    fetch(request).then(
      (fresh) => (fresh.status < 500 ? fresh : kept),
      () => kept,
    ),
    slow,
  ]);
}

self.addEventListener("fetch", (event) => event.respondWith(reply(event.request)));
