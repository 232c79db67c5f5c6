import { html, nothing } from "lit";
import { labelled } from "../../components/workbench/controls.ts";

const shortest = 12;

/** Asks for a passphrase, and for a new one twice. */
export function passphraseForm(
  label: string,
  action: string,
  use: (passphrase: string) => unknown,
  isNew = false,
) {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const [first, again] = form.querySelectorAll("input");
    const passphrase = first?.value ?? "";
    if (again && again.value !== passphrase) {
      again.setCustomValidity("This is not the same as the first.");
      again.reportValidity();
      return;
    }
    form.reset();
    use(passphrase);
  };
  const recheck = (event: Event) =>
    (event.currentTarget as HTMLFormElement)
      .querySelectorAll("input")
      .forEach((input) => input.setCustomValidity(""));
  const input = html`<input
    type="password"
    required
    minlength=${isNew ? shortest : nothing}
    autocomplete=${isNew ? "new-password" : "off"}
  />`;
  return html`<form class="fields" @submit=${submit} @input=${recheck}>
    ${labelled(isNew ? `${label}, of ${shortest} characters or more` : label, input)}
    ${isNew ? labelled("The same again", input) : nothing}
    <button class="primary">${action}</button>
  </form>`;
}
