import { GynRisk } from "../../components/calculator/gyn-risk.ts";
import { addButtonTo, noteRegistered } from "./add-button.ts";
import type { ExaminationRevision } from "./revisions.ts";
import type { UnlockedRegister } from "./unlocked.ts";

/** A registered case in its calculator, which `place` puts on the page. It can be updated there. */
export async function openCase(
  register: UnlockedRegister,
  revision: ExaminationRevision,
  place: (view: HTMLElement) => void,
  saved: () => void,
): Promise<void> {
  const { question, file, models } = revision.examination;
  const calculator = Object.assign(new GynRisk(), { page: true, question });
  const started = new Promise((resolve) =>
    new MutationObserver(resolve).observe(calculator, { attributeFilter: ["ready"] }),
  );
  calculator.inert = true;
  place(calculator);
  await started;
  await calculator.open(
    new File([JSON.stringify({ ...file, model_files: register.modelFiles(models) })], "case.json"),
  );
  if (calculator.session) noteRegistered(calculator.session, revision);
  addButtonTo(calculator, saved);
  calculator.inert = false;
}
