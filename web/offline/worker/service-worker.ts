// Each build has a cache of its own, and pages are served from the one that the user agreed to.
// A precaching library would switch builds by itself once every tab had closed.
import type { Build, Command, Status } from "../protocol.ts";

declare const self: ServiceWorkerGlobalScope;
/** Written in by the site's build. */
declare const newest: Build;

const { scope } = self.registration;
// Other sites, and other copies of this one, may share the origin and its caches.
const prefix = `gynrisk ${scope} `;
const cacheOf = ({ id }: Pick<Build, "id">) => caches.open(prefix + id);
const agreed = { id: "agreed" };
const pointer = new URL("agreed-build.json", scope);

let known: Build | undefined;

async function currentBuild(): Promise<Build | undefined> {
  if (known) return known;
  const stored = await caches.match(pointer, { cacheName: prefix + agreed.id });
  return (known = (await stored?.json()) as Build | undefined);
}

async function agreeTo(build: Build): Promise<void> {
  await (await cacheOf(agreed)).put(pointer, new Response(JSON.stringify(build)));
  known = build;
}

/** The hash refuses a file from any other build, so a cache is never a mixture. */
async function cached(build: Build, path: string): Promise<Response> {
  const cache = await cacheOf(build);
  const address = new URL(path, scope);
  const stored = await cache.match(address);
  if (stored) return stored;
  const fetched = await fetch(address, {
    integrity: build.core[path] ?? build.extra[path],
    cache: "no-cache",
  });
  // Copy the response: browsers refuse a redirected one for a page, and a host may drop `.html`.
  const response = new Response(await fetched.blob(), {
    headers: { "content-type": fetched.headers.get("content-type") ?? "" },
  });
  await cache.put(address, response.clone());
  return response;
}

const cacheAll = (build: Build, files: Build["core"]) =>
  Promise.all(Object.keys(files).map((path) => cached(build, path)));

async function hasEverything(build: Build): Promise<boolean> {
  const stored = new Set((await (await cacheOf(build)).keys()).map(({ url }) => url));
  return Object.keys(build.extra).every((path) => stored.has(new URL(path, scope).href));
}

async function install(): Promise<void> {
  const current = await currentBuild();
  await cacheAll(newest, newest.core);
  // If the user cached everything for offline use, cache everything of the new build too.
  if (current && Object.keys(current.extra).length > 0 && (await hasEverything(current)))
    await cacheAll(newest, newest.extra);
  if (!current) await agreeTo(newest);
  await self.skipWaiting();
}

/**
 * Deletes old builds' caches, but only with one page open: another may still run an older build.
 */
async function removeOldBuilds(): Promise<void> {
  if (
    (await self.clients.matchAll()).length > 1 ||
    (self.registration.installing ?? self.registration.waiting)
  )
    return;
  const keep = [agreed, newest, await currentBuild()].map((build) => prefix + (build?.id ?? ""));
  const old = (await caches.keys()).filter(
    (name) => name.startsWith(prefix) && !keep.includes(name),
  );
  await Promise.all(old.map((name) => caches.delete(name)));
}

async function answer(request: Request): Promise<Response> {
  const address = new URL(request.url);
  const path = address.pathname
    .slice(new URL(scope).pathname.length)
    .replace(/(^|\/)$/, "$1index.html");
  const build = (await currentBuild()) ?? newest;
  const listed = [path, `${path}.html`].find(
    (one) => Object.hasOwn(build.core, one) || Object.hasOwn(build.extra, one),
  );
  if (listed) return cached(build, listed).catch(() => unavailable(request));
  // A page that was open during an update asks for its own build's files, whose names are unique.
  for (const cacheName of path.startsWith("assets/") ? await caches.keys() : []) {
    const stored = cacheName.startsWith(prefix) && (await caches.match(address, { cacheName }));
    if (stored) return stored;
  }
  return fetch(request);
}

function unavailable({ mode }: Request): Response {
  if (mode !== "navigate") return Response.error();
  // The error page needs its own link, because an installed app has no Back button.
  const page = `<!doctype html><html lang="en-GB"><meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark"><title>Not on this device · gynrisk</title>
<h1>This part of gynrisk is not on this device yet</h1><p>Connect to the network, and accept the update if one is offered.</p><p><a href="${scope}">Go to the calculators</a></p></html>`;
  return new Response(page, {
    status: 503,
    headers: { "content-type": "text/html; charset=utf-8" },
  });
}

async function obey(command: Command): Promise<Status> {
  if (command === "update") await agreeTo(newest);
  if (command === "status") await removeOldBuilds();
  const build = (await currentBuild()) ?? newest;
  const failed =
    command === "cache-everything" &&
    (await cacheAll(build, build.extra).then(
      () => false,
      () => true,
    ));
  return { current: build.id, newest: newest.id, everything: await hasEverything(build), failed };
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => {
  // Forget the current build: the user may have accepted another since this worker looked it up.
  known = undefined;
  event.waitUntil(self.clients.claim());
});
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(scope))
    event.respondWith(answer(event.request));
});
self.addEventListener("message", (event) => {
  event.waitUntil(
    obey(event.data as Command).then((status) => event.ports[0]?.postMessage(status)),
  );
});
