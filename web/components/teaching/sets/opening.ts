// A case set from a file or an address: either its own file, or the web page that holds it.
import { fileText } from "../../../../wasm/src/text.ts";
import { type CaseSet, limits, readCaseSet } from "./case-set.ts";

export async function openCaseSet(file: Blob): Promise<CaseSet> {
  // A page is a little larger than its set.
  if (file.size > (limits.megabytes + 8) << 20)
    throw new Error(`The file is over ${limits.megabytes} MB, so it is not a case set.`);
  const text = fileText(new Uint8Array(await file.arrayBuffer()));
  if (!text.trimStart().startsWith("<")) return readCaseSet(text);
  // A template's content is inert: nothing in it runs or is fetched.
  const page = Object.assign(document.createElement("template"), { innerHTML: text });
  const set = page.content.querySelector("gyn-cases")?.getAttribute("set");
  if (!set)
    throw new Error("It is a web page with no case set in it. It may be asking for a login.");
  return readCaseSet(set);
}
