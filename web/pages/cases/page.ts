// Where a student opens a teacher's link or file.
import { html, nothing } from "lit";
import { messageOf } from "../../../wasm/src/error.ts";
import { SitePage } from "../../components/shared/site-page.ts";
import { writeCaseSet } from "../../components/teaching/sets/case-set.ts";
import { followAddress } from "../../components/teaching/sets/history.ts";
import { openCaseSet } from "../../components/teaching/sets/opening.ts";
import {
  elementOf,
  failureElement,
  setElement,
} from "../../components/teaching/sharing/fragment.ts";
import { fileButton } from "../../components/workbench/controls.ts";

const fragmentNow = () => new URLSearchParams(location.hash.slice(1));

class CaseOpener extends SitePage {
  #element: HTMLElement | undefined;
  /** The fragment that the element came from, but for the case that shows. Empty for a file. */
  #source = "";

  constructor() {
    super();
    const fragmentFor = (at: string) => [this.#source, at && `at=${at}`].filter(Boolean).join("&");
    followAddress(fragmentFor, () => void this.#follow());
  }

  async #follow(): Promise<void> {
    const fragment = fragmentNow();
    fragment.delete("at");
    const source = String(fragment);
    if (source !== this.#source) {
      this.#source = source;
      const element = source
        ? await elementOf(fragment).catch((error: unknown) => failureElement(messageOf(error)))
        : undefined;
      if (source !== this.#source) return;
      this.#element = element;
    }
    if (this.#element) Object.assign(this.#element, { at: fragmentNow().get("at") ?? "" });
    this.requestUpdate();
  }

  #open(file: File) {
    return this.attempt(`Reading ${file.name}`, async () => {
      this.#element = await setElement({ set: writeCaseSet(await openCaseSet(file)) });
      this.#source = "";
      history.pushState(null, "", location.pathname);
      return undefined;
    });
  }

  protected override render() {
    const element = this.#element;
    if (!element && this.#source) return nothing;
    if (element && !element.matches(".message")) {
      return html`${element}
        <p class="muted authorship">
          The words and pictures are those of whoever gave you this. The results are gynrisk’s.
        </p>`;
    }
    return html`${element}
      <div class="workbench">
        <section class="panel drop">
          <h2>Open a case set</h2>
          <p>
            Choose the file that your teacher gave you. It is read on this device, and your answers
            are neither sent nor stored.
          </p>
          <div class="buttons">
            ${fileButton("Open a case set", (file) => this.#open(file), true)}
            <a class="button" href="./learn.html">Try the built-in cases</a>
          </div>
        </section>
        ${this.noticeView()}
      </div>`;
  }
}

customElements.define("gyn-case-opener", CaseOpener);
