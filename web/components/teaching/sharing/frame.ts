// embed.html: the element that the address's fragment describes, for a page that can only frame it.
import { messageOf } from "../../../../wasm/src/error.ts";
import { elementOf, failureElement } from "./fragment.ts";

let shown: HTMLElement | undefined;

async function show(): Promise<void> {
  const { hash } = location;
  const fragment = new URLSearchParams(hash.slice(1));
  const element = await elementOf(fragment).catch((error: unknown) =>
    failureElement(messageOf(error)),
  );
  if (hash !== location.hash) return;
  const theme = fragment.get("theme") ?? element.getAttribute("theme") ?? "";
  element.setAttribute("theme", theme);
  document.documentElement.dataset.theme = theme;
  shown?.remove();
  document.querySelector("main")?.append((shown = element));
}

void show();
addEventListener("hashchange", () => void show());

// Tell the host page the frame's height, and nothing else. LTI course systems resize the frame.
new ResizeObserver(() => {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  parent.postMessage({ subject: "lti.frameResize", height }, "*");
}).observe(document.body);
