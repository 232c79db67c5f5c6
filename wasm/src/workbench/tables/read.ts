import { GynriskError } from "../../error.ts";
import type { ReadOptions } from "./layout.ts";
import type { Task } from "../workers/serve.ts";
import { decode, readDelimited } from "./delimited.ts";
import { pack } from "./packed.ts";

export const readTable: Task = async ({ call, progress }, { request, file = new Blob() }) => {
  const { table, header_row, ...options } = request as ReadOptions & { table: number };
  const encoder = new TextEncoder();
  const append = (rows: string[][], fraction: number) => {
    call("table.append", { table }, encoder.encode(pack(rows)));
    progress(fraction);
  };
  const finish = (layout: { separator?: string; sheet?: string; sheets?: string[] }) => {
    const { value } = call("table.finish", { table, header_row, separator: layout.separator });
    return { value: { ...(value as object), ...layout } };
  };

  const signature = new DataView(
    await new Blob([file.slice(0, 4), "    "]).arrayBuffer(),
  ).getUint32(0);
  if (signature === 0xd0cf11e0) {
    throw new GynriskError(
      "invalid_table",
      "This is an old .xls workbook, or one with a password. Save it as .xlsx without one, or as CSV.",
    );
  }
  try {
    if (signature !== 0x504b0304) {
      const text = decode(new Uint8Array(await file.arrayBuffer()), options.encoding);
      return finish({ separator: readDelimited(text, options.separator, append) });
    }
    const { readWorkbook } = await import("./workbook.ts");
    const admit = (extent: object) => void call("table.admit", extent);
    const { read, ...layout } = await readWorkbook(file, admit, options.sheet);
    read(append);
    return finish(layout);
  } catch (error) {
    call("table.close", { table });
    throw error;
  }
};
