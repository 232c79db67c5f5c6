// An open calculator takes up what another tab, or the page that Back has just left, did to the
// unit's profile or its kept models. It never does so in the middle of a patient.
import { distinctFrom, isOnPage } from "../../../wasm/src/unit-profile.ts";
import type { GynRisk } from "../../components/calculator/gyn-risk.ts";
import type { Session } from "../../components/calculator/session.ts";
import { keptFiles } from "../../components/unit/kept-models.ts";
import { storedProfile } from "../../components/unit/profile.ts";

let isFollowing = false;

/** Whether the page's models, lead or name are no longer the unit's. */
function isStale({ question, setup, engine }: Session): boolean {
  if (!question) return false;
  const profile = storedProfile();
  const kept = keptFiles().filter((file) => isOnPage(file, question, profile));
  const own = setup.own.map((id) => engine.describe(id).file);
  return (
    profile.name !== setup.unitName ||
    profile.leads[question.id] !== setup.lead ||
    String(profile.models[question.id] ?? []) !== String(setup.models) ||
    kept.some((file) => !own.includes(distinctFrom(own, file)))
  );
}

const nextResult = (calculator: GynRisk) =>
  new Promise((resolve) => calculator.addEventListener("gyn-risk-result", resolve, { once: true }));

/** Starts the page again. A New patient that could be undone still can be. */
async function restart(calculator: GynRisk, before: Session): Promise<void> {
  const undoClearing = before.notice?.undo;
  calculator.requestUpdate("page");
  do await nextResult(calculator);
  while (!calculator.session || calculator.session === before);
  const { session } = calculator;
  const undo = () => {
    undoClearing?.();
    session.takeOver(before);
  };
  session.update({
    text: "This page now follows the unit’s changed profile.",
    undo: undoClearing && !session.draft.edited ? undo : undefined,
  });
}

/** Call it whenever the profile or the kept models may have changed. */
export async function followUnit(calculator: GynRisk): Promise<void> {
  if (isFollowing) return;
  isFollowing = true;
  while (!calculator.session || calculator.session.draft.edited) await nextResult(calculator);
  const { session } = calculator;
  if (isStale(session)) await restart(calculator, session);
  else {
    // Each new patient reads the settings afresh.
    const { notice, only } = session;
    session.restart();
    session.only = only;
    session.update(notice);
  }
  isFollowing = false;
}
