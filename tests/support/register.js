import { button } from "./browser.js";

export const passphrase = "an invented passphrase";

export async function switchOn(page, words = passphrase) {
  await page.getByLabel("Choose a passphrase").fill(words);
  await page.getByLabel("The same again").fill(words);
  await button(page, "Switch the register on").click();
  await button(page, "Lock").waitFor();
}

export async function unlock(page, words = passphrase) {
  await page.getByLabel("Passphrase", { exact: true }).fill(words);
  await button(page, "Unlock").click();
}

/** Adds or updates the form's case, with a double tap. */
export async function addToRegister(page, operator = "AB") {
  await page.getByRole("button", { name: /^(Add to register|Update \w+-\d+)$/ }).click();
  await page.getByLabel("Operator").fill(operator);
  await page.locator(".registering .primary").dblclick();
}

/** Run in the page: every record of every database, with its bytes as text. */
export async function databaseText() {
  const done = (request) =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const all = [];
  for (const { name } of await indexedDB.databases()) {
    const database = await done(indexedDB.open(name));
    for (const store of database.objectStoreNames) {
      const records = database.transaction(store).objectStore(store);
      all.push(
        name,
        store,
        ...(await Promise.all([done(records.getAllKeys()), done(records.getAll())])),
      );
    }
    database.close();
  }
  return JSON.stringify(all, (_, value) =>
    value instanceof Uint8Array ? new TextDecoder("latin1").decode(value) : value,
  );
}
