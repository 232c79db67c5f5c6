import type { Estimate } from "../../generated/replies/validate.ts";

export type Format = (value?: number) => string;

export const absent = "–";

const signed = (text: string) => text.replace(/^-(?=[0.]*$)/, "").replace("-", "−");
const ifThere =
  (write: (value: number) => string): Format =>
  (value) =>
    value === undefined ? absent : write(value);

export const decimals = (digits: number) => ifThere((value) => signed(value.toFixed(digits)));
export const significant = (digits: number) =>
  ifThere((value) => signed(String(Number(value.toPrecision(digits)))));
export const count = ifThere((value) => value.toLocaleString("en", { maximumFractionDigits: 1 }));
export const pValue = ifThere((value) =>
  value < 0.001 ? "<0.001" : value.toFixed(value < 0.1 ? 4 : 3),
);

/** A percentage. Rounding never gives 0% or 100% unless the value is exactly that. */
export const percent = ifThere((value) => {
  if (value > 0 && value < 0.0005) return "<0.1%";
  return value < 1 && value >= 0.9995 ? ">99.9%" : `${signed((100 * value).toFixed(1))}%`;
});

export const range = (low: number | undefined, high: number | undefined, write: Format) =>
  low === undefined ? absent : `${write(low)} to ${write(high)}`;

export function estimate(given: Estimate | undefined, write: Format = decimals(3)): string {
  if (given?.low === undefined) return write(given?.value);
  return `${write(given.value)} (${range(given.low, given.high, write)})`;
}

/** As in "a, b and c". */
export const listed = (items: string[]) => new Intl.ListFormat("en-GB").format(items);

export const quoted = (text: string) => `“${text}”`;

/** A percentage that was chosen, such as a threshold, and so needs no trailing zero. */
export const chosenPercent = ifThere((value) => `${significant(7)(100 * value)}%`);
