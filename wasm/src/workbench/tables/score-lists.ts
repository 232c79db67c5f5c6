// The lists of `Scores`, with an entry a row. Together they can be longer than any one text may be,
// so the core gives each a range at a time.
import type { Scores } from "../cohort/cohort.ts";
import type { Context, Task } from "../workers/serve.ts";
import { rowEnd } from "./packed.ts";

const rowsAtOnce = 20_000;

/** The scores with empty lists, and for each list its JSON in pieces that lack the brackets. */
function outline({ call, progress }: Context, subject: object) {
  const scores = call("table.score", { ...subject, values: true }).value as Scores;
  const names = new Map<unknown, object>([[scores.lines, { list: "lines" }]]);
  scores.models.forEach((own, model) => {
    for (const list of ["status", "reason", "risk", "interval", "score", "category"] as const)
      if (own[list]) names.set(own[list], { model, list });
    for (const [outcome, values] of Object.entries(own.probabilities ?? {}))
      names.set(values, { model, list: "probabilities", outcome });
  });
  let done = 0;
  function* pieces(name: object) {
    for (let first = 0; first < scores.kept; first += rowsAtOnce)
      yield call("table.scored_list", { ...subject, ...name, first, last: first + rowsAtOnce })
        .output;
    progress(++done / names.size);
  }
  return { scores, lists: new Map([...names].map(([list, name]) => [list, pieces(name)])) };
}

export const scoresWithLists: Task = (context, { request = {} }) => {
  const { scores, lists } = outline(context, request);
  const decoder = new TextDecoder();
  for (const [list, pieces] of lists) {
    for (const piece of pieces)
      (list as unknown[]).push(...(JSON.parse(`[${decoder.decode(piece)}]`) as unknown[]));
  }
  return Promise.resolve({ value: scores });
};

/** The same as JSON, with each list on one line. */
export function sendScoresJson(context: Context, subject: object): void {
  const { scores, lists } = outline(context, subject);
  const encoder = new TextEncoder();
  const send = (text: string) => context.send(encoder.encode(text));
  const inOrder: Iterable<Uint8Array<ArrayBuffer>>[] = [];
  // Replace each list with a placeholder that no table's text can contain.
  const mark = (_key: string, value: unknown) => {
    const pieces = lists.get(value);
    if (pieces) inOrder.push(pieces);
    return pieces ? [rowEnd] : value;
  };
  const texts = `${JSON.stringify(scores, mark, 2)}\n`.split(/\s*"\\u001e"\s*/);
  texts.forEach((text, at) => {
    send(text);
    let separator = "";
    for (const piece of inOrder[at] ?? []) {
      send(separator);
      context.send(piece);
      separator = ",";
    }
  });
}
