// Stands in for the server when it cannot be reached. Online, everything comes from the server, so
// a page and its scripts are always of one version. apps/board/offline/ puts SHELL above this.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const SHELL_CACHE = `shell ${SHELL.version}`;
const MEDIA_CACHE = "media";
const STARTS = /^\/(review|today\/study|decks\/[\da-f-]+\/(practise|cram))\/$/;
const SESSION = /^\/study\/[\da-f-]+\/$/;
const GATEWAY_ERRORS = [502, 503, 504];
// A weak signal neither answers nor fails. Only pages that have a stand-in give up on it.
const PATIENCE_MS = 6000;

/** The last page was a kept one, so its files must be the kept ones too. */
let isStandingIn = false;

worker.addEventListener("install", (event) => {
  const paths = [SHELL.today, SHELL.player, ...SHELL.files];
  const requests = paths.map((path) => new Request(path, { cache: "no-cache" }));
  const fill = async () => (await caches.open(SHELL_CACHE)).addAll(requests);
  event.waitUntil(fill().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  const tidy = async () => {
    for (const name of await caches.keys()) {
      if (name !== SHELL_CACHE && name !== MEDIA_CACHE) await caches.delete(name);
    }
    await worker.clients.claim();
  };
  event.waitUntil(tidy());
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  // Some browsers lose a form's files on their way through a worker.
  if (origin !== location.origin || request.headers.get("Content-Type")?.includes("multipart"))
    return;
  if (request.mode === "navigate") event.respondWith(page(request, pathname));
  else if (SHELL.files.includes(pathname)) event.respondWith(file(request, pathname));
  else if (pathname.startsWith("/media/")) event.respondWith(media(request, pathname));
});

worker.addEventListener("push", (event) => {
  const { title, body, stop } = event.data?.json() ?? {};
  const icon = SHELL.files.find((path) => path.endsWith("app-192.png"));
  const actions = [{ action: "stop", title: "Stop reminders" }];
  const options = { body, icon, actions, tag: "reminder", data: stop };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (event) => {
  const { action, notification } = event;
  notification.close();
  const stop = () => fetch(notification.data, { method: "POST" });
  event.waitUntil(action === "stop" ? stop() : worker.clients.openWindow("/"));
});

/** @param {string} cacheName @param {string} path */
const kept = (cacheName, path) => caches.match(path, { cacheName, ignoreVary: true });

/** @param {Request} request @param {string} path */
async function page(request, path) {
  const isPlayer = path === SHELL.player || SESSION.test(path);
  const hasStandIn = isPlayer || path === "/" || STARTS.test(path);
  // A learner who starts from the kept Today has already waited for the server once.
  const isKnownAway = isStandingIn && path === SHELL.player;
  const form = new URLSearchParams(
    STARTS.test(path)
      ? await request
          .clone()
          .text()
          .catch(() => "")
      : "",
  );
  const response = isKnownAway ? undefined : await fromServer(request, hasStandIn);
  isStandingIn = !response;
  if (response) return response;
  if (STARTS.test(path)) {
    // Of all that Study has, a device can ask only its decks.
    const start = path.replace("today/study", "review");
    const query = new URLSearchParams({ start, ask_by: form.get("ask_by") ?? "" });
    return Response.redirect(`${SHELL.player}?${query}`, 303);
  }
  return (await kept(SHELL_CACHE, isPlayer ? SHELL.player : SHELL.today)) ?? Response.error();
}

/** @param {Request} request @param {boolean} hasStandIn @returns {Promise<Response | undefined>} */
async function fromServer(request, hasStandIn) {
  const reply = fetch(request).catch(() => undefined);
  if (!hasStandIn) return reply;
  /** @type {Promise<undefined>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([reply, timeout]);
  return GATEWAY_ERRORS.includes(response?.status ?? 0) ? undefined : response;
}

/** @param {Request} request @param {string} path */
async function file(request, path) {
  const response = isStandingIn ? undefined : await fromServer(request, true);
  return response ?? (await kept(SHELL_CACHE, path)) ?? fetch(request);
}

/** Safari plays a sound only if ranges are honoured. @param {Request} request @param {string} path */
async function media(request, path) {
  const whole = await kept(MEDIA_CACHE, path);
  if (!whole) return fetch(request);
  const range = request.headers.get("Range")?.match(/^bytes=(\d+)-(\d*)$/);
  if (!range) return whole;
  const data = await whole.blob();
  const start = Number(range[1]);
  const end = Math.min(range[2] ? Number(range[2]) + 1 : data.size, data.size);
  const headers = new Headers(whole.headers);
  headers.set("Content-Range", `bytes ${start}-${end - 1}/${data.size}`);
  headers.set("Content-Length", String(end - start));
  return new Response(data.slice(start, end), { status: 206, headers });
}
