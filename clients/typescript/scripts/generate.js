// Writes src/generated/ from what `warlog openapi` and `warlog asyncapi` print.

import { execFile } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import openapiTS, { astToString } from "openapi-typescript";
import ts from "typescript";

const WARLOG =
  process.env.WARLOG ?? fileURLToPath(new URL("../../../.venv/bin/warlog", import.meta.url));
const FOLDER = new URL("../src/generated/", import.meta.url);
const SCHEMAS = "#/components/schemas/";
const JSON_TYPE = "application/json";
const FORM_TYPE = "multipart/form-data";

async function printedBy(command) {
  const { stdout } = await promisify(execFile)(WARLOG, command.split(" "), { maxBuffer: 2 ** 26 });
  // Each member of a union has its own tag, and the generator cannot read AsyncAPI's hint.
  return JSON.parse(stdout, (name, value) => (name === "discriminator" ? undefined : value));
}

async function typesOf(document) {
  const options = {
    defaultNonNullable: false,
    emptyObjectsUnknown: true,
    transform: (schema) =>
      schema.contentMediaType === "application/octet-stream"
        ? ts.factory.createTypeReferenceNode("Blob | Uint8Array")
        : undefined,
  };
  return astToString(await openapiTS(document, options));
}

function routeOf(path, method, operation) {
  const sent = Object.keys(operation.requestBody?.content ?? {});
  const answered = Object.keys(operation.responses["200"]?.content ?? {});
  return {
    method: method.toUpperCase(),
    path,
    takesKey: (operation.parameters ?? []).some(({ name }) => name === "Idempotency-Key"),
    fileType: sent.find((type) => type !== JSON_TYPE && type !== FORM_TYPE) ?? null,
    givesFile: answered.some((type) => type !== JSON_TYPE),
  };
}

function routesOf(openapi) {
  const routes = Object.entries(openapi.paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, operation]) => [
      operation.operationId,
      routeOf(path, method, operation),
    ]),
  );
  return `export const routes = ${JSON.stringify(Object.fromEntries(routes), null, 2)} as const;\n`;
}

function codesOf(openapi) {
  const codes = openapi.components.schemas.Problem.properties.code.examples;
  return `export type KnownCode = ${codes.map((code) => JSON.stringify(code)).join(" | ")};\n`;
}

/** AsyncAPI's schemas as an OpenAPI document, with a union of what each operation carries. */
function pushesOf({ info, operations, components }) {
  const unions = Object.entries(operations).map(([name, { messages }]) => {
    const kinds = messages.map(({ $ref }) => $ref.split("/").at(-1));
    const pushed = kinds.filter((kind) => kind !== "Problem");
    return [name, { anyOf: pushed.map((kind) => components.messages[kind].payload) }];
  });
  const schemas = { ...components.schemas, ...Object.fromEntries(unions) };
  return { openapi: "3.1.0", info, components: { schemas } };
}

/** Each JSON Schema as a component, such as `conquest.order`, with its definitions beside it. */
function gameTypesOf(gameTypes, info) {
  const schemas = {};
  for (const [gameType, shapes] of Object.entries(gameTypes)) {
    for (const [shape, schema] of Object.entries(shapes)) {
      const name = `${gameType}.${shape}`;
      const moved = JSON.stringify(schema ?? { type: "null" }).replaceAll(
        '"#/$defs/',
        `"${SCHEMAS}${name}.`,
      );
      const { $defs = {}, ...root } = JSON.parse(moved);
      schemas[name] = root;
      for (const [part, each] of Object.entries($defs)) schemas[`${name}.${part}`] = each;
    }
  }
  const byName = (names, schemaOf) => ({
    type: "object",
    required: names,
    properties: Object.fromEntries(names.map((name) => [name, schemaOf(name)])),
  });
  schemas.GameTypes = byName(Object.keys(gameTypes), (gameType) =>
    byName(Object.keys(gameTypes[gameType]), (shape) => ({
      $ref: `${SCHEMAS}${gameType}.${shape}`,
    })),
  );
  return { openapi: "3.1.0", info, components: { schemas } };
}

const commands = ["openapi", "asyncapi", "openapi --game-types"];
const [openapi, asyncapi, gameTypes] = await Promise.all(commands.map(printedBy));
await mkdir(FOLDER, { recursive: true });
await writeFile(new URL("routes.ts", FOLDER), routesOf(openapi));
await writeFile(new URL("codes.ts", FOLDER), codesOf(openapi));
await writeFile(new URL("http.ts", FOLDER), await typesOf(openapi));
await writeFile(new URL("pushes.ts", FOLDER), await typesOf(pushesOf(asyncapi)));
await writeFile(new URL("games.ts", FOLDER), await typesOf(gameTypesOf(gameTypes, openapi.info)));
