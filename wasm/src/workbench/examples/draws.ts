/** Seeded draws for the synthetic examples. */
export function draws(seed: number) {
  let state = seed;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  return {
    uniform,
    normal,
    chance: (p: number) => uniform() < p,
    skewed: (median: number, spread: number) => median * Math.exp(spread * normal()),
    pick: <T>(options: T[]) => options[Math.floor(uniform() * options.length)] as T,
  };
}

export const word = (holds: boolean) => (holds ? "yes" : "no");

/** For records whose values hold no comma. */
export const csvOfRecords = (records: Record<string, string | number>[]) =>
  [Object.keys(records[0] ?? {}), ...records.map((one) => Object.values(one))]
    .map((cells) => `${cells.join(",")}\n`)
    .join("");
