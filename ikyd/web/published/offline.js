// This is a published site's service worker. The publisher puts `FILES` and `VERSION` before it.

const PREFIX = `ikyd ${self.registration.scope} `;

/** Caches a file, unless the host lacks it. A failed connection fails the install, to be tried again. */
async function keep(cache, name) {
  const reply = await fetch(name, { cache: "no-cache" });
  if (reply.status >= 500) throw new Error(`The host could not give ${name}`);
  if (reply.ok) await cache.put(name, reply);
}

self.addEventListener("install", (event) => {
  event.waitUntil(
    caches
      .open(PREFIX + VERSION)
      .then((cache) => Promise.all(FILES.map((name) => keep(cache, name))))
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
  // A part's name changes with its content, so a kept part is never stale.
  // For a page the host is asked first, so that new homework shows at once.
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
