// On every page: registers the service worker, says what works offline, and offers an update.
import "../components/shared/leaving.ts";
import { installAdvice } from "./installing.ts";
import type { Command, Status } from "./protocol.ts";

const part = (id: string) => document.getElementById(id) ?? document.createElement("p");
const inUse = () => Boolean(document.querySelector("[in-use]"));

const notCached =
  "Not available offline yet: a file did not arrive, or the server has changed it. Reload to try again.";

async function send(command: Command): Promise<Status> {
  const { active } = await navigator.serviceWorker.ready;
  const { port1, port2 } = new MessageChannel();
  active?.postMessage(command, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data as Status)));
}

function show({ current, newest, everything, failed }: Status): void {
  const rest = failed
    ? " The rest could not be fetched: check the network, and accept any update."
    : "";
  const offline = everything ? "Everything works offline." : `The calculators work offline.${rest}`;
  part("offline").textContent = `${offline} ${installAdvice}`.trim();
  part("cache-everything").hidden = everything;
  part("update").hidden = current === newest;
}

/** Disables the update button while a case or unsaved work is open: updating reloads the page. */
function guardUpdate(): void {
  part("accept-update").toggleAttribute("disabled", inUse());
  part("update-waits").hidden = !inUse();
}

async function start(): Promise<void> {
  const refresh = () => void send("status").then(show);
  new MutationObserver(guardUpdate).observe(document.body, {
    subtree: true,
    attributeFilter: ["in-use"],
  });
  guardUpdate();
  part("accept-update").onclick = async () => {
    await send("update");
    if (!inUse()) location.reload();
  };
  part("cache-everything").onclick = async () => {
    part("offline").textContent = "Fetching the rest…";
    show(await send("cache-everything"));
  };
  navigator.serviceWorker.addEventListener("controllerchange", refresh);

  // Wait for the calculator to load: on a slow network, filling the cache would compete with it.
  await new Promise((ready) => {
    if (!document.querySelector("gyn-risk:not([ready])")) ready(0);
    document.addEventListener("gyn-risk-result", () => setTimeout(ready, 300), { once: true });
  });
  const root = document.querySelector<HTMLAnchorElement>(".wordmark")?.href;
  const registration = await navigator.serviceWorker.register(new URL("service-worker.js", root));
  const { installing, active } = registration;
  if (installing && !active) {
    part("offline").textContent = "Fetching the calculators for offline use…";
    installing.addEventListener("statechange", () => {
      if (installing.state === "redundant" && !registration.active)
        part("offline").textContent = notCached;
    });
  }
  refresh();
  // Check for updates whenever the page is shown again: an installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && !inUse()) registration.update().catch(refresh);
  });
}

start().catch(() => {
  part("offline").textContent =
    "Not available offline here: that needs HTTPS and the browser’s storage.";
});
