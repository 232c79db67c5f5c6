import { type Field, load } from "gynrisk";

/** Worked out once here, so that a page can draw its form before its engine has arrived. */
export async function blankForms(): Promise<Record<string, Field[]>> {
  const engine = await load();
  const fieldsOf = (question: string, byMass: boolean) =>
    engine.assess({ question, masses: byMass ? [{}] : [] }).sheets[0]?.fields ?? [];
  return Object.fromEntries(
    engine.questions.map(({ id, sections }) => [
      id,
      fieldsOf(
        id,
        sections.some(({ kind }) => kind === "mass"),
      ).filter(({ asked, text }) => asked ?? text),
    ]),
  );
}
