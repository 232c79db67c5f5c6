// Excel's number formats, which xlsx and xls share.
import { getFormatFromId, getFormatInfo, isValidFormat, tokenize } from "numfmt";
import {
  closingUnit,
  dayZero,
  secondsInDay,
  shownDate,
  shownNumber,
  shownPercent,
  shownTime,
} from "./shown.ts";

export type NumberReader = (value: number) => string;

/** The reader for the number format with this id: one of the workbook's `codes`, or a built-in. */
export function numberReader(
  id: number,
  codes: Map<number, string>,
  dateSystem: keyof typeof dayZero,
): NumberReader {
  const code = codes.get(id) ?? getFormatFromId(id);
  if (!isValidFormat(code)) return shownNumber;
  const { type, isDate, isPercent } = getFormatInfo(code);
  if (isPercent) return shownPercent;
  if (isDate) {
    const elapsed = /\[(h+|m+|s+)\]/i.test(code);
    return (days) => {
      if (elapsed || (type === "time" && days < 1)) return shownTime(days * secondsInDay);
      // Excel counts a 29th of February in 1900, which had none.
      const early = dateSystem === 1900 && days < 60 ? 1 : 0;
      return shownDate((days + early + dayZero[dateSystem]) * secondsInDay, type !== "date");
    };
  }
  // A zero-padded format, as for an id such as 007.
  if (/^00+$/.test(code)) {
    return (value) =>
      Number.isInteger(value) && value >= 0 && String(value).length < code.length
        ? String(value).padStart(code.length, "0")
        : shownNumber(value);
  }
  const literals = tokenize(code.split(";")[0] ?? "").flatMap((token) =>
    ["STRING", "ESCAPED", "CHAR"].includes(token.type) ? [token.value] : [],
  );
  const unit = closingUnit(literals.join(""));
  return (value) => shownNumber(value, unit);
}
