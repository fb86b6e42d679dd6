/** @import {Food, Imports, Kind, Link, Lists, Reading, Recipe, Results, SchemaRecipe, Session, ShoppingList, Source, Suggestion, Summary} from "./types.js" */
import { session, sessionEvents } from "./session.js";

// The server answers within its budget. This much more is left for the network.
const graceMs = 4000;
const usualBudgetMs = 8000;

const user = () => session.get().user || undefined;
const withSaved = () => ({ include_saved: true, user: user() });

/** An RFC 9457 problem, or with status 0 a request that got no whole answer. */
export class ApiError extends Error {
  /**
   * @param {number} status @param {{detail?: string, reason?: string, retry_after?: number, source?: Source, links?: Link[]}} problem
   * @param {boolean} [lasting] Whether trying again is of no use.
   */
  constructor(status, problem, lasting = [400, 403, 404, 409, 413, 414, 422].includes(status) && !problem.retry_after) {
    super(problem.detail ?? "Larder could not take that request. Try a shorter one.");
    this.status = status;
    this.lasting = lasting;
    this.reason = problem.reason ?? "";
    this.retryAfter = problem.retry_after;
    this.source = problem.source;
    this.links = problem.links ?? [];
  }
}

/**
 * @typedef {object} Options
 * @property {Record<string, string | number | boolean | string[] | undefined>} [query]
 * @property {object} [body]
 * @property {AbortSignal} [signal]
 * @property {string} [accept]
 * @property {string} [credential] Tried in place of the session's.
 */

/**
 * @template T
 * @param {string} method @param {string} path @param {Options} options
 * @param {(response: Response) => Promise<T>} read
 */
async function send(method, path, { query = {}, body, signal, accept = "application/json", credential }, read) {
  // Relative to the page, since a proxy may have put the server under a path.
  const url = new URL(`.${path}`, location.href);
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values ?? []].flat()) if (value !== "") url.searchParams.append(name, String(value));
  }
  const timeout = AbortSignal.timeout((session.get().budget_ms ?? usualBudgetMs) + graceMs);
  const bearer = credential ?? session.get().credential;
  try {
    const response = await fetch(url, {
      method,
      headers: { Authorization: `Bearer ${bearer}`, Accept: accept, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      // A removal is sent as the page closes.
      keepalive: method === "DELETE",
    });
    if (response.ok) return await read(response);
    // A late answer to an earlier sign-in must not end this one.
    if (response.status === 401 && bearer && bearer === session.get().credential) sessionEvents.dispatchEvent(new Event("expired"));
    // A proxy's error page is not JSON.
    throw new ApiError(response.status, await response.json().catch(() => ({})));
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof ApiError) throw error;
    if (timeout.aborted) throw new ApiError(0, { detail: "Larder is not answering. Try again in a little while." });
    throw new ApiError(0, { detail: navigator.onLine ? "Larder cannot be reached. Check your connection." : "You are offline. Reconnect first." });
  }
}

/**
 * @template T
 * @param {string} method @param {string} path @param {Options} [options]
 * @returns {Promise<T>}
 */
export const call = (method, path, options = {}) =>
  send(method, path, options, async (response) => (response.status === 204 ? undefined : response.json()));

/**
 * Hands over each suggestion as it arrives. EventSource can neither POST nor send a key, so this reads the stream itself.
 * @param {object} body @param {AbortSignal} signal @param {(suggestion: Suggestion) => void} found
 * @returns {Promise<Summary>}
 */
export const suggest = (body, signal, found) =>
  send("POST", "/v1/suggestions", { body: { ...body, ...withSaved() }, signal, accept: "text/event-stream" }, async (response) => {
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let pending = "";
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      signal.throwIfAborted();
      const events = (pending + chunk.value).split("\n\n");
      pending = events.pop() ?? "";
      for (const event of events) {
        const [, name, data = ""] = /^event: (\w+)\ndata: (.*)$/s.exec(event) ?? [];
        if (name === "suggestion") found(JSON.parse(data));
        if (name === "done") return JSON.parse(data);
      }
    }
    throw new ApiError(0, { detail: "The connection was cut before the list was complete." });
  });

/** @param {string} credential @param {AbortSignal} signal @returns {Promise<Partial<Session>>} */
export const describeSession = (credential, signal) => call("GET", "/v1/session", { credential, signal });

/** @param {string | undefined} language @param {AbortSignal} signal @returns {Promise<Lists>} */
export const lists = (language, signal) => call("GET", "/v1/lists", { query: { language }, signal });

/** @param {string} prefix @param {string | undefined} language @param {AbortSignal} signal @returns {Promise<{foods: Food[]}>} */
export const foods = (prefix, language, signal) => call("GET", "/v1/foods", { query: { prefix, language, limit: 6 }, signal });

/** @param {string[]} entries @param {string | undefined} language @param {AbortSignal} signal @returns {Promise<{entries: Reading[]}>} */
export const readPantry = (entries, language, signal) => call("POST", "/v1/pantry", { body: { entries, language }, signal });

/** @param {Options["query"]} query @param {AbortSignal} signal @returns {Promise<Results>} */
export const search = (query, signal) => call("GET", "/v1/search", { query: { ...query, ...withSaved() }, signal });

/** @param {string} cursor @returns {Promise<{withdrawals: {id: string, reason: string}[], next_cursor: string}>} */
export const withdrawals = (cursor) => call("GET", "/v1/withdrawals", { query: { cursor } });

/** @param {Kind} kind @param {string} id @param {Options["query"]} query @param {AbortSignal} signal @returns {Promise<Recipe>} */
export const recipe = (kind, id, query, signal) =>
  call("GET", `/v1/${kind}/${encodeURIComponent(id)}`, { query: { ...query, user: kind === "imports" ? user() : undefined }, signal });

/** @param {object} body @param {AbortSignal} signal @returns {Promise<ShoppingList>} */
export const shoppingList = (body, signal) => call("POST", "/v1/shopping-list", { body: { ...body, user: user() }, signal });

/** @param {object} body With a `url`, `text` or `recipe`. @param {AbortSignal} signal @returns {Promise<Imports>} */
export const save = (body, signal) => call("POST", "/v1/imports", { body: { ...body, user: user() }, signal });

/** @param {string} id @param {object} changed @param {AbortSignal} signal @returns {Promise<Recipe>} */
export const edit = (id, changed, signal) => call("PUT", `/v1/imports/${encodeURIComponent(id)}`, { body: { recipe: changed, user: user() }, signal });

/** @param {string | undefined} id Without one, all of them. @param {AbortSignal} signal @returns {Promise<{"@graph": SchemaRecipe[]}>} */
export const exported = (id, signal) => call("GET", "/v1/imports/export", { query: { id, user: user() }, signal });

/** @param {Options["query"]} query @param {AbortSignal} signal @returns {Promise<Imports>} */
export const saved = (query, signal) => call("GET", "/v1/imports", { query: { ...query, user: user() }, signal });

/** @param {string} id @returns {Promise<void>} */
export const unsave = (id) => call("DELETE", `/v1/imports/${encodeURIComponent(id)}`, { query: { user: user() } });
