/** What every model file must say of itself, for a model that a test makes up. */
export const inventedHeader = (id, name = id) => ({
  format: 2,
  id,
  version: "1",
  name,
  summary: "Invented.",
  evidence: "local",
  event: "the event",
  citation: "None.",
  checked: "Not checked.",
  population: { description: "Nobody." },
});
