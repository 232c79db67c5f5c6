type Scalar = string | number | boolean;
/** By option, the values that it must have, or `true` for any. */
export type Condition = Record<string, string[] | true>;

/** docs/workbench.md gives the meaning of each keyword. */
export interface OptionSchema {
  title?: string;
  description?: string;
  type?: string | string[];
  enum?: string[];
  default?: Scalar | number[];
  required?: string[];
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  maxItems?: number;
  items?: OptionSchema;
  properties?: Record<string, OptionSchema>;
  additionalProperties?: OptionSchema;
  "x-default-by"?: Record<string, Record<string, Scalar>>;
  "x-unset"?: string;
  "x-when"?: Condition;
  "x-unless"?: Condition;
  "x-section"?: true;
  "x-flag"?: string | false;
  "x-value"?: string;
  "x-group"?: string;
  "x-labels"?: string[];
  "x-percent"?: true;
  "x-column"?: true;
}
