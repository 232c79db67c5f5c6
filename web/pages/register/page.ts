import { html, nothing } from "lit";
import { messageOf } from "../../../wasm/src/error.ts";
import type { Engine } from "../../../wasm/src/index.ts";
import { load } from "../../../wasm/src/load.ts";
import { SitePage } from "../../components/shared/site-page.ts";
import { installAdvice } from "../../offline/installing.ts";
import { Care } from "./care.ts";
import { openCase } from "./case-view.ts";
import { channel, eraseDatabase, readHeader } from "./database.ts";
import { auditView, templateButtons } from "./exports.ts";
import { idleMinutes, whenIdle } from "./idle.ts";
import { CaseList, type ListActions } from "./list.ts";
import { passphraseForm } from "./passphrase.ts";
import { examinationOf } from "./revisions.ts";
import { mayHaveRegister, noteRegisterOn } from "./switch.ts";
import { UnlockedRegister } from "./unlocked.ts";

const holdsWork = (view: HTMLElement | undefined) => view?.hasAttribute("unsaved") ?? false;

class RegisterPage extends SitePage {
  #engine?: Engine;
  #isOn?: boolean;
  #isPersistent?: boolean;
  #open?: { register: UnlockedRegister; list: CaseList; care: Care };
  /** A case or a validation, in place of the list. With unsaved work it outlasts a lock, unseen. */
  #work?: { view: HTMLElement & { close?(): void }; title: string };
  /** Changes to the follow-up, which are made one after another. */
  #following: Promise<unknown> = Promise.resolve();

