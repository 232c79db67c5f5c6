// A file's bytes as text, a piece at a time.
import { getBOMEncoding, legacyHookDecode, TextDecoder } from "@exodus/bytes/encoding-browser.js";
import { GynriskError } from "../../error.ts";
import { ChoiceNeeded } from "../workers/messages.ts";

const encodings = [
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "windows-1253",
  "windows-1254",
  "macintosh",
  "windows-874",
  "gb18030",
  "big5",
  "shift_jis",
  "euc-kr",
  "utf-16le",
  "utf-16be",
];

/** UTF-16 without its mark shows as zeros from the start. */
const hasZeros = (text: string) => text.slice(0, 40).includes("\0");
const isGarbled = (text: string) => text.includes("\uFFFD") || hasZeros(text);

function decoderFor(opening: Uint8Array, encoding = "utf-8") {
  try {
    return new TextDecoder(getBOMEncoding(opening) ?? encoding);
  } catch {
    throw new GynriskError("unknown_encoding", `“${encoding}” is not an encoding.`);
  }
}

/** Offers each encoding that makes sense of the first bytes that are not plain ASCII. */
function askForEncoding(bytes: Uint8Array, tried = "UTF-8"): never {
  const fault = Math.max(
    0,
    bytes.findIndex((byte) => byte > 127 || byte === 0),
  );
  const start = Math.max(0, fault - 30) & ~1;
  const choices = encodings
    .map((value) => ({
      value,
      preview: legacyHookDecode(bytes.subarray(start, start + 90), value),
    }))
    .filter(({ preview }) => !isGarbled(preview.slice(0, -1)));
  throw new ChoiceNeeded(
    `The file is not ${tried} text. Choose its encoding.`,
    "encoding",
    choices,
  );
}

/** Each piece is from `size` bytes, and comes with the share of the file that has been read. */
export async function* decodedPieces(file: Blob, size: number, encoding?: string) {
  const bytesAt = async (at: number) =>
    new Uint8Array(await file.slice(at, at + size).arrayBuffer());
  const opening = await bytesAt(0);
  const decoder = decoderFor(opening, encoding);
  const isUnicode = !encoding || /^utf/i.test(encoding);
  for (let at = 0; at < file.size; at += size) {
    const bytes = at === 0 ? opening : await bytesAt(at);
    const text = decoder.decode(bytes, { stream: at + size < file.size });
    if ((at === 0 && hasZeros(text)) || (isUnicode && text.includes("\uFFFD")))
      askForEncoding(bytes, encoding);
    yield { text, share: Math.min(1, (at + size) / file.size) };
  }
}
