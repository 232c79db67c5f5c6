import type { TemplateResult } from "lit";
import type { Session } from "../calculator/session.ts";

export type DialogKind = "export" | "leaflet" | "embed";

/** What the toolbar and the dialogs need of the element. */
export interface Host {
  showDialog(kind: DialogKind | undefined): void;
  print(printout: TemplateResult): void;
  open(file: File): Promise<void>;
}

export type Dialog = (session: Session, host: Host) => unknown;

/** A module that is fetched when one of its dialogs is first opened. */
export interface DialogPart {
  styles: string;
  dialogs: Partial<Record<DialogKind, Dialog>>;
}

/** False where only an illustrative model speaks, which has no place in a record. */
export const isRecord = ({ models, glossary, conclusion }: Session) =>
  Boolean(conclusion?.alarmed) ||
  models.some((id) => glossary.model(id).evidence !== "illustrative");
