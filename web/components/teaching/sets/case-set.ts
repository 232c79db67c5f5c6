// The file that holds a teacher's cases. docs/embedding.md describes it.
import type { Ask } from "../../../../wasm/src/element.ts";
import { GynriskError } from "../../../../wasm/src/error.ts";
import type { Findings, ModelFile } from "../../../../wasm/src/index.ts";
import { intendedUse } from "../../../../wasm/src/intended-use.ts";
import { openSavedFile } from "../../../../wasm/src/saved-file.ts";

export interface Picture {
  /** A JPEG as a `data:` address; or else the name of one of gynrisk's own drawings. */
  image?: string;
  drawing?: string;
  /** For those who cannot see it. */
  alt?: string;
}

export interface TeachingCase {
  /** Names it in links and in answers, wherever it is moved. */
  id: string;
  title?: string;
  /** Neighbouring cases with the same track are listed under it. */
  track?: string;
  vignette?: string;
  prompt?: string;
  explanation?: string;
  ask?: Ask;
  question?: string;
  models?: string[];
  model_file?: ModelFile;
  findings?: Findings;
  masses?: Findings[];
  /** The findings that a student may change, in their fields or by sliders. The rest are locked. */
  unlocked?: string[];
  sliders?: string[];
  pictures?: Picture[];
}

export interface CaseSet {
  title?: string;
  introduction?: string;
  cases: TeachingCase[];
}

export const limits = { megabytes: 32, cases: 200, pictures: 4 };
export const jpegPrefix = "data:image/jpeg;base64,";
/** The place after the last case, which no case may take as its id. */
export const summaryId = "summary";

const kind = {
  kind: "gynrisk-case-set",
  format: 1,
  name: "a case set",
  code: "invalid_case_set",
  megabytes: limits.megabytes,
};

type Rule = [fits: (value: unknown) => boolean, expected: string];

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isText = (value: unknown) => typeof value === "string";
const isId = (value: unknown) => isText(value) && /^[\w-]{1,64}$/.test(value);
const isFindings = (value: unknown) =>
  isObject(value) && Object.values(value).every((one) => one === null || typeof one !== "object");
const isJpeg = (value: unknown) =>
  isText(value) &&
  value.startsWith(`${jpegPrefix}/9j/`) &&
  !/[^\w+/]|_/.test(value.slice(jpegPrefix.length).replace(/==?$/, "")) &&
  (value.length - jpegPrefix.length) % 4 === 0;
const listOf =
  (fits: Rule[0], most = Infinity) =>
  (value: unknown) =>
    Array.isArray(value) && value.length <= most && value.every(fits);

const text: Rule = [isText, "text"];
const names: Rule = [listOf(isText), "a list of ids"];
const setRules: Record<string, Rule> = {
  notice: text,
  title: text,
  introduction: text,
  cases: [listOf(isObject, limits.cases), `a list of at most ${limits.cases} cases`],
};
const caseRules: Record<keyof TeachingCase, Rule> = {
  id: [(id) => isId(id) && id !== summaryId, `letters, digits and hyphens, but not “${summaryId}”`],
  title: text,
  track: text,
  vignette: text,
  prompt: text,
  explanation: text,
  ask: [
    (ask) => ["result", "action", "description"].includes(ask as string),
    "result, action or description",
  ],
  question: text,
  models: names,
  model_file: [isObject, "a model file"],
  findings: [isFindings, "an object of findings and their values"],
  masses: [listOf(isFindings, 2), "a list of the findings of at most two masses"],
  unlocked: names,
  sliders: names,
  pictures: [listOf(isObject, limits.pictures), `a list of at most ${limits.pictures} pictures`],
};
const pictureRules: Record<keyof Picture, Rule> = {
  // Never an address to fetch, nor SVG.
  image: [isJpeg, "a JPEG, as a data: address"],
  drawing: [isId, "the name of a drawing"],
  alt: text,
};

const refusal = (message: string) => new GynriskError(kind.code, message);

function check(given: object, rules: Record<string, Rule>, where: string): void {
  for (const [key, value] of Object.entries(given)) {
    const rule = Object.hasOwn(rules, key) ? rules[key] : undefined;
    if (!rule) throw refusal(`${where}: “${key}” is not a known key.`);
    if (!rule[0](value)) throw refusal(`${where}: “${key}” must be ${rule[1]}.`);
  }
}

/** Opens a set whole, or throws. Its findings and models are checked when a case is played. */
export function readCaseSet(content: string | Uint8Array): CaseSet {
  const file = openSavedFile(content, kind, Object.keys(setRules));
  check({ cases: undefined, ...file }, setRules, "The set");
  const { title, introduction, cases } = file as unknown as CaseSet;
  for (const [at, one] of cases.entries()) {
    const where = `Case ${at + 1}`;
    check({ ...one, id: one.id }, caseRules, where);
    if (cases.findIndex(({ id }) => id === one.id) < at)
      throw refusal(`${where}: an earlier case has the id “${one.id}”.`);
    for (const picture of one.pictures ?? []) {
      check(picture, pictureRules, `${where}, a picture`);
      if (!picture.image === !picture.drawing)
        throw refusal(`${where}, a picture: it needs either “image” or “drawing”.`);
    }
  }
  return { title, introduction, cases };
}

/** Indented for a file, and on one line for a link or a tag. */
export const writeCaseSet = (set: CaseSet, indent = 0) =>
  JSON.stringify(
    { kind: kind.kind, format: kind.format, notice: indent ? intendedUse : undefined, ...set },
    null,
    indent,
  );

export const titleOf = ({ title }: { title?: string }, otherwise: string) =>
  title?.trim() ? title : otherwise;

export const caseTitle = (one: TeachingCase, at: number) => titleOf(one, `Case ${at + 1}`);

/** Where a case stands, for someone who has come straight to it. */
export const placeOf = ({ title, cases }: CaseSet, at: number) =>
  [title, cases[at]?.track, `Case ${at + 1} of ${cases.length}`]
    .filter((part) => part?.trim())
    .join(" · ");

export const hasOwnPictures = ({ cases }: CaseSet) =>
  cases.some(({ pictures = [] }) => pictures.some(({ image }) => image));
