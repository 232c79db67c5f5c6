// Backing up, merging, and the passphrase.
import { html, nothing } from "lit";
import { download } from "../../components/shared/download.ts";
import type { SitePage } from "../../components/shared/site-page.ts";
import { fileButton } from "../../components/workbench/controls.ts";
import { inWords, today } from "./dates.ts";
import { passphraseForm } from "./passphrase.ts";
import { examinationOf, isDisputed } from "./revisions.ts";
import type { UnlockedRegister } from "./unlocked.ts";

const cases = (count: number) => `${count} ${count === 1 ? "case" : "cases"}`;

const naming = (what: string, numbers: string[]) =>
  numbers.length > 0 ? ` ${what}: ${numbers.join(", ")}.` : "";

export class Care {
  readonly #page: SitePage;
  readonly #register: UnlockedRegister;
  /** A backup that has another passphrase than this register. */
  #waiting?: File;

  constructor(page: SitePage, register: UnlockedRegister) {
    this.#page = page;
    this.#register = register;
  }

  /** When the last backup was made, with the buttons that make and merge one. */
  backupView() {
    const { backup, changes } = this.#register.header;
    const since = changes - (backup?.changes ?? 0);
    const state = backup
      ? `Last backed up on ${inWords(backup.at)}, with ${since === 0 ? "no change" : since === 1 ? "one change" : `${since} changes`} since.`
      : "It has never been backed up.";
    const waiting = this.#waiting;
    return html`<div class="buttons backup">
        <span class="verdict" data-level=${since > 0 ? "intermediate" : "none"}>${state}</span>
        <button @click=${() => this.#backUp()}>Back up</button>
        ${fileButton("Merge a backup", (file) => this.#merge(file))}
      </div>
      ${waiting ? passphraseForm(`The passphrase of ${waiting.name}`, "Merge", (passphrase) => this.#merge(waiting, passphrase)) : nothing}`;
  }

  passphraseView() {
    const change = (passphrase: string) =>
      this.#page.attempt("Changing the passphrase", async () => {
        await this.#register.changePassphrase(passphrase);
        return "The passphrase is changed. Earlier backups keep theirs.";
      });
    return passphraseForm("A new passphrase", "Change the passphrase", change, true);
  }

  #backUp() {
    const name = `gynrisk-register-${this.#register.header.prefix}-${today()}.age`;
    return this.#page.attempt("Backing up", async () => {
      await this.#register.backUp((bytes) =>
        download(name, bytes as Uint8Array<ArrayBuffer>, "application/octet-stream"),
      );
      return `Keep ${name} somewhere other than this device. It opens only with the passphrase.`;
    });
  }

  #merge(file: File, passphrase?: string) {
    return this.#page.attempt(`Merging ${file.name}`, async () => {
      this.#waiting = undefined;
      const merge = await this.#register.merge(file, passphrase);
      if (merge) {
        const { added, changed, removed, skipped } = merge;
        const disputed = this.#register.entries.filter(isDisputed).map(examinationOf);
        return [
          `${file.name} added ${cases(added.length)}, changed ${changed.length} and removed ${removed.length}.`,
          naming("Removed, as on the other device", removed),
          naming("Skipped, as already removed from this register", skipped),
          naming(
            "Changed in two places, for you to choose",
            disputed.map(({ number }) => number),
          ),
        ].join("");
      }
      this.#waiting = file;
      if (passphrase) throw new Error(`That is not the passphrase of ${file.name}.`);
      return "That backup has another passphrase.";
    });
  }
}
