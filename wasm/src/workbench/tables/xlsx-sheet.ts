// The cells of one sheet of an xlsx workbook.
import type { Archive, Attributes } from "./archive.ts";
import type { Grid } from "./grid.ts";
import type { NumberReader } from "./number-formats.ts";
import { withoutMarks } from "./packed.ts";
import { columnOf, formulaKind, rangeOf } from "./references.ts";
import { secondsOfIso, shownDate, shownNumber } from "./shown.ts";

export interface SharedParts {
  texts: string[];
  styles: (NumberReader | undefined)[];
}

export const isSet = (flag?: string) => flag === "1" || flag === "true";

/** A character that XML cannot hold is written as `_x000D_`. */
const unescaped = (text: string) =>
  withoutMarks(
    text.includes("_x")
      ? text.replace(/_x([\dA-Fa-f]{4})_/g, (_all, code: string) =>
          String.fromCharCode(parseInt(code, 16)),
        )
      : text,
  );

/** Gathers a text's runs, without the guide to its pronunciation that Japanese text may have. */
export class RichText {
  #text = "";
  #inRun = false;
  #inGuide = false;

  open(name: string): void {
    if (name === "t") this.#inRun = !this.#inGuide;
    else if (name === "rPh") this.#inGuide = true;
  }

  close(name: string): void {
    this.#inRun = false;
    if (name === "rPh") this.#inGuide = false;
  }

  add(piece: string): void {
    if (this.#inRun) this.#text += piece;
  }

  take(): string {
    const text = unescaped(this.#text);
    this.#text = "";
    return text;
  }
}

function cellText({ t: type, s: style }: Attributes, value: string, shared: SharedParts): string {
  if (value === "") return "";
  switch (type) {
    case "s": {
      const text = shared.texts[Number(value)];
      if (text === undefined) throw new Error("a cell's text is absent");
      return text;
    }
    case "b":
      return isSet(value) ? "TRUE" : "FALSE";
    case "d":
      return shownDate(secondsOfIso(value), value.includes("T"));
    case "str":
    case "e":
      return unescaped(value);
    default: {
      const number = value.trim() ? Number(value) : NaN;
      if (!Number.isFinite(number)) return unescaped(value);
      return (shared.styles[Number(style ?? 0)] ?? shownNumber)(number);
    }
  }
}

export async function readSheet(archive: Archive, path: string, shared: SharedParts, grid: Grid) {
  const inline = new RichText();
  let [line, column] = [0, -1];
  let cell: Attributes = {};
  let value = "";
  let formula: string | undefined;
  let within = "";

  const open = (name: string, attributes: () => Attributes) => {
    within = name;
    if (name === "c") {
      cell = attributes();
      column = cell.r === undefined ? column + 1 : columnOf(cell.r);
      value = "";
      formula = undefined;
    } else if (name === "v") {
      value = "";
    } else if (name === "f") {
      formula = "";
    } else if (name === "row") {
      const { r, hidden, ht } = attributes();
      [line, column] = [r === undefined ? line + 1 : Number(r), -1];
      if (isSet(hidden) || Number(ht) === 0) grid.mark("hidden_rows", [line, line, 0, 0]);
    } else if (name === "col") {
      const { min, max, hidden } = attributes();
      if (isSet(hidden)) grid.mark("hidden_columns", [0, 0, Number(min) - 1, Number(max) - 1]);
    } else if (name === "mergeCell") {
      grid.mark("merged", rangeOf(attributes().ref));
    } else {
      inline.open(name);
    }
  };
  const text = (piece: string) => {
    if (within === "v") value += piece;
    else if (within === "f") formula = (formula ?? "") + piece;
    else inline.add(piece);
  };
  const endCell = () => {
    const shown = cell.t === "inlineStr" ? inline.take() : cellText(cell, value, shared);
    const kind = formula === undefined ? undefined : formulaKind(formula, column);
    grid.put(line, column, shown, kind);
    if (kind && shown === "" && cell.t !== "str")
      grid.mark("uncalculated", [line, line, column, column]);
  };
  const close = (name: string) => {
    within = "";
    if (name === "c") endCell();
    else inline.close(name);
  };
  await archive.read(path, { open, text, close, stopAt: (share) => grid.stopsAt(share) });
  grid.end();
}
