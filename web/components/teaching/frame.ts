// embed.html: the element that the address's fragment describes, for a page that can only frame it.
import "../calculator/gyn-risk.ts";
import { attributeNames, paragraphs, slotNames } from "./lesson.ts";

function show(): void {
  const lesson = new URLSearchParams(location.hash.slice(1));
  const element = document.createElement("gyn-risk");
  for (const name of attributeNames) {
    const value = lesson.get(name);
    if (value !== null) element.setAttribute(name, value);
  }
  for (const slot of slotNames) {
    for (const textContent of paragraphs(lesson.get(slot) ?? "")) {
      element.append(Object.assign(document.createElement("p"), { slot, textContent }));
    }
  }
  document.documentElement.dataset.theme = lesson.get("theme") ?? "";
  document.querySelector("gyn-risk")?.remove();
  document.querySelector("main")?.append(element);
}

show();
addEventListener("hashchange", show);

// Tell the host page the frame's height, and nothing else. LTI course systems resize the frame.
new ResizeObserver(() => {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  parent.postMessage({ subject: "lti.frameResize", height }, "*");
}).observe(document.body);
