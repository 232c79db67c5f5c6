// Text in a link's fragment, which a browser does not send to the server. It is compressed, and
// spelt only with characters that no mail program or sanitiser rewrites.
import { zlibSync } from "fflate";
import { readAtMost } from "../../shared/fetch-file.ts";

export function pack(text: string): string {
  const bytes = zlibSync(new TextEncoder().encode(text), { level: 9 });
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  // A mail program would leave a final "-" or "_" out of the link, so a letter ends it.
  return `${btoa(binary).replace(/=+$/, "").replaceAll("+", "-").replaceAll("/", "_")}z`;
}

export async function unpack(packed: string): Promise<string> {
  try {
    const binary = atob(packed.slice(0, -1).replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = new Blob([Uint8Array.from(binary, (one) => one.charCodeAt(0))]);
    // Unlike the library, this checks the checksum, and can be stopped at a limit.
    const inflated = bytes.stream().pipeThrough(new DecompressionStream("deflate"));
    return await (await readAtMost(inflated, 32, "This link")).text();
  } catch (cause) {
    if (cause instanceof RangeError) throw cause;
    throw new Error("This link is cut short or damaged. Ask for it again, and copy all of it.", {
      cause,
    });
  }
}
