// The Open button: a saved case, or a model file that joins the page's models.
import { readCase } from "../../../wasm/src/case-file.ts";
import type { Case, Engine, ModelFile } from "../../../wasm/src/index.ts";
import { networkOf } from "../../../wasm/src/model-file.ts";
import { fileText } from "../../../wasm/src/text.ts";
import { distinctFrom } from "../../../wasm/src/unit-profile.ts";
import { engineFor } from "./engines.ts";
import type { Session } from "./session.ts";

export interface Opened {
  engine: Engine;
  /** Every model file that the page is to have. */
  own: ModelFile[];
  /** Absent for a model file, which leaves the form as it is. */
  patient?: Case;
  message: string;
}

/** Anything else goes to the case reader, which reports errors. */
function isModelFile(text: string): boolean {
  try {
    const file = JSON.parse(text) as object;
    return !("kind" in file) && ("steps" in file || "population" in file);
  } catch {
    return false;
  }
}

/** The page's files with the added ones, each under a new id if a different model has its own. */
function joined(own: ModelFile[], added: ModelFile[]) {
  const all = [...own];
  const ids = new Map<string, string>();
  let note = "";
  for (const file of added) {
    const distinct = distinctFrom(all, file);
    ids.set(file.id, distinct.id);
    if (!all.some(({ id }) => id === distinct.id)) all.push(distinct);
    if (distinct.id !== file.id)
      note += ` A different model here has the id “${file.id}”, so this one is “${distinct.name}”.`;
  }
  return { all, note, renamed: (id: string) => ids.get(id) ?? id };
}

export async function openFile(session: Session, file: File): Promise<Opened> {
  if (file.size > 32 << 20) throw new Error("It is larger than 32 MB.");
  const text = fileText(new Uint8Array(await file.arrayBuffer()));
  const own = session.setup.own.map((id) => session.engine.describe(id).file);
  const engine = await engineFor(true);
  if (isModelFile(text)) {
    const { all, note } = joined(own, [engine.addModel(text).file]);
    return {
      engine,
      own: all,
      message: `The model is added to this page until you leave it.${note}`,
    };
  }

  const { patient, changed, modelFiles } = readCase(engine, text);
  if (patient.question && patient.question !== session.question?.id) {
    const { title = "" } = engine.questions.find(({ id }) => id === patient.question) ?? {};
    throw new Error(`It belongs on the page “${title}”.`);
  }
  const known = [
    ...(session.question?.models ?? []),
    ...session.standing,
    ...modelFiles.map(({ id }) => id),
  ];
  const stranger = patient.models?.find((id) => !known.includes(id));
  if (stranger)
    throw new Error(
      `It is for ${engine.describe(stranger).file.name}, which this page does not have.`,
    );
  // If the case uses the teaching network, drop the user's network that had replaced it.
  const displaced = session.question?.models.some(
    (id) => patient.models?.includes(id) && networkOf(engine.describe(id).file),
  );
  const { all, note, renamed } = joined(
    own.filter((model) => !(displaced && networkOf(model))),
    modelFiles,
  );
  const since =
    changed.length > 0
      ? ` These models have changed since it was saved: ${changed.join(", ")}.`
      : "";
  return {
    engine,
    own: all,
    patient: {
      ...patient,
      models: patient.models?.map(renamed),
      lead: patient.lead && renamed(patient.lead),
    },
    message: `The case is open, with the settings and units that it was saved with.${since}${note}`,
  };
}
