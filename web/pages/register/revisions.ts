// What the register holds. Nothing is changed in place: each change is a revision that names those
// it replaces. Merging two registers is thus the union of their revisions, in any order and whatever
// their clocks say, and two changes made apart both survive until someone chooses between them.
import type { Action, CaseFile, ModelFile } from "../../../wasm/src/index.ts";

/** Of the revisions, in the database and in a backup. */
export const registerFormat = 1;

/** One mass, or the woman, as she was assessed. */
export interface Row {
  /** "Mass 2 (left)"; empty unless there are two. */
  mass: string;
  /** What was entered, with each number in its finding's first unit. */
  values: Record<string, string | number>;
  /** By the model's name, its result in words. The lead's is first. */
  results: Record<string, string>;
}

export interface Examination {
  number: string;
  /** As 2027-01-31. */
  date: string;
  operator: string;
  question: string;
  /** The case file, whose `model_files` are revisions of their own, named in `models`. */
  file: CaseFile;
  models: string[];
  conclusion: { action?: Action; settled: boolean; title: string };
  /** The worse mass first. */
  rows: Row[];
  /** When her next step is due, as a date or a time. */
  due?: string;
  /** Where the outcome is a finding of the case. */
  outcome?: string;
}

export interface FollowUp {
  /** By `Row.mass`. */
  outcomes: Record<string, string | undefined>;
  /** The `due` of a step that has been taken. */
  done?: string;
}

interface Change {
  id: string;
  /** The case that it belongs to. */
  entry: string;
  /** In ISO 8601. */
  at: string;
  /** The ids of all its ancestors. */
  replaces: string[];
}

export type ExaminationRevision = Change & { examination: Examination };
export type FollowUpRevision = Change & { follow_up: FollowUp };
/** One that holds nothing removes what it replaces. A model's id is the hash of its file. */
export type Revision = Change & {
  examination?: Examination;
  follow_up?: FollowUp;
  model?: ModelFile;
};

/** A case as it stands. Of each part there is more than one only after changes made apart. */
export interface Entry {
  id: string;
  /** The latest first. */
  examinations: [ExaminationRevision, ...ExaminationRevision[]];
  followUps: FollowUpRevision[];
}

export const revise = <Content extends object>(
  entry: string,
  replaced: Change[],
  content: Content,
): Change & Content => ({
  id: crypto.randomUUID(),
  entry,
  at: new Date().toISOString(),
  replaces: [...new Set(replaced.flatMap(({ id, replaces }) => [...replaces, id]))],
  ...content,
});

/** Each revision once, without those that have been replaced. */
export function merged(revisions: Revision[]): Revision[] {
  const replaced = new Set(revisions.flatMap(({ replaces }) => replaces));
  const byId = new Map(revisions.map((revision) => [revision.id, revision]));
  return [...byId.values()].filter(({ id }) => !replaced.has(id));
}

const latestFirst = (a: Change, b: Change) => (a.at + a.id < b.at + b.id ? 1 : -1);

/** The latest of those that say the same. */
function differing<Some extends Change>(
  revisions: Some[],
  content: (revision: Some) => object,
): Some[] {
  if (revisions.length < 2) return revisions;
  const said = new Set<string>();
  return revisions.sort(latestFirst).filter((one) => {
    const text = JSON.stringify(content(one));
    return !said.has(text) && said.add(text);
  });
}

/** The cases of merged revisions, the latest examination first. */
export function entriesOf(revisions: Revision[]): Entry[] {
  const byEntry = new Map<string, Revision[]>();
  for (const revision of revisions)
    byEntry.set(revision.entry, [...(byEntry.get(revision.entry) ?? []), revision]);
  const entries = [...byEntry].flatMap(([id, own]): Entry[] => {
    const examinations = own.filter((one): one is ExaminationRevision => Boolean(one.examination));
    const followUps = own.filter((one): one is FollowUpRevision => Boolean(one.follow_up));
    const [latest, ...rivals] = differing(examinations, (one) => one.examination);
    return latest
      ? [
          {
            id,
            examinations: [latest, ...rivals],
            followUps: differing(followUps, (one) => one.follow_up),
          },
        ]
      : [];
  });
  const keyOf = ({ examinations: [{ examination, at }] }: Entry) => examination.date + at;
  return entries.sort((a, b) => (keyOf(a) < keyOf(b) ? 1 : -1));
}

export const examinationOf = ({ examinations }: Entry) => examinations[0].examination;

export const isDisputed = ({ examinations, followUps }: Entry) =>
  examinations.length > 1 || followUps.length > 1;

/** One mass's outcome. It is not known while two versions of the case disagree. */
export function outcomeOf(entry: Entry, { mass }: Row): string | undefined {
  if (isDisputed(entry)) return undefined;
  return examinationOf(entry).outcome ?? entry.followUps[0]?.follow_up.outcomes[mass];
}

/** Outcomes of masses that the case has since renamed, gained or lost. They count for none. */
export const strayOutcomes = (entry: Entry) =>
  Object.entries(entry.followUps[0]?.follow_up.outcomes ?? {}).filter(
    ([mass, outcome]) => outcome && !examinationOf(entry).rows.some((row) => row.mass === mass),
  );

export const lacksOutcome = (entry: Entry) =>
  examinationOf(entry).rows.some((row) => !outcomeOf(entry, row));

/** When she is due, unless that step has been taken or the outcome is known. */
export function dueOf(entry: Entry): string | undefined {
  const { due } = examinationOf(entry);
  return lacksOutcome(entry) && entry.followUps[0]?.follow_up.done !== due ? due : undefined;
}
