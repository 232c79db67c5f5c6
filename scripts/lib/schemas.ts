// Reads the schemas in core/api/schemas.
import { globSync, readFileSync } from "node:fs";
import { posix } from "node:path";

export type Schema = Record<string, unknown>;

const folder = "core/api/schemas";
const read = (path: string): unknown => JSON.parse(readFileSync(`${folder}/${path}`, "utf8"));

/** Each file's definitions, by its path in the folder. */
export const definitions = new Map(
  globSync("*/*.json", { cwd: folder })
    .sort()
    .map((path) => [path, (read(path) as { $defs: Record<string, Schema> }).$defs]),
);

export const operations = read("operations.json") as Record<string, { reply?: Schema }>;

/** The file and the name that a `$ref` in the file `from` points to. */
export function target(reference: string, from: string) {
  const [path, name = ""] = reference.split("#/$defs/");
  return { file: path ? posix.join(posix.dirname(from), path) : from, name };
}

/** The schema with `change` made to each of the schemas directly inside it. */
export function withParts(schema: Schema, change: (part: Schema) => Schema): Schema {
  const changed = ([keyword, value]: [string, unknown]): [string, unknown] => {
    if (keyword === "properties") {
      const properties = Object.entries(value as Record<string, Schema>);
      return [keyword, Object.fromEntries(properties.map(([key, one]) => [key, change(one)]))];
    }
    if (["allOf", "anyOf", "oneOf"].includes(keyword))
      return [keyword, (value as Schema[]).map(change)];
    const isSchema = ["items", "additionalProperties"].includes(keyword);
    return [keyword, isSchema ? change(value as Schema) : value];
  };
  return Object.fromEntries(Object.entries(schema).map(changed));
}

/** With every reference replaced by what it points to, and all its branches merged into it. */
export function flattened(schema: Schema, from: string): Schema {
  const { $ref, allOf, oneOf, anyOf, ...own } = withParts(schema, (part) => flattened(part, from));
  const parts = [allOf, oneOf, anyOf].flatMap((list) => (list ?? []) as Schema[]);
  if (typeof $ref === "string") {
    const { file, name } = target($ref, from);
    const found = definitions.get(file)?.[name];
    if (!found) throw new Error(`${from}: nothing defines ${$ref}.`);
    parts.push(flattened(found, file));
  }
  const properties = [...parts, own].flatMap((part) => Object.entries(part.properties ?? {}));
  return {
    ...parts.reduce((first, later) => ({ ...later, ...first }), own),
    ...(properties.length > 0 && { properties: Object.fromEntries(properties) }),
  };
}
