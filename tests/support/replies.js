import { globSync, readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";

const folder = "core/api/schemas";
const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const mapped = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** The schema of a whole value: an object may have only the members that it declares. */
function closed(schema) {
  const made = withClosedParts(schema);
  return schema.tsType ? made : { ...made, unevaluatedProperties: false };
}

/** A definition or a branch stays open, since others may add members to it. */
function withClosedParts(schema) {
  const made = { ...schema };
  if (made.properties) made.properties = mapped(made.properties, closed);
  for (const key of ["items", "additionalProperties"]) if (made[key]) made[key] = closed(made[key]);
  for (const key of ["allOf", "anyOf", "oneOf"])
    if (made[key]) made[key] = made[key].map(withClosedParts);
  return made;
}

let ajv;
function validators() {
  if (ajv) return ajv;
  ajv = new Ajv({
    strict: false,
    inlineRefs: false,
    code: { optimize: false },
    validateSchema: false,
  });
  ajv.addSchema(read("docs/model.schema.json"), "/docs/model.schema.json");
  for (const path of globSync(`${folder}/*/*.json`))
    ajv.addSchema({ $defs: mapped(read(path).$defs, withClosedParts) }, `/${path}`);
  const calculator = (name) => ({ $ref: `replies/calculator.json#/$defs/${name}` });
  const $defs = {
    ...mapped(read(`${folder}/operations.json`), ({ reply = { type: "null" } }) => reply),
    "engine.result": calculator("Result"),
    "engine.assessment": calculator("Assessment"),
    "engine.description": calculator("ModelDescription"),
    "engine.comparison": calculator("EstimateComparison"),
    undeclared: { type: "null" },
  };
  ajv.addSchema({ $defs: mapped($defs, closed) }, `/${folder}/operations.json`);
  return ajv;
}

const known = new Map();

/** Throws unless the value fits the operation's schema. One that has none must reply nothing. */
export function checkReply(operation, value) {
  const schema = (name) => validators().getSchema(`/${folder}/operations.json#/$defs/${name}`);
  if (!known.has(operation)) known.set(operation, schema(operation) ?? schema("undeclared"));
  const fits = known.get(operation);
  if (fits(value ?? null)) return;
  const causes = fits.errors.map(
    ({ instancePath, message, params }) => `${instancePath} ${message} ${JSON.stringify(params)}`,
  );
  throw new Error(`The reply of ${operation} does not fit its schema: ${causes.join("; ")}`);
}
