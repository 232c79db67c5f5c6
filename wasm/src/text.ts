import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-browser.js";
import { GynriskError } from "./error.ts";

/** The text of a model file, case or recipe: UTF-8, unless a byte-order mark says otherwise. */
export function fileText(content: string | Uint8Array): string {
  if (typeof content === "string") return content.replace(/^\uFEFF/, "");
  try {
    return new TextDecoder(getBOMEncoding(content) ?? "utf-8", { fatal: true }).decode(content);
  } catch (cause) {
    const message = "The file is not UTF-8 text. Save it again as UTF-8.";
    throw new GynriskError("not_utf8", message, { cause });
  }
}

/** For plain text, in which a file's words could otherwise start a line of their own or drive a terminal. */
export const oneLine = (text: string) =>
  text.replace(/[\p{Cc}\p{Zl}\p{Zp}\u202A-\u202E\u2066-\u2069]+/gu, " ");

/** Plain text from paragraphs of lines. */
export const paragraphsText = (paragraphs: string[][]) =>
  `${paragraphs.map((lines) => lines.map(oneLine).join("\n")).join("\n\n")}\n`;

/** Fills in `{due}` and `{day}`, in the device's time zone unless another is given. */
export const withDates = (words: string, time: string | undefined, timeZone?: string) =>
  words.replace(/\{(due|day)\}/g, (_, kind) =>
    new Date(time ?? NaN).toLocaleString("en-GB", {
      dateStyle: "full",
      timeStyle: kind === "due" ? "short" : undefined,
      timeZone,
    }),
  );
