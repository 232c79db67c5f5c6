// A date is written 2027-01-31, and is the device's; a time is in ISO 8601.

const isDate = (when: string) => when.length === 10;

export const today = () =>
  new Date(Date.now() - 60_000 * new Date().getTimezoneOffset()).toISOString().slice(0, 10);

/** A day that the later month lacks becomes its last. */
export function monthsAfter(date: string, months: number): string {
  const [year = 0, month = 1, day = 1] = date.split("-").map(Number);
  const times = [Date.UTC(year, month - 1 + months, day), Date.UTC(year, month + months, 0)];
  return new Date(Math.min(...times)).toISOString().slice(0, 10);
}

/** Of a date, its start. */
export const timeOf = (when: string) => new Date(isDate(when) ? `${when}T00:00` : when).getTime();

const dates = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });
const times = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const inWords = (when: string) => (isDate(when) ? dates : times).format(timeOf(when));

export const isDueByTonight = (when: string) => timeOf(when) <= timeOf(`${today()}T23:59:59`);
