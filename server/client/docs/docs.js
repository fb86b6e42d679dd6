/** @import {Schema, Schemas} from "./schema.js" */
import { button, byId, field, fill, h } from "../app/dom.js";
import { fieldList, fieldRow, resolve } from "./schema.js";
import { keyInput, trial } from "./trial.js";

/**
 * @typedef {{description?: string, content?: Record<string, {schema?: Schema, example?: object}>}} Body
 * @typedef {object} Operation
 * @property {string} operationId
 * @property {string} [summary]
 * @property {string} [description]
 * @property {string[]} [tags]
 * @property {Record<string, string[]>[]} [security]
 * @property {{name: string, in: string, required?: boolean, description?: string, schema: Schema}[]} [parameters]
 * @property {Body} [requestBody]
 * @property {Record<string, Body>} responses
 *
 * @typedef {Operation & {method: string, path: string}} Route
 * @typedef {object} Api
 * @property {{title: string, description: string}} info
 * @property {Record<string, Record<string, Operation>>} paths
 * @property {{schemas: Schemas, securitySchemes: Record<string, {description: string}>}} components
 */

/** Text in which `backticks` mark code. @param {string} text */
const prose = (text) => text.split("`").map((part, i) => (i % 2 ? h("code", {}, part) : part));

/** @param {Route} route */
const methodBadge = ({ method }) => h("span", `method ${method.toLowerCase()}`, method);

/** A body with the required fields left to fill in. @param {Route} route @param {Schemas} schemas */
function exampleBody({ requestBody }, schemas) {
  if (!requestBody) return undefined;
  const { properties = {}, required = [] } = resolve(requestBody.content?.["application/json"]?.schema ?? {}, schemas);
  const example = properties.pantry && required.length === 0 ? { pantry: ["eggs", "tomatoes", "onion"] } : Object.fromEntries(required.map((name) => [name, ""]));
  return JSON.stringify(example, null, 2);
}

/** @param {Body} body @param {Schemas} schemas */
const contentOf = ({ content = {} }, schemas) =>
  Object.entries(content).flatMap(([type, { schema, example }]) => [
    h("p", "hint", type), schema && fieldList(schema, schemas),
    example && h("p", "hint", "For example"), example && h("pre", { className: "sample", tabIndex: 0 }, JSON.stringify(example, null, 2)),
  ]);

/** @param {Route} route @param {Api} api */
function routeView(route, { components: { schemas } }) {
  const keys = route.security?.flatMap(Object.keys) ?? [];
  const section = (/** @type {string} */ title) => h("h3", "eyebrow", title);
  return h("details", { className: "route", id: route.operationId },
    h("summary", {}, methodBadge(route), h("code", {}, route.path), h("span", "hint", route.summary)),
    h("div", "stack",
      route.description && h("p", {}, ...prose(route.description)),
      h("p", "hint", keys.length ? `Needs ${keys.join(" or ")}.` : "Needs no key."),
      route.parameters && section("Parameters"),
      route.parameters && h("ul", "fields", ...route.parameters.map((parameter) =>
        fieldRow(parameter.name, { description: parameter.description, ...parameter.schema }, parameter.in + (parameter.required ? ", required" : ""), schemas))),
      ...(route.requestBody ? [section("Body"), ...contentOf(route.requestBody, schemas)] : []),
      section("Answers"),
      ...Object.entries(route.responses).map(([status, response]) =>
        h("details", { className: "answer", open: status.startsWith("2") },
          h("summary", {}, h("b", {}, status === "default" ? "Otherwise" : status), " ", ...prose(response.description ?? "")),
          ...contentOf(response, schemas))),
      section("Try it"), trial(route.method, route.path, exampleBody(route, schemas))));
}

/** The app's routes come first, and the operator's last. @param {Route} route */
const audience = ({ path }) => (path === "/v1/suggestions" ? 0 : path.startsWith("/v1/") ? 1 : path.startsWith("/admin/") ? 3 : 2);

/** @param {Api} api */
function render(api) {
  const routes = Object.entries(api.paths)
    .flatMap(([path, operations]) => Object.entries(operations).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })))
    .sort((a, b) => audience(a) - audience(b) || Number(a.method === "DELETE") - Number(b.method === "DELETE"));
  const groups = [...Map.groupBy(routes, (route) => route.tags?.[0] ?? "Other")];
  fill(byId("contents"), ...groups.flatMap(([tag, members]) => [
    h("p", "eyebrow", tag), h("ul", {}, ...members.map((route) => h("li", {}, h("a", { href: `#${route.operationId}` }, route.summary ?? route.path)))),
  ]));
  fill(byId("routes"),
    h("h1", {}, "API reference"), h("p", "lede", api.info.description),
    h("section", "panel stack",
      h("p", {}, ...prose("Send a key as `Authorization: Bearer KEY`.")),
      h("ul", "fields", ...Object.entries(api.components.securitySchemes).map(([name, { description }]) => h("li", {}, h("code", {}, name), h("p", {}, description)))),
      field("Key for trying the routes below", keyInput)),
    ...groups.flatMap(([tag, members]) => [h("h2", {}, tag), ...members.map((route) => routeView(route, api))]));
  openLinked();
}

function openLinked() {
  const linked = document.getElementById(location.hash.slice(1));
  if (!(linked instanceof HTMLDetailsElement)) return;
  linked.open = true;
  linked.scrollIntoView();
}

async function load() {
  const api = await fetch("openapi.json").then((response) => (response.ok ? response.json() : null)).catch(() => null);
  if (api) render(api);
  else fill(byId("routes"), h("div", { className: "notice problem", role: "alert" }, "/openapi.json did not load. Check your connection.", button("small", load, "Try again")));
}

addEventListener("hashchange", openLinked);
load();
