// "Add to register", beside a calculator's Copy button.
import { html, nothing, render } from "lit";
import { messageOf } from "../../../wasm/src/error.ts";
import { type Finding, labelOf } from "../../../wasm/src/model-file.ts";
import type { Draft } from "../../components/calculator/draft.ts";
import type { GynRisk } from "../../components/calculator/gyn-risk.ts";
import type { Session } from "../../components/calculator/session.ts";
import "../../components/shared/double-tap.ts";
import { today } from "./dates.ts";
import type { ExaminationRevision } from "./revisions.ts";

/** The revision that each patient's form was last registered as, and what it then held. */
const registered = new WeakMap<Draft, { revision: ExaminationRevision; held: string }>();
/** Remembered for the next patient, until the page is left. */
let lastOperator = "";

export const noteRegistered = ({ draft, whole }: Session, revision: ExaminationRevision) =>
  registered.set(draft, { revision, held: JSON.stringify(whole) });

/** The unit's settings that are all that some model lacks, so that the register would miss its result. */
function awaitedSettings(session: Session) {
  const { sheets } = session.engine.assess(session.whole);
  const lacking = sheets
    .flatMap(({ results }) => results)
    .filter(({ missing }) => missing?.every((id) => session.finding(id).of === "unit"));
  return [...new Set(lacking.flatMap(({ missing = [] }) => missing))]
    .map((id) => session.finding(id))
    .filter(({ type }) => type === "boolean" || type === "choice");
}

const yesOrNo = [
  { value: "no", label: "No" },
  { value: "yes", label: "Yes" },
];

const settingField = (finding: Finding) =>
  html`<label
    >${labelOf(finding)}
    <select name=${finding.id} required>
      <option value="">Choose…</option>
      ${(finding.options ?? yesOrNo).map(({ value, label }) => html`<option value=${value}>${label ?? value}</option>`)}
    </select></label
  >`;

function dialogFor(session: Session, saved?: () => void): HTMLDialogElement {
  const dialog = document.createElement("dialog");
  const last = registered.get(session.draft)?.revision;
  const { number, date = today(), operator = lastOperator } = last?.examination ?? {};
  const settings = awaitedSettings(session);
  const submit = async (event: SubmitEvent) => {
    event.preventDefault();
    const given = new FormData(event.target as HTMLFormElement);
    const details = {
      date: given.get("date") as string,
      operator: (given.get("operator") as string).trim(),
    };
    const earlier = event.submitter?.hasAttribute("data-another") ? undefined : last;
    for (const setting of settings) session.set(setting, given.get(setting.id) as string);
    draw({ busy: true });
    try {
      const { register } = await import("./adding.ts");
      const revision = await register(session, details, earlier);
      lastOperator = details.operator;
      noteRegistered(session, revision);
      session.draft.unsaved = false;
      dialog.close();
      session.update({
        text: `She is in the register as ${revision.examination.number}. Write that number in her notes.`,
      });
      saved?.();
    } catch (error) {
      draw({ failure: `She was not ${earlier ? "updated" : "added"}. ${messageOf(error)}` });
    }
  };
  const draw = ({ busy = false, failure = "" }) =>
    render(
      html`<form @submit=${submit}>
        <h2 id="register-title">${number ? `Update ${number}` : "Add to the register"}</h2>
        <p>The register keeps her findings and results under a study number. It takes no name.</p>
        ${session.conclusion?.settled ? nothing : html`<p class="message" data-level="intermediate">The conclusion is not settled. You can complete the case later, from the register.</p>`}
        <div class="buttons">
          <label
            >Date of the examination
            <input name="date" type="date" required min="2000-01-01" max=${today()} value=${date}
          /></label>
          <label
            >Operator’s initials
            <input name="operator" type="text" autocomplete="off" maxlength="20" value=${operator}
          /></label>
        </div>
        ${
          settings.length > 0
            ? html`<p>
                  Some models have no result until the unit has set this. It is kept for every
                  patient.
                </p>
                <div class="buttons">${settings.map(settingField)}</div>`
            : nothing
        }
        ${failure ? html`<p class="message" data-level="high" role="alert">${failure}</p>` : nothing}
        <div class="buttons">
          <button class="primary" ?autofocus=${Boolean(operator)} ?disabled=${busy}>
            ${number ? "Update" : "Add"}
          </button>
          ${number ? html`<button data-another ?disabled=${busy}>Add as another patient</button>` : nothing}
          <button type="button" ?disabled=${busy} @click=${() => dialog.close()}>Cancel</button>
        </div>
      </form>`,
      dialog,
    );
  draw({});
  dialog.className = "registering";
  dialog.setAttribute("aria-labelledby", "register-title");
  dialog.onclose = () => dialog.remove();
  return dialog;
}

/** `saved` is told after each case that is added or updated. */
export function addButtonTo(calculator: GynRisk, saved?: () => void): void {
  const button = Object.assign(document.createElement("button"), { slot: "actions" });
  const draw = () => {
    const { session } = calculator;
    const last = session && registered.get(session.draft);
    const number = last?.revision.examination.number;
    const isCurrent = last && last.held === JSON.stringify(session.whole);
    button.textContent = number
      ? isCurrent
        ? `✓ ${number}`
        : `Update ${number}`
      : "Add to register";
    button.disabled = !session?.draft.edited;
  };
  button.onclick = () => {
    const { session } = calculator;
    if (!session) return;
    session.finish();
    const dialog = dialogFor(session, saved);
    calculator.after(dialog);
    dialog.showModal();
  };
  calculator.addEventListener("gyn-risk-result", draw);
  calculator.append(button);
  draw();
}
