import { html, LitElement, nothing } from "lit";
import { messageOf } from "../../../wasm/src/error.ts";
import "./double-tap.ts";

/** A page of the site that has no workers. It reports how the last action ended. */
export class SitePage extends LitElement {
  #notice?: { text: string; failed?: boolean; busy?: boolean };

  protected override createRenderRoot() {
    return this;
  }

  say(text?: string, failed = false): void {
    this.#notice = text ? { text, failed } : undefined;
    this.requestUpdate();
  }

  /** Shows `label` meanwhile, and then what the work returns or throws. A second tap does nothing. */
  async attempt(label: string, work: () => Promise<string | undefined>): Promise<void> {
    if (this.#notice?.busy) return;
    this.#notice = { text: `${label}…`, busy: true };
    this.requestUpdate();
    try {
      this.say(await work());
    } catch (error) {
      this.say(messageOf(error), true);
    }
  }

  protected noticeView() {
    const { text, failed, busy } = this.#notice ?? {};
    return html`<div role=${failed ? "alert" : "status"}>
      ${
        text
          ? html`<div class="job panel ${busy ? "running" : ""}">
              <p class="message" data-level=${failed ? "high" : nothing}>${text}</p>
              ${busy ? nothing : html`<button @click=${() => this.say()}>Close</button>`}
            </div>`
          : nothing
      }
    </div>`;
  }
}
