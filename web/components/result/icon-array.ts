import { html } from "lit";

const woman = "m5 .6a1.9 1.9 0 1 0 .01 0zm-1.5 4.6h3l2.2 6h-2v3.4h-3.4v-3.4h-2z";

/** 100 women, of whom the first `count` are filled. */
export function iconArray(count: number, label: string, across = 20) {
  const path = (from: number, to: number) =>
    Array.from(
      { length: to - from },
      (_, at) => `M${((from + at) % across) * 12} ${Math.floor((from + at) / across) * 17}${woman}`,
    ).join("");
  return html`<svg
    class="icons"
    viewBox="0 0 ${across * 12 - 2} ${(100 / across) * 17 - 2}"
    role="img"
    aria-label=${label}
  >
    <path class="affected" d=${path(0, count)} />
    <path d=${path(count, 100)} />
  </svg>`;
}
