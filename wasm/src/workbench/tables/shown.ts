// A spreadsheet's number as the kind of thing that its cell shows, at full precision.
import { typedNumber } from "./packed.ts";

export const secondsInDay = 86_400;
/** The day that a spreadsheet numbers 0, as days since 1970. */
export const dayZero = { 1900: -25_569, 1904: -24_107 };

export const shownNumber = (value: number, unit = "") =>
  typedNumber + String(value) + (unit === "" || unit === "%" ? unit : ` ${unit}`);

/** Multiplies by shifting the exponent, since 100 × 0.07 is not exactly 7 in floating point. */
function timesPowerOfTen(value: number, power: number): number {
  const [digits = "", exponent] = value.toExponential().split("e");
  return Number(`${digits}e${Number(exponent) + power}`);
}

export const shownPercent = (fraction: number) => shownNumber(timesPowerOfTen(fraction, 2), "%");

/** The unit that ends a number's text or format, if it is one that changes the number's meaning. */
export const closingUnit = (text: string) => /(?:%|[cm]m)(?=\s*$)/.exec(text)?.[0];

/** An ISO date, or date and time, as seconds since 1970. Any time zone is ignored. */
export const secondsOfIso = (text: string) =>
  Date.parse(text.includes("T") ? text.replace(/(Z|[+-]\d\d:\d\d)?$/, "Z") : text) / 1000;

/** A date as text, rounded to the second. Without `withTime`, a time of midnight is left out. */
export function shownDate(secondsSince1970: number, withTime: boolean): string {
  const text = new Date(1000 * Math.round(secondsSince1970)).toJSON() as string | null;
  // A spreadsheet shows a number that is no date as a row of hashes.
  if (text?.length !== 24) return "########";
  return typedNumber + text.slice(0, withTime || !text.includes("T00:00:00") ? 19 : 10);
}

/** A time of day, or a length of time. */
export function shownTime(seconds: number): string {
  const whole = Math.round(Math.abs(seconds));
  const parts = [whole / 3600, (whole / 60) % 60, whole % 60];
  const digits = parts.map((part) => String(Math.floor(part)).padStart(2, "0"));
  return typedNumber + (seconds < 0 ? "-" : "") + digits.join(":");
}
