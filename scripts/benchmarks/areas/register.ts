// A register of 10,000 cases, from merging its backup to a validation's table.
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { lockWith, unlockWith } from "../../../web/pages/register/encryption.ts";
import type { Revision } from "../../../web/pages/register/revisions.ts";
import { openSite } from "../browser.ts";
import type { Row, Rows } from "../row.ts";

const passphrase = "an invented passphrase";
const count = 10_000;

/** The tests' three invented cases, copied under new ids and study numbers. */
async function largeBackup(): Promise<Buffer> {
  const text = await unlockWith(passphrase, readFileSync("tests/web/register/backup-format-1.age"));
  const backup = JSON.parse(text ?? "") as { revisions: Revision[] };
  const copy = (_: unknown, at: number) =>
    backup.revisions.map(({ id, entry, examination, ...rest }) => ({
      ...rest,
      id: `${id} ${at}`,
      entry: `${entry} ${at}`,
      examination: examination && { ...examination, number: `${examination.number}.${at}` },
    }));
  const revisions = Array.from({ length: Math.ceil(count / 3) }, copy).flat();
  return Buffer.from(await lockWith(passphrase, JSON.stringify({ ...backup, revisions })));
}

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

export const rows: Rows = async function* () {
  const buffer = await largeBackup();
  const site = await openSite();
  try {
    const page = await site.browser.newPage({ serviceWorkers: "block" });
    const row = async (
      work: string,
      act: () => Promise<unknown>,
      done: string | RegExp,
    ): Promise<Row> => {
      const start = performance.now();
      await act();
      await page.getByText(done).first().waitFor({ state: "attached" });
      const seconds = (performance.now() - start) / 1000;
      return {
        work: `A register of 10,000 cases: ${work}`,
        ours: () => Promise.resolve({ seconds, answers: [] }),
      };
    };
    await page.goto(`${site.server.address}register.html`);
    await page.getByLabel("Choose a passphrase").fill(passphrase);
    await page.getByLabel("The same again").fill(passphrase);
    await press(page, "Switch the register on");
    const backup = { name: "large.age", mimeType: "application/octet-stream", buffer };
    const merge = page.getByLabel("Merge a backup");
    await merge.waitFor({ state: "attached" });
    yield row("merging its backup", () => merge.setInputFiles(backup), "added 10002 cases");
    await press(page, "Lock");
    await page.getByLabel("Passphrase", { exact: true }).fill(passphrase);
    yield row("unlocking", () => press(page, "Unlock"), "All: 10002");
    yield row(
      "finding a study number",
      () => page.getByLabel("Find a study").fill("002.1234"),
      /002\.1234/,
    );
    yield row(
      "saving an outcome",
      () => page.getByLabel(/^Outcome of/).selectOption("benign"),
      "3335 of 6668",
    );
    yield row("backing up", () => press(page, "Back up"), "Last backed up");
    yield row("opening it in Validate", () => press(page, "Validate: Adnexal mass"), /6,668 rows/);
  } finally {
    await site.close();
  }
};
