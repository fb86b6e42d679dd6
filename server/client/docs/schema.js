import { h } from "../app/dom.js";

/**
 * @typedef {object} Schema The parts of JSON Schema that the API's document uses.
 * @property {string} [$ref]
 * @property {string | string[]} [type]
 * @property {string} [format]
 * @property {string} [description]
 * @property {Schema} [items]
 * @property {Schema[]} [oneOf]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 * @property {string[]} [enum]
 * @property {string | number | boolean} [default]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {number} [maxLength]
 * @property {number} [maxItems]
 *
 * @typedef {Record<string, Schema>} Schemas
 */

/** @param {Schema} schema */
const nameOf = (schema) => schema.$ref?.split("/").at(-1);

/** @param {Schema} schema @param {Schemas} schemas */
export const resolve = (schema, schemas) => schemas[nameOf(schema) ?? ""] ?? schema;

/** @param {Schema} schema @returns {string} */
function typeOf(schema) {
  if (schema.items) return `${typeOf(schema.items)}[]`;
  if (schema.format === "date-time") return schema.format;
  return nameOf(schema) ?? [schema.type ?? "any"].flat().filter((type) => type !== "null").join(" or ");
}

/** @param {Schema} schema */
const limitsOf = (schema) => [
  schema.enum && `one of ${schema.enum.join(", ")}`,
  schema.minimum !== undefined && `at least ${schema.minimum}`,
  schema.maximum !== undefined && `at most ${schema.maximum}`,
  schema.maxLength && `at most ${schema.maxLength} characters`,
  schema.maxItems && `at most ${schema.maxItems} items`,
  schema.default !== undefined && `default ${schema.default}`,
].filter(Boolean).join(" · ");

/**
 * One field. An object's own fields are built when it is opened, so a schema may refer to itself.
 * @param {string} name @param {Schema} schema @param {string} remark @param {Schemas} schemas
 * @returns {HTMLElement}
 */
export function fieldRow(name, schema, remark, schemas) {
  const line = [h("code", {}, name), h("span", "type", typeOf(schema)), remark && h("span", "remark", remark)];
  const inner = resolve(schema.items ?? schema, schemas);
  const limits = limitsOf({ enum: inner.enum, ...schema });
  const about = [schema.description && h("p", {}, schema.description), limits && h("p", "hint", limits)];
  if (!inner.properties) return h("li", {}, h("div", {}, ...line), ...about);
  const details = h("details", {}, h("summary", {}, ...line, ...about));
  details.addEventListener("toggle", () => details.append(fieldList(inner, schemas)), { once: true });
  return h("li", {}, details);
}

/** @param {Schema} schema @param {Schemas} schemas */
export function fieldList(schema, schemas) {
  const { properties, required = [], oneOf } = resolve(schema, schemas);
  const rows = properties
    ? Object.entries(properties).map(([name, property]) => fieldRow(name, property, required.includes(name) ? "required" : "", schemas))
    : (oneOf ?? [schema]).map((choice) => fieldRow(oneOf ? "one of" : "body", choice, "", schemas));
  return h("ul", "fields", ...rows);
}