  constructor() {
    super();
    channel.onmessage = () => void this.#catchUp();
    whenIdle(() => this.#lock());
    // A page that the Back button brings out of the browser's memory must come back locked.
    addEventListener("pagehide", () => this.#lock());
    load().then(
      (engine) => {
        this.#engine = engine;
        return this.#catchUp();
      },
      (error: unknown) => this.say(messageOf(error), true),
    );
  }

  /** Takes in what this tab or another has done. */
  async #catchUp(): Promise<void> {
    try {
      if (mayHaveRegister) {
        const header = await readHeader();
        this.#isOn = Boolean(header);
        noteRegisterOn(this.#isOn);
        if (header?.recipient !== this.#open?.register.header.recipient) this.#lock();
        await this.#open?.register.refresh();
      }
    } catch (error) {
      this.say(messageOf(error), true);
    }
    this.requestUpdate();
  }

  #lock(): void {
    if (!this.#open) return;
    this.#open = undefined;
    if (!holdsWork(this.#work?.view)) this.#endWork();
    this.toggleAttribute("unsaved", Boolean(this.#work));
    for (const dialog of [...this.querySelectorAll("dialog")]) dialog.close();
    this.say();
  }

  #enter(label: string, open: () => Promise<UnlockedRegister>) {
    return this.attempt(label, async () => {
      const register = await open();
      const list = new CaseList(this.#engine?.questions ?? [], this.#actionsOn(register));
      this.#open = { register, list, care: new Care(this, register) };
      this.#isOn = true;
      this.removeAttribute("unsaved");
      // Firefox asks the user, who need not answer first.
      void navigator.storage.persist().then((granted) => {
        this.#isPersistent = granted;
        this.requestUpdate();
      });
      return undefined;
    });
  }

  #actionsOn(register: UnlockedRegister): ListActions {
    const done = (label: string, work: () => Promise<void>) =>
      void this.attempt(label, () => work().then(() => undefined));
    return {
      changed: () => this.requestUpdate(),
      open: (revision) =>
        done("Opening the case", () =>
          openCase(
            register,
            revision,
            (view) => this.#show(view, revision.examination.number),
            () => void this.#catchUp(),
          ).catch((error: unknown) => {
            this.#endWork();
            throw error;
          }),
        ),
      follow: ({ id }, change) => {
        const store = async () => {
          const replaced = register.standing(id, "follow_up");
          const follow_up = structuredClone(replaced[0]?.follow_up ?? { outcomes: {} });
          change(follow_up);
          await register.change(id, replaced, { follow_up });
        };
        this.#following = this.#following.then(store).then(
          () => this.say(),
          (error: unknown) => this.say(`That was not saved. ${messageOf(error)}`, true),
        );
      },
      keep: ({ entry, examination, follow_up }) =>
        done("Saving", () =>
          register.change(
            entry,
            register.standing(entry, examination ? "examination" : "follow_up"),
            { examination, follow_up },
          ),
        ),
      remove: (entry) => {
        const question = `Remove ${examinationOf(entry).number} for good? It also goes from any register that merges this one’s next backup.`;
        if (confirm(question)) done("Removing the case", () => register.remove(entry.id));
      },
    };
  }

  #show(view: HTMLElement, title: string): void {
    this.#work = { view, title };
    this.requestUpdate();
    scrollTo(0, 0);
  }

  /** A validation's workers hold the decrypted cases, so they end with it. */
  #endWork(): void {
    this.#work?.view.close?.();
    this.#work = undefined;
  }

  #erase() {
    const answer = prompt(
      "This erases every case on this device, and cannot be undone. Backups are not touched. Type ERASE to go on.",
    );
    if (answer?.trim().toUpperCase() !== "ERASE") return;
    void this.attempt("Erasing", async () => {
      await eraseDatabase();
      this.#endWork();
      await this.#catchUp();
      return "The register is erased, and off.";
    });
  }

  protected override render() {
    const [engine, open, work] = [this.#engine, this.#open, this.#work];
    const back = () => {
      if (
        holdsWork(work?.view) &&
        !confirm("Go back to the list? What you have changed here is not saved.")
      )
        return;
      this.#endWork();
      this.say();
    };
    const body =
      engine &&
      (open ? (work?.view ?? this.#unlockedView(engine, open)) : this.#closedView(engine));
    return html`<div class="buttons title">
        <h1>Register${open && work ? ` · ${work.title}` : ""}</h1>
        ${open && work ? html`<button @click=${back}>Back to the list</button>` : nothing}
        ${open ? html`<button @click=${() => this.#lock()}>Lock</button>` : nothing}
      </div>
      <div>${body}</div>
      ${this.noticeView()}`;
  }

  #closedView(engine: Engine) {
    const switchOn = (passphrase: string) =>
      this.#enter("Switching on", () => UnlockedRegister.switchOn(passphrase));
    const unlock = (passphrase: string) =>
      this.#enter("Unlocking", () => UnlockedRegister.unlock(passphrase));
    const locked = html`<h2>The register is locked</h2>
      <p>
        Cases can still be added from the calculators. It locks after ${idleMinutes} minutes without
        use.${this.#work ? " What you were working on is kept." : ""}
      </p>
      ${passphraseForm("Passphrase", "Unlock", unlock)}
      <details>
        <summary>If the passphrase is lost</summary>
        <p>Nobody can open the register without it. You can only erase it and begin again.</p>
        <button @click=${() => this.#erase()}>Erase the register</button>
      </details>`;
    const off = html`<h2>The register is off</h2>
      <p>
        Nothing about a patient is stored. Switched on, it keeps the cases that you add, on this
        device alone, encrypted and under study numbers. Later you add each outcome, and one tap
        audits the models on your own patients.
      </p>
      <p>
        Agree it with whoever answers for patients’ data in your hospital.
        <b>A lost passphrase cannot be recovered.</b>
      </p>
      ${passphraseForm("Choose a passphrase", "Switch the register on", switchOn, true)}`;
    const refused = html`<h2>There is no register here</h2>
      <p>It needs HTTPS, and a page that is not inside another.</p>`;
    if (mayHaveRegister && this.#isOn === undefined) return nothing;
    return html`${this.#installView()}
      <section class="panel">${mayHaveRegister ? (this.#isOn ? locked : off) : refused}</section>
      <section class="panel">${templateButtons(this, engine)}</section>`;
  }

  #installView() {
    return installAdvice
      ? html`<p class="message" data-level="high">
          <b>Install gynrisk before you rely on the register.</b> ${installAdvice}
        </p>`
      : nothing;
  }

  #unlockedView(
    engine: Engine,
    { register, list, care }: { register: UnlockedRegister; list: CaseList; care: Care },
  ) {
    const { unreadable, entries } = register;
    return html`${this.#installView()}
      ${unreadable > 0 ? html`<p class="message" data-level="high" role="alert">${unreadable} of the register’s stored parts could not be read. They are damaged, or were written by a newer gynrisk or with another key. They are left as they are; merge a backup for what they held.</p>` : nothing}
      <section class="panel" aria-label="Backups">
        ${care.backupView()}
        ${this.#isPersistent === false ? html`<p class="muted">This browser has not promised to keep the register when the device runs short of room. Installing gynrisk usually changes that. Back up often.</p>` : nothing}
      </section>
      <section class="panel" aria-label="Cases">${list.view(entries)}</section>
      <section class="panel" aria-label="Audit">
        <h2>Audit</h2>
        ${auditView(this, engine, register, (view, title) => this.#show(view, title))}
        ${templateButtons(this, engine)}
      </section>
      <section class="panel">
        <details>
          <summary>Change the passphrase, or erase the register</summary>
          ${care.passphraseView()}
          <button @click=${() => this.#erase()}>Erase the register</button>
        </details>
      </section>`;
  }
}

customElements.define("gyn-register", RegisterPage);
