// Using the form for a published model.
import { button } from "./browser.js";

export const group = (scope, name) => scope.getByRole("group", { name, exact: true });

export async function readTable(scope, text) {
  await scope.locator("textarea").first().fill(text);
  await button(scope, "Read the table").first().click();
}

/** Sets fields by their labels, in order: a list by its option's words, and text key by key. */
export async function setFields(scope, values) {
  for (const [name, value] of Object.entries(values)) {
    const [list, text] = ["combobox", "textbox"].map((role) =>
      scope.getByRole(role, { name, exact: true }),
    );
    const control = list.or(text);
    if (await control.evaluate((element) => element.matches("select"))) {
      await control.selectOption({ label: value });
    } else {
      await control.clear();
      await control.pressSequentially(String(value));
    }
  }
}

/** Adds an entry with its button, and sets the fields of the group that appears. */
export async function addEntry(page, label, name, values) {
  await button(page, label).click();
  await setFields(group(page, name), values);
}
