import { type Choice, ChoiceNeeded } from "../workers/messages.ts";
import type { Context, Task } from "../workers/serve.ts";
import { kindOf } from "./file-kinds.ts";
import type { Layout, ReadOptions } from "./layout.ts";
import type { OnRows } from "./packed.ts";

type Asked = ReadOptions & { table: number };

/** Gives the core the file's rows, and whatever a workbook says of them. */
async function readRows({ call }: Context, file: Blob, asked: Asked, onRows: OnRows) {
  const kind = await kindOf(file);
  if (kind === "text") {
    const { readDelimited } = await import("./delimited.ts");
    return { separator: await readDelimited(file, asked, onRows) };
  }
  const { readWorkbook } = await import("./workbook.ts");
  const { marks, ...sheets } = await readWorkbook(file, kind, asked.sheet, onRows);
  for (const [as, ranges] of marks)
    call("table.mark", { table: asked.table, as }, new Uint8Array(Uint32Array.from(ranges).buffer));
  return sheets;
}

export const readTable: Task = async (context, { request, file = new Blob() }) => {
  const { call, progress } = context;
  const asked = request as Asked;
  const { table } = asked;
  const encoder = new TextEncoder();
  // With `forecast`, the core only counts the rows of a file that looks too large.
  const read = async (forecast: boolean): Promise<Partial<Layout>> => {
    const rows = { onlyCounted: false };
    const layout = await readRows(context, file, asked, (packed, share) => {
      const part = { table, share_read: forecast ? share : undefined };
      rows.onlyCounted = call("table.append", part, encoder.encode(packed)).value as boolean;
      progress(share);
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
