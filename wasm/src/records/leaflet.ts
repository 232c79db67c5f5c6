// The patient's leaflet. The core chooses its sentences, from the question's and the models' files.
import type { Engine } from "../engine.ts";
import { GynriskError } from "../error.ts";
import { intendedUse } from "../intended-use.ts";
import type { Case, LayText } from "../results.ts";
import { withDates } from "../text.ts";
import type { Profile } from "../unit-profile.ts";
import { asText, type Report } from "./report.ts";
import { summarise } from "./summary.ts";

export type UnitDetails = Partial<Pick<Profile, "name" | "day_phone" | "night_phone" | "wording">>;

/** The id of the paragraph that a unit may add to each leaflet of a question. */
export const closingId = "closing";

const toFillIn = "_".repeat(24);

export function leafletOf(engine: Engine, patient: Case, unit: UnitDetails = {}): Report {
  const { question, conclusion, narrative, parts } = summarise(engine, patient);
  if (!question || !conclusion || !narrative)
    throw new GynriskError(
      "invalid_request",
      "A leaflet needs a clinical question, such as “adnexal”.",
    );
  const own = unit.wording?.[question.id] ?? {};
  const worded = (lines: LayText[] = []) =>
    lines.map(({ id = "", text }) => (own[id] ? withDates(own[id], conclusion.next_step) : text));
  const seen = parts.flatMap(({ passages }) => passages.lay_lesion ?? []);
  const meaning = worded(narrative.meaning);
  const sections = {
    "What happens next": [worded(narrative.next).join(" ")],
    "What we found": [...seen, narrative.sheets[0]?.lay_rest],
    "What this means": [
      seen.length > 1 && meaning.length > 0 && conclusion.action !== "none"
        ? "This is about the one that needs more attention."
        : "",
      ...meaning,
    ],
    "When to get help": worded(narrative.help),
    "Who to call": [
      unit.name,
      `By day: ${unit.day_phone || toFillIn}`,
      `At night: ${unit.night_phone || toFillIn}`,
    ],
    "From your team": [own[closingId]],
  };
  return {
    title: "Your results",
    sections: Object.entries(sections)
      .map(([heading, lines]) => ({ heading, lines: lines.flatMap((line) => line?.trim() || []) }))
      .filter(({ lines }) => lines.length > 0),
    notice: `This page is not a diagnosis. Your doctor or nurse will weigh it with all else that they know about you. Made with gynrisk ${engine.version}. ${intendedUse}`,
  };
}

/** The leaflet as plain text, with the unit's name, numbers and own wording. */
export const leafletText = (engine: Engine, patient: Case, unit?: UnitDetails): string =>
  asText(leafletOf(engine, patient, unit));
