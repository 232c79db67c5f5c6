import type { TemplateResult } from "lit";
import type { Answer } from "../../../../wasm/src/element.ts";

export interface Marked {
  answer: Answer;
  /** Why the answer differs. It describes the case as it stood when she committed. */
  feedback: TemplateResult;
}

/** What a student is asked, as the case now stands. */
export interface Question {
  heading: string;
  /** Unless the teacher has written one. */
  prompt: string;
  controls: TemplateResult;
  /** Absent until she has given a whole answer. */
  mark?: () => Marked;
}

/** Her answer so far: a risk, or one of some choices. */
export interface Choice {
  value: number | string | undefined;
  choose: (value: number | string) => void;
}
