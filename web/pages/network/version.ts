// The states of the editor, between which Undo steps.
import type { LookUp, NetworkEdit, NetworkModel } from "gynrisk/workbench";

/** A node's id, for its table; or the matrix of edge probabilities. */
export type MatrixKey = number | "edges";

/** What was typed into a matrix, exactly as it was typed. */
export interface Typed {
  /** By row and column. Any other cell has the network's number. */
  cells?: (string | undefined)[][];
  /** The whole matrix as one text, in place of `cells`. */
  text?: string;
  /** Why the network has not taken it. Until it has, the matrix is unfinished. */
  problem?: string;
}

/** The network, with everything that was typed into it and that is worked out from it alone. */
export interface Version {
  network: NetworkModel;
  /** By position. A node keeps its id when it is renamed, and when others come and go. */
  ids: number[];
  typed: ReadonlyMap<MatrixKey, Typed>;
  lookUp?: LookUp;
  /** The bootstrap's, for a network that has just been learned. */
  confidence?: { from: string; to: string; strength: number }[];
  saved: boolean;
  /** This version was opened, rather than made by editing the version before. */
  opened?: true;
}

let lastId = 0;
export const newId = () => ++lastId;

export const nodeWith = ({ network, ids }: Version, id?: MatrixKey) =>
  network.nodes[ids.findIndex((one) => one === id)];

export const idOf = ({ network, ids }: Version, name?: string) =>
  ids[network.nodes.findIndex((node) => node.name === name)];

/** The name that a node of one version has in another, if it is there. */
export const nameIn = (version: Version, from: Version, name?: string) =>
  nodeWith(version, idOf(from, name))?.name;

/** An edit that was made while `seen` was on the screen. Nothing if a node of it has since gone. */
export function restated(edit: NetworkEdit, seen: Version, now: Version): NetworkEdit | undefined {
  const names = Object.entries(edit)
    .filter(([key]) => ["node", "from", "to"].includes(key))
    .map(([key, name]) => [key, nameIn(now, seen, name as string)] as const);
  if (names.some(([, name]) => name === undefined)) return undefined;
  return { ...edit, ...Object.fromEntries(names) };
}

/** The matrices that the network has not taken, with the cause. */
export const unfinished = ({ typed }: Version) =>
  [...typed].flatMap(([key, { problem }]) => (problem === undefined ? [] : [{ key, problem }]));

/** Throws if a matrix is unfinished, so that nothing is made of numbers that the page does not show. */
export function requireFinished(version: Version): void {
  const [first] = unfinished(version);
  if (first)
    throw new Error(
      `A table under Edit is unfinished. ${first.problem} Finish it, or discard its changes.`,
    );
}

/** A state's name as the core compares it. */
const folded = (state: string) => state.toLowerCase().replace(/[-_]/g, " ");

/** Whether each cell of a matrix stands for the same thing in both versions, whatever its name. */
export function hasSameCells(before: Version, after: Version, key: MatrixKey): boolean {
  if (key === "edges") return before.ids.join() === after.ids.join();
  const [old, next] = [before, after].map((version) => [
    key,
    ...(nodeWith(version, key)?.parents ?? []).map((name) => idOf(version, name)),
  ]);
  const keepsPlaces = (id?: number) => {
    const [from, to] = [before, after].map((version) => nodeWith(version, id));
    const [was = [], is = []] = [from, to].map((node) => node?.states.map(folded));
    // Linking a node to a finding matches its states by their meaning, and not by their places.
    const mayRename = !to?.finding || to.finding === from?.finding;
    return (
      was.length === is.length &&
      was.every((state, at) => state === is[at] || (mayRename && !is.includes(state)))
    );
  };
  return old?.join() === next?.join() && (old ?? []).every(keepsPlaces);
}

/** The version that an edit leads to. Throws rather than lose the cells of an unfinished matrix. */
export function following(before: Version, edit: NetworkEdit, network: NetworkModel): Version {
  const gone = edit.kind === "remove_node" ? idOf(before, edit.node) : undefined;
  const ids = before.ids.filter((id) => id !== gone);
  if (edit.kind === "add_node") ids.push(newId());
  const typed = new Map<MatrixKey, Typed>();
  const keepsGraph = ["name", "target", "threshold", "table"].includes(edit.kind);
  const confidence = keepsGraph ? before.confidence : undefined;
  const after = { network, ids, typed, confidence, saved: false };
  for (const [key, cells] of before.typed) {
    if (key === gone || (key === "edges" && edit.kind === "edge_probabilities")) continue;
    if (hasSameCells(before, after, key)) typed.set(key, cells);
    else if (cells.problem !== undefined)
      throw new Error(
        `That would change the cells of an unfinished table. ${cells.problem} Finish it first, or discard its changes.`,
      );
  }
  return after;
}

/** The same version with a matrix as it is now typed, or without `cells` as the network has it. */
export function withTyped(version: Version, key: MatrixKey, cells?: Typed): Version {
  const { network, ids, confidence } = version;
  const typed = new Map(version.typed);
  if (cells) typed.set(key, cells);
  else typed.delete(key);
  return { network, ids, typed, confidence, saved: false };
}

/** A matrix's numbers, row by row. A node has no edge to itself, so the diagonal is undefined. */
export function numbersOf(version: Version, key: MatrixKey): (number | undefined)[][] {
  if (key !== "edges") return nodeWith(version, key)?.table ?? [];
  return (version.network.edge_probabilities ?? []).map((row, from) =>
    row.map((belief, to) => (from === to ? undefined : belief)),
  );
}

/** The matrix as a spreadsheet would copy it. A cell that was not typed keeps all its digits. */
export const textOf = (rows: (number | undefined)[][], typed?: Typed) =>
  typed?.text ??
  rows
    .map((row, at) =>
      row
        .map(
          (value, column) =>
            String(typed?.cells?.[at]?.[column] ?? value ?? "")
              .trim()
              .replaceAll("\t", " ") || "-",
        )
        .join("\t"),
    )
    .join("\n");
