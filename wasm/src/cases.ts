// The types of `gynrisk/cases`, which web/components/teaching/sets implements.
import type { GynCases as Element } from "./element.ts";

export type { Answer, AnswerDetail } from "./element.ts";
export type GynCases = Element;
export declare const GynCases: new () => GynCases;
