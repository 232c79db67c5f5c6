import { type Choice, ChoiceNeeded } from "../workers/messages.ts";
import type { Context, Task } from "../workers/serve.ts";
import { kindOf } from "./file-kinds.ts";
import type { Layout, ReadOptions } from "./layout.ts";

type Asked = ReadOptions & { table: number };

/** Adds rows by an operation of the core, given the share of their file that has been read. */
type Append = (operation: string, request: object, text: string, share: number) => Appended;

interface Appended {
  only_counted: boolean;
  separator?: string;
}

/** In bytes. The first piece, from which the separator is told, holds a hundred wide lines. */
const pieceSize = 1 << 20;

/** Encodes into one buffer: a new one for each piece would pile up faster than it is collected. */
function reusingEncoder(): (text: string) => Uint8Array {
  const encoder = new TextEncoder();
  let room = new Uint8Array();
  return (text) => {
    if (room.length < 3 * text.length) room = new Uint8Array(4 * text.length);
    return room.subarray(0, encoder.encodeInto(text, room).written);
  };
}

async function readText(file: Blob, { separator, encoding }: Asked, append: Append) {
  const { decodedPieces } = await import("./decoding.ts");
  let last: Appended | undefined;
  for await (const { text, share } of decodedPieces(file, pieceSize, encoding))
    last = append("table.append_text", { separator, is_last: share === 1 }, text, share);
  return { separator: last?.separator };
}

/** Gives the core the file's rows, and whatever a workbook says of them. */
async function readRows({ call }: Context, file: Blob, asked: Asked, append: Append) {
  const kind = await kindOf(file);
  if (kind === "text") return readText(file, asked, append);
  const { readWorkbook } = await import("./workbook.ts");
  const { marks, ...sheets } = await readWorkbook(call, file, kind, asked.sheet, (packed, share) =>
    append("table.append", {}, packed, share),
  );
  for (const [as, ranges] of marks)
    call("table.mark", { table: asked.table, as }, new Uint8Array(Uint32Array.from(ranges).buffer));
  return sheets;
}

export const readTable: Task = async (context, { request, file = new Blob() }) => {
  const { call, progress } = context;
  const asked = request as Asked;
  const { table } = asked;
  const encode = reusingEncoder();
  // With `forecast`, the core only counts the rows of a file that looks too large.
  const read = async (forecast: boolean): Promise<Partial<Layout>> => {
    const rows = { onlyCounted: false };
    const layout = await readRows(context, file, asked, (operation, more, text, share) => {
      const part = { ...more, table, share_read: forecast ? share : undefined };
      const appended = call(operation, part, encode(text)).value as Appended;
      rows.onlyCounted = appended.only_counted;
      progress(share);
      return appended;
    });
    if (!rows.onlyCounted) return layout;
    call("table.close", { table });
    return read(false);
  };

  try {
    const layout = await read(true);
    const { question, ...found } = call("table.finish", { ...asked, separator: layout.separator })
      .value as { question?: { message: string; option: string; choices: Choice[] } };
    if (question) throw new ChoiceNeeded(question.message, question.option, question.choices);
    return { value: { ...found, ...layout } };
  } catch (error) {
    call("table.close", { table });
    throw error;
  }
};
