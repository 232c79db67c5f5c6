import type { GynRisk } from "./gyn-risk.ts";
import type { Session } from "./session.ts";

const rounds = 3;

const pause = (milliseconds = 0) => new Promise((over) => setTimeout(over, milliseconds));

/** A box of no height, whose content nobody can see, reach or hear. */
function stageIn(root: ShadowRoot) {
  const host = document.createElement("div");
  host.inert = true;
  host.className = "stage";
  return root.appendChild(host).attachShadow({ mode: "closed" });
}

/** Clearing an entry, and making it again. */
function editsOf(input: HTMLInputElement): (() => void)[] {
  const { type, value } = input;
  const clear = input.closest(".field")?.querySelector<HTMLElement>(".clear");
  if (type === "radio") return [() => clear?.click(), () => input.click()];
  const write = (text: string) => () => {
    input.value = text;
    input.dispatchEvent(new Event("input"));
  };
  const finish = () => input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  return [write(""), write(value), finish];
}

/**
 * Edits a worked example in a second element that is never shown, until the user begins. A browser
 * prepares code, templates and fonts when they are first used, which would slow the first patient.
 */
export async function rehearse(real: Session, double: GynRisk, root: ShadowRoot): Promise<void> {
  const hasBegun = () => real.draft.edited;
  await pause(200);
  if (hasBegun()) return;
  // Not a page, so that it neither reads nor keeps the unit's settings.
  double.question = real.setup.question;
  double.models = real.offered.join(" ");
  double.case = real.glossary.model(real.offered[0] ?? "").examples?.[0]?.findings;
  const stage = stageIn(root);
  await new Promise((drawn) =>
    stage.appendChild(double).addEventListener("gyn-risk-result", drawn),
  );

  const edits = Object.keys(double.case ?? {})
    .flatMap((id) => [
      ...double.renderRoot.querySelectorAll<HTMLInputElement>(
        `[name="${id}"]:checked, [data-typed="${id}"]`,
      ),
    ])
    .flatMap(editsOf);
  for (const edit of Array.from({ length: rounds }, () => edits).flat()) {
    await pause();
    if (hasBegun()) break;
    edit();
    await double.updateComplete;
    double.getBoundingClientRect();
  }
  stage.host.remove();
  // The engine's next reply builds on its last, which was the double's.
  if (!hasBegun()) real.update(real.notice);
}
