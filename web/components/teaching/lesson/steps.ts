/** What a projector reveals, in order. An element's `step` attribute names the last that shows. */
export const steps = ["story", "picture", "findings", "question", "result", "explanation"] as const;
export type Step = (typeof steps)[number];
