import { html, nothing } from "lit";
import type { Engine } from "../../../wasm/src/index.ts";
import { download } from "../../components/shared/download.ts";
import { segments } from "../../components/shared/segments.ts";
import {
  caseTitle,
  hasOwnPictures,
  writeCaseSet,
} from "../../components/teaching/sets/case-set.ts";
import {
  fitsQrCode,
  publicWarning,
  siteAddress,
  snippetsView,
} from "../../components/teaching/sharing/snippets-view.ts";
import {
  hostedSnippets,
  setPage,
  setSnippets,
} from "../../components/teaching/sharing/snippets.ts";
import { writing } from "../../components/teaching/writing.ts";
import { checkCase } from "./checks.ts";
import type { SetDraft } from "./set-draft.ts";

function webAddress(typed: string): URL | undefined {
  try {
    return /^https?:\/\//i.test(typed.trim()) ? new URL(typed) : undefined;
  } catch {
    return undefined;
  }
}

function hostedView(draft: SetDraft, file: string, changed: () => void) {
  const site = siteAddress();
  const save = () => download(`${draft.title}.html`, setPage(file, draft.title, site), "text/html");
  const write = (text: string | undefined) => {
    draft.address = text;
    draft.changed();
  };
  const address = webAddress(draft.address ?? "");
  const elsewhere = "gynrisk’s pages contact no other site, so host the web page for those.";
  return html`<p>
      Put the web page on any site that students can reach, and again after each change. They can
      also download it, and open it under <b>Open a case set</b>.
    </p>
    <div class="buttons"><button class="primary" @click=${save}>Save as a web page</button></div>
    ${writing("Its address there", draft.address, write, { hint: "https://example.org/cases.html" })}
    ${draft.address && !address ? html`<p class="muted">Give the whole address, from https://</p>` : nothing}
    ${address ? snippetsView(hostedSnippets(address, site), elsewhere, changed) : nothing}`;
}

/** The dialog's view of the set as it is now. */
export function shareDialog(engine: Engine, draft: SetDraft, changed: () => void) {
  const { set } = draft;
  const file = writeCaseSet(set);
  const inLink = hasOwnPictures(set) ? undefined : setSnippets(file, siteAddress());
  const pitfalls = set.cases.flatMap((one, at) =>
    checkCase(engine, one).pitfalls.map(
      (text) => html`<p class="message"><b>${caseTitle(one, at)}.</b> ${text}</p>`,
    ),
  );
  const ways = [
    { value: "link", label: "All in the link" },
    { value: "hosted", label: "A file that you host" },
  ];
  let way = inLink?.link ? "link" : "hosted";
  const choose = (chosen: string) => {
    way = chosen;
    changed();
  };
  return () =>
    html`<h2 id="dialog-title">Share the set</h2>
      ${publicWarning("The cases")}${pitfalls}
      ${
        inLink
          ? html`<div role="radiogroup" aria-label="Where the set is">
              ${segments("way", ways, way, choose)}
            </div>`
          : html`<p><b>A set with your own pictures is a file that you host.</b></p>`
      }
      ${
        inLink && way === "link"
          ? html`${snippetsView(inLink, "The set is too large for one, so host it as a file.", changed)}
              <p class="muted">
                These hold the set as it is now. After a change, share them again.
                ${fitsQrCode(inLink.link) ? nothing : "A file that you host has a short link, and so a QR code."}
              </p>`
          : hostedView(draft, file, changed)
      }`;
}
