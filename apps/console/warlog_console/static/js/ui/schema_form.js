// Forms from JSON Schemas: those of settings, orders, actions, decisions and mods' messages.

import { button, labelled, select, small } from "./controls.js";
import { fill, h, row, stack } from "./dom.js";
import { titled } from "./words.js";

/** @typedef {{root: Json, suggestions: Suggestions}} Context */
/** @typedef {{name: string, schema: Json, value: Json, isRequired: boolean}} Slot */

/** @param {Json} schema @param {Json} [initial] @param {Suggestions} suggestions @returns {Field} */
export function schemaForm(schema, initial, suggestions = {}) {
  return fieldFor(
    { name: "", schema, value: initial, isRequired: true },
    { root: schema, suggestions },
  );
}

/** @param {Json} schema @returns {Json[]} */
const kindsOf = (schema) =>
  schema.anyOf ?? schema.oneOf ?? (schema.$ref ? [{ $ref: schema.$ref }] : []);

/** @param {Json} schema @returns {string[]} */
export const tagsOf = (schema) =>
  kindsOf(schema).flatMap((each) => tagOf(resolved(each, schema)) ?? []);

/** The same schema with only some of its tagged kinds. @param {Json} schema @param {(tag: string) => boolean} keeps */
export function narrowed(schema, keeps) {
  const anyOf = kindsOf(schema).filter((each) => keeps(tagOf(resolved(each, schema))));
  return { $defs: schema.$defs, ...(anyOf.length === 1 ? anyOf[0] : { anyOf }) };
}

/** @param {Json} schema @param {Json} root @returns {Json} */
function resolved(schema, root) {
  if (!schema?.$ref) return schema && typeof schema === "object" ? schema : {};
  const { $ref, ...own } = schema;
  return { ...resolved(root.$defs[$ref.split("/").pop()], root), ...own };
}

/** @param {Json} schema */
const constantOf = (schema) =>
  schema?.const ?? (schema?.enum?.length === 1 ? schema.enum[0] : undefined);

/** @param {Json} schema */
const tagOf = (schema) =>
  Object.values(schema.properties ?? {})
    .map(constantOf)
    .find(Boolean);

/** @param {Slot} given @param {Context} context @returns {Field} */
function fieldFor(given, context) {
  const schema = resolved(given.schema, context.root);
  const slot = {
    ...given,
    schema,
    value: given.value === undefined ? schema.default : given.value,
  };
  if (constantOf(schema) !== undefined)
    return { element: h("span", { hidden: true }), read: () => constantOf(schema) };
  if (schema.anyOf ?? schema.oneOf) return alternatives(slot, context);
  if (schema.properties) return record(slot, context);
  if (schema.type === "array") return sequence(slot, context);
  if (schema.type === "object" && typeof schema.additionalProperties === "object")
    return mapping(slot, context);
  const input = scalar(slot, context);
  return {
    element: labelled(titled(slot.name || "value"), input.element, schema.description),
    read: input.read,
  };
}

/** @param {Slot} slot @param {Context} context @returns {Field} */
function scalar({ name, schema, value, isRequired }, { suggestions }) {
  const isNumber = schema.type === "integer" || schema.type === "number";
  const suggested = Object.hasOwn(suggestions, name) ? suggestions[name] : [];
  const fits =
    suggested.length > 0 && typeof suggested[0][0] === (isNumber ? "number" : schema.type);
  const choices =
    schema.enum?.map((/** @type {Json} */ each) => [each, titled(String(each))]) ??
    (fits && suggested);
  if (choices) return select(isRequired ? choices : [[undefined, "–"], ...choices], value);
  if (schema.type === "boolean") {
    const element = h("input", { type: "checkbox", checked: Boolean(value) });
    return { element, read: () => element.checked };
  }
  if (isNumber) {
    const step = schema.type === "integer" ? 1 : "any";
    const element = h("input", {
      type: "number",
      step,
      min: schema.minimum,
      max: schema.maximum,
      required: isRequired,
      value,
    });
    return { element, read: () => (element.value === "" ? undefined : element.valueAsNumber) };
  }
  if (schema.type === "string") {
    const element = h("input", {
      maxlength: schema.maxLength,
      required: isRequired && schema.minLength > 0,
      value,
    });
    return { element, read: () => element.value || (isRequired ? "" : undefined) };
  }
  const element = h("textarea", { placeholder: "JSON", value: JSON.stringify(value) });
  return { element, read: () => parsed(name, element.value) };
}

/** @param {string} name @param {string} text */
function parsed(name, text) {
  try {
    return text.trim() ? JSON.parse(text) : undefined;
  } catch {
    throw new Error(`${titled(name || "this")} is not valid JSON.`);
  }
}

/** @param {Slot} slot @param {Child} content */
function grouped({ name, schema }, content) {
  if (!name) return stack(content);
  const help = schema.description && h("small", {}, schema.description);
  return h("fieldset", { class: "stack" }, h("legend", {}, titled(name)), help, content);
}

