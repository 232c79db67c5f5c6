// Telling what a file is by its first bytes.
import { GynriskError } from "../../error.ts";

const exported = (kind: string, steps: string) =>
  `This is ${kind} data file, which cannot be read here. Export it as CSV or xlsx: ${steps}.`;

/** Each pattern is of bytes, one to a character. */
/* eslint-disable no-control-regex */
const others: [RegExp, string][] = [
  [
    /^\$FL[23]@|^.{0,480}SPSSPORT/s,
    exported("an SPSS", "in SPSS, choose File, Export, Excel, and save value labels"),
  ],
  [
    /^<stata_dta>|^[\x66-\x73][\x01\x02]\x01[\0\x01]/,
    exported("a Stata", "in Stata, run export delimited using table.csv"),
  ],
  [
    /^\0{12}\xc2\xea\x81\x60|^HEADER RECORD\*{7}LIB|^\*\*COMPRESSED\*\*/,
    exported("a SAS", 'in SAS, run proc export data=NAME outfile="table.csv" dbms=csv; run;'),
  ],
  [/^(RD[XAB][23]\n|X\n\0\0\0[\x02\x03])/, exported("an R", 'run write.csv(table, "table.csv")')],
  [/^%PDF-/, "This is a PDF, and no table. Open the spreadsheet that it was made from."],
  [
    /^(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|head|meta|table)[\s>]/i,
    "This is a web page or XML, whatever its name. Open it in a spreadsheet program, and save it as .xlsx.",
  ],
];
/* eslint-enable no-control-regex */

/** xlsx and ods are zip archives, and xls a compound file. Other programs' files are refused. */
export async function kindOf(file: Blob): Promise<"zip" | "compound" | "text"> {
  const start = String.fromCharCode(...new Uint8Array(await file.slice(0, 512).arrayBuffer()));
  if (start.startsWith("PK\x03\x04")) return "zip";
  if (start.startsWith("\xd0\xcf\x11\xe0")) return "compound";
  const other = others.find(([pattern]) => pattern.test(start));
  if (other) throw new GynriskError("invalid_table", other[1]);
  return "text";
}
