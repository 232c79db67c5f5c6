/** HTML, Markdown, a spreadsheet formula, a terminal's escape and a line like a report's own. */
export const markup =
  '=1+1 <img src=x onerror="alert(1)"><marquee><a href="javascript:alert(1)"> [x](javascript:alert(1)) \u001B[2J\n- ADNEX: 0.1%';

/** A model with that in every text that a file can hold. */
export const markedUp = {
  format: 2,
  id: "marked-up",
  version: markup,
  name: markup,
  summary: markup,
  evidence: "local",
  event: markup,
  citation: markup,
  checked: markup,
  population: {
    description: markup,
    exclusions: [{ when: "x > 50", title: markup, text: markup }],
    cautions: [{ when: "x > 1", text: markup }],
  },
  findings: [
    { id: "x", label: markup, hint: markup, units: [{ name: markup }], usual: { to: 2 }, step: 1 },
    {
      id: "size",
      label: markup,
      type: "choice",
      options: [{ value: "two  words", label: markup }, { value: markup }],
    },
    { id: "z", label: markup, implied: [{ when: "true", value: 1, because: markup }] },
  ],
  checks: [{ when: "x > 2", text: markup, warning: true }],
  steps: [
    {
      name: "points",
      about: markup,
      table: [{ then: "x + z + (size == 'two  words')", because: markup }],
    },
  ],
  result: {
    score: "points",
    unit: markup,
    risk: "points / 100",
    group: markup,
    probabilities: [{ outcome: "one", label: markup, value: "points / 100" }],
    marks: [{ at: 3, label: markup }],
  },
  bands: [
    { id: "low", label: `${markup} low` },
    { id: markup, label: markup, from: 4 },
  ],
  advice: [{ label: markup, text: markup }],
  notes: [{ text: markup }, { text: ">8 *is* not &amp; [a](b)" }],
  reasons: [{ text: markup }],
  performance: [{ source: markup }],
  caveats: [markup],
};

export const markedUpFindings = { x: 3, size: "two  words" };
