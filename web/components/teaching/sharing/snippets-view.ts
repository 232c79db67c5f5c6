// The link, its QR code and the snippets, each with its Copy: the same for a calculator, a network
// and a case set.
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { encode, renderSVG } from "uqr";
import { download } from "../../shared/download.ts";
import type { Snippets } from "./snippets.ts";

/** The largest code holds 2,953 bytes. */
export const fitsQrCode = (link: string | undefined) => Boolean(link && link.length <= 2953);

export const siteAddress = () => new URL(".", location.href);

let lastCopy: { text: string; worked: boolean } | undefined;

function snippetView(label: string, hint: string, text: string, changed: () => void) {
  const copy = async ({ target }: Event) => {
    (target as Element).parentElement?.querySelector("textarea")?.select();
    try {
      await navigator.clipboard.writeText(text);
      lastCopy = { text, worked: true };
    } catch {
      // Without HTTPS there is no clipboard to write to.
      lastCopy = { text, worked: false };
    }
    changed();
  };
  const action = lastCopy?.text === text ? (lastCopy.worked ? "Copied" : "Selected") : "Copy";
  return html`<div class="snippet">
    <label class="stacked"
      >${label} <span class="muted">${hint}</span
      ><textarea readonly rows="2" .value=${text}></textarea>
    </label>
    <button aria-label="${action}: ${label}" aria-live="polite" @click=${copy}>${action}</button>
  </div>`;
}

function qrCode(link: string) {
  const { size, data } = encode(link, { border: 4 });
  const dark = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const save = () =>
    download("gynrisk-qr-code.svg", renderSVG(link, { border: 4 }), "image/svg+xml");
  return html`<svg viewBox="0 0 ${size} ${size}" role="img" aria-label="QR code of the link">
      <rect width=${size} height=${size} fill="#fff" />
      <path d=${dark.join("")} fill="#000" shape-rendering="crispEdges" />
    </svg>
    <button @click=${save}>Save the QR code</button>`;
}

let showsQrCode = false;

function qrView(link: string, changed: () => void) {
  if (!fitsQrCode(link)) return html`<p class="muted">The link is too long for a QR code.</p>`;
  const toggle = () => {
    showsQrCode = !showsQrCode;
    changed();
  };
  return html`<div class="qr-code">
    <button aria-expanded=${showsQrCode} @click=${toggle}>QR code</button>
    ${showsQrCode ? guard([link], () => qrCode(link)) : nothing}
  </div>`;
}

export const publicWarning = (what: string) =>
  html`<p class="message" data-level="intermediate">
    <b>${what} will be public.</b> Whoever has the link or the page can read the findings, your text
    and the answers. Use an invented case, never a real patient.
  </p>`;

/** `absent` says why there is no link or no frame. */
export function snippetsView(
  { link, frame, script }: Snippets,
  absent: string,
  changed: () => void,
) {
  const { host, hostname } = siteAddress();
  const missing = link ? "" : frame ? "There is no link." : "There is no link and no frame.";
  return html`${
    ["localhost", "127.0.0.1"].includes(hostname)
      ? html`<p class="message">
          These point to ${host}, which only this computer can open. For a course, make them on the
          site that students can reach.
        </p>`
      : nothing
  }
  ${link ? snippetView("Link", "For a message or a slide.", link, changed) : nothing}
  ${link ? qrView(link, changed) : html`<p class="message">${missing} ${absent}</p>`}
  ${script ? snippetView("Script", "For a page that may run scripts.", script, changed) : nothing}
  ${frame ? snippetView("Frame", "For a course system that strips scripts.", frame, changed) : nothing}`;
}