/** Leaves out what nobody set, so that the server's own defaults apply. @param {Slot} slot @param {Context} context */
function record(slot, context) {
  const { properties, required = [] } = slot.schema;
  const given = slot.value === slot.schema.default ? {} : (slot.value ?? {});
  const parts = Object.keys(properties).map((name) => {
    const isRequired = required.includes(name) || constantOf(properties[name]) !== undefined;
    const field = fieldFor(
      { name, schema: properties[name], value: slot.value?.[name], isRequired },
      context,
    );
    const part = { name, field, isSet: isRequired || name in given };
    for (const event of ["input", "change"])
      field.element.addEventListener(event, () => {
        part.isSet = true;
      });
    return part;
  });
  const read = () =>
    Object.fromEntries(
      parts.filter((part) => part.isSet).map((part) => [part.name, part.field.read()]),
    );
  return {
    element: grouped(
      slot,
      h(
        "div",
        { class: "fields" },
        parts.map((part) => part.field.element),
      ),
    ),
    read,
  };
}

/** @param {Json} schema @param {Json} value */
function describes(schema, value) {
  if (tagOf(schema)) return Object.values(value ?? {}).includes(tagOf(schema));
  const kind = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  return (
    schema.enum?.includes(value) ?? kind === (schema.type === "integer" ? "number" : schema.type)
  );
}

const KIND_NAMES = {
  null: "Off",
  object: "On",
  array: "A list",
  integer: "A number",
  number: "A number",
  string: "A name",
  boolean: "Yes or no",
};

/** @param {Slot} slot @param {Context} context @returns {Field} */
function alternatives(slot, context) {
  const kinds = kindsOf(slot.schema).map((each) => resolved(each, context.root));
  const real = kinds.filter((kind) => kind.type !== "null");
  const isNullable = real.length < kinds.length;
  if (isNullable && real.length === 1 && !["object", "array"].includes(real[0].type)) {
    const schema = { ...real[0], description: slot.schema.description };
    const field = fieldFor({ ...slot, schema, isRequired: false }, context);
    return { element: field.element, read: () => field.read() ?? null };
  }
  const initial = kinds.find((kind) => describes(kind, slot.value));
  const nameOf = (/** @type {Json} */ kind) =>
    titled(tagOf(kind) ?? /** @type {Json} */ (KIND_NAMES)[kind.type] ?? "A name");
  const picker = select(
    kinds.map((kind) => [kind, nameOf(kind)]),
    initial,
  );
  const body = stack();
  /** @type {Field | null} */
  let chosen = null;
  const show = () => {
    const schema = picker.read();
    const name = schema.properties ? "" : slot.name;
    const value = schema === initial ? slot.value : undefined;
    chosen =
      schema.type === "null" ? null : fieldFor({ name, schema, value, isRequired: true }, context);
    fill(body, chosen?.element);
  };
  picker.element.addEventListener("change", show);
  show();
  const element = stack(
    labelled(titled(slot.name || "kind"), picker.element, slot.name && slot.schema.description),
    body,
  );
  return { element, read: () => (chosen ? chosen.read() : null) };
}

/** Rows that can be added and removed. @param {Slot} slot @param {Json[]} values @param {(value: Json) => Field} make */
function rows(slot, values, make) {
  /** @type {Set<Field>} */
  const fields = new Set();
  const body = stack();
  const changed = () => body.dispatchEvent(new Event("input", { bubbles: true }));
  const add = (/** @type {Json} */ value) => {
    const field = make(value);
    const remove = () => {
      fields.delete(field);
      line.remove();
      changed();
    };
    const line = body.appendChild(
      row(h("div", { class: "grow" }, field.element), small("✕", "Remove", remove)),
    );
    fields.add(field);
    changed();
  };
  values.forEach(add);
  const element = grouped(slot, [
    body,
    row(button("Add", () => add(undefined), { class: "small" })),
  ]);
  return { element, read: () => [...fields].map((field) => field.read()) };
}

/** @param {Slot} slot @param {Context} context @returns {Field} */
function sequence(slot, context) {
  const { items, prefixItems, minItems = 0 } = slot.schema;
  /** @param {Json} schema @param {Json} value */
  const item = (schema, value) =>
    fieldFor({ name: slot.name, schema, value, isRequired: true }, context);
  if (!prefixItems)
    return rows(slot, slot.value ?? Array.from({ length: minItems }), (value) =>
      item(items, value),
    );
  /** @type {Field[]} */
  const fields = prefixItems.map((/** @type {Json} */ each, /** @type {number} */ at) =>
    item(each, slot.value?.[at]),
  );
  return {
    element: grouped(
      slot,
      fields.map((field) => field.element),
    ),
    read: () => fields.map((field) => field.read()),
  };
}

/** @param {Slot} slot @param {Context} context @returns {Field} */
function mapping(slot, context) {
  const entries = rows(slot, Object.entries(slot.value ?? {}), ([name, value] = []) => {
    const keySchema = {
      type: "string",
      minLength: 1,
      ...resolved(slot.schema.propertyNames, context.root),
    };
    const key = scalar(
      { name: slot.name, schema: keySchema, value: name, isRequired: true },
      context,
    );
    const field = fieldFor(
      { name: "", schema: slot.schema.additionalProperties, value, isRequired: true },
      context,
    );
    return {
      element: row(labelled("For", key.element), field.element),
      read: () => [key.read(), field.read()],
    };
  });
  return { element: entries.element, read: () => Object.fromEntries(entries.read()) };
}
