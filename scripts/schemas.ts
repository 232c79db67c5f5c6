// Writes wasm/src/generated from core/api/schemas: a module of types for each file, the type of each
// operation's reply, and the schemas from which flags, form fields and tables are made.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { compile } from "json-schema-to-typescript";
import {
  definitions,
  flattened,
  operations,
  type Schema,
  target,
  withParts,
} from "./lib/schemas.ts";

const folder = "wasm/src/generated";

/** Where the types that a `tsType` may name are, from the generated folder. */
const namedTypes: Record<string, string> = {
  Action: "../model-file.ts",
  Check: "../model-file.ts",
  Finding: "../model-file.ts",
  Level: "../model-file.ts",
  ModelFile: "../model-file.ts",
  ModelFileFormat1: "../model-file.ts",
  NetworkModel: "values/network.ts",
  NetworkNode: "../model-file.ts",
};

const moduleOf = (file: string) => file.replace(/\.json$/, ".ts");

function write(file: string, imports: Map<string, string>, code: string) {
  const lines = [...imports]
    .filter(([, from]) => from !== file)
    .map(
      ([name, from]) =>
        `import type { ${name} } from "./${posix.relative(posix.dirname(file), from)}";\n`,
    );
  mkdirSync(posix.dirname(`${folder}/${file}`), { recursive: true });
  writeFileSync(
    `${folder}/${file}`,
    `// Written by scripts/schemas.ts.\n${lines.join("")}\n${code}`,
  );
}

async function writeTypes(file: string, schemas: Record<string, Schema>) {
  const imports = new Map<string, string>();
  const forTypes = (schema: Schema): Schema => {
    const { $ref, tsType, description, minItems, maxItems } = schema;
    if (typeof tsType === "string") {
      for (const name of tsType.split(/\W+/))
        if (namedTypes[name]) imports.set(name, namedTypes[name]);
      return { tsType, description };
    }
    if (typeof $ref === "string") {
      const found = target($ref, file);
      imports.set(found.name, moduleOf(found.file));
      return { tsType: found.name, description };
    }
    // A title would become a type's name, and a limit on a list a union of tuples.
    const dropped = minItems === maxItems ? ["title"] : ["title", "minItems", "maxItems"];
    const kept = Object.entries(schema).filter(([keyword]) => !dropped.includes(keyword));
    return withParts(Object.fromEntries(kept), forTypes);
  };
  const settings = { additionalProperties: false, bannerComment: "", format: false };
  const types = Object.entries(schemas).map(([name, one]) =>
    compile(forTypes(one), name, settings),
  );
  write(moduleOf(file), imports, (await Promise.all(types)).join("\n"));
}

rmSync(folder, { recursive: true, force: true });
for (const [file, schemas] of definitions) await writeTypes(file, schemas);

const replies = Object.entries(operations).flatMap(([name, { reply }]) =>
  reply ? [[name, reply] as const] : [],
);
await writeTypes("operations.json", {
  Replies: {
    type: "object",
    properties: Object.fromEntries(replies),
    required: replies.map(([name]) => name),
  },
});

const constants = {
  recipeSchema: "options/recipe.json#/$defs/Recipe",
  readSchema: "options/recipe.json#/$defs/ReadOptions",
  extractionSchema: "options/radiomics.json#/$defs/ExtractionSettings",
  growSchema: "options/radiomics.json#/$defs/GrowOptions",
  recalibrateSchema: "options/validate.json#/$defs/RecalibrateOptions",
  developmentSizeSchema: "options/size.json#/$defs/DevelopmentSizeOptions",
  validationSizeSchema: "options/size.json#/$defs/ValidationSizeOptions",
};
write(
  "schemas.ts",
  new Map([["OptionSchema", "../workbench/option-keywords.ts"]]),
  Object.entries(constants)
    .map(
      ([name, $ref]) =>
        `export const ${name} = ${JSON.stringify(flattened({ $ref }, ""))} as OptionSchema;\n`,
    )
    .join(""),
);
