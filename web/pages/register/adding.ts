// Writing to the register, which needs no passphrase.
import { writeCase } from "../../../wasm/src/case-file.ts";
import type { CaseFile, Field, ModelFile } from "../../../wasm/src/index.ts";
import { headline } from "../../../wasm/src/records/result-lines.ts";
import { massTitle, sampleLine } from "../../../wasm/src/records/summary.ts";
import type { Session } from "../../components/calculator/session.ts";
import { type Header, readHeader, write } from "./database.ts";
import { monthsAfter } from "./dates.ts";
import { sealFor } from "./encryption.ts";
import {
  type Examination,
  type ExaminationRevision,
  registerFormat,
  revise,
  type Revision,
} from "./revisions.ts";

/** Among a row's values: an episode's third and later samples, in words. */
export const laterSamples = "later_samples";

export async function requireHeader(): Promise<Header> {
  const header = await readHeader();
  if (!header) throw new Error("The register has been erased.");
  return header;
}

export const parcelOf = (recipient: string, revisions: Revision[]) =>
  sealFor(recipient, { format: registerFormat, revisions });

export async function append(recipient: string, revisions: Revision[]) {
  return write(recipient, {
    add: await parcelOf(recipient, revisions),
    edit: (header) => header.changes++,
  });
}

function valueOf({ value, option, text = "", comparator }: Field, type?: string): string | number {
  if (value === undefined) return "not accepted";
  if (type === "time") return text;
  // The core holds a limit as a number just to one side of it.
  if (comparator && comparator !== "unknown")
    return `${comparator}${Number(value.toPrecision(10))}`;
  return type === "boolean" || type === "choice" ? (option ?? "") : value;
}

/** Many cases share one model, whose file is therefore kept once. */
async function modelRevision(model: ModelFile): Promise<Revision> {
  const hash = await crypto.subtle.digest(
    "SHA-256",
    new TextEncoder().encode(JSON.stringify(model)),
  );
  const id = Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );
  return { ...revise(id, [], { model }), id };
}

type Details = Pick<Examination, "date" | "operator">;

/** All that was entered and concluded, whichever model the form is trimmed to. */
function snapshot({ engine, whole, glossary, question }: Session, details: Details) {
  const { sheets, worst, conclusion, episode } = engine.assess(whole);
  if (!question || !conclusion)
    throw new Error("Only a clinical question’s case can be registered.");
  const { model_files = [], ...file } = JSON.parse(writeCase(engine, whole)) as CaseFile;
  const later = episode?.visits.map(sampleLine).slice(2).join(" ");
  const rows = sheets.map((sheet, at) => ({
    mass: sheets.length > 1 ? massTitle(sheet, at) : "",
    values: {
      ...Object.fromEntries(
        sheet.fields
          .filter(({ entered }) => entered)
          .map((field) => [field.id, valueOf(field, glossary.finding(field.id).type)]),
      ),
      ...(later && { [laterSamples]: later }),
    },
    results: Object.fromEntries(
      sheet.results
        .toSorted((a, b) => Number(b.model === sheet.lead) - Number(a.model === sheet.lead))
        .filter(({ status, illustrative }) => status === "ok" && !illustrative)
        .map((result) => [glossary.model(result.model).name, headline(result)]),
    ),
  }));
  rows.unshift(...rows.splice(worst, 1));
  const { action, settled, display, next_step, scan_in_months } = conclusion;
  // An outcome that the form queries does not count yet.
  const outcome = sheets[0]?.fields.find(
    ({ id, problems }) => id === question.outcome_finding && !problems,
  )?.option;
  // An episode, or a follow-up, whose next step has no date is due at once.
  const undated = episode || action === "follow_up" ? details.date : undefined;
  const due = next_step ?? (scan_in_months ? monthsAfter(details.date, scan_in_months) : undated);
  const content = {
    ...details,
    question: question.id,
    file,
    conclusion: { action, settled, title: display.title },
    rows,
    due,
    outcome,
  };
  return { content, modelFiles: model_files };
}

async function nextNumber(recipient: string): Promise<string> {
  const { header } = await write(recipient, { edit: (stored) => stored.lastNumber++ });
  return `${header.prefix}-${String(header.lastNumber).padStart(3, "0")}`;
}

/** Adds the form's case under a new study number, or in place of its `earlier` revision. */
export async function register(
  session: Session,
  details: Details,
  earlier?: ExaminationRevision,
): Promise<ExaminationRevision> {
  const { content, modelFiles } = snapshot(session, details);
  const { recipient } = await requireHeader();
  const models = await Promise.all(modelFiles.map(modelRevision));
  const number = earlier?.examination.number ?? (await nextNumber(recipient));
  const examination = { number, ...content, models: models.map(({ id }) => id) };
  const revision = revise(earlier?.entry ?? crypto.randomUUID(), earlier ? [earlier] : [], {
    examination,
  });
  await append(recipient, [revision, ...models]);
  return revision;
}
