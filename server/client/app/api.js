/** @import {Food, Imports, Link, Recipe, Results, Source, Suggestion, Summary} from "./types.js" */
import { remembered } from "./storage.js";

// Past the longest budget that a server can be given.
const timeoutMs = 65_000;

/** The credential lasts as long as the tab. `user` is set only beside the API key: a token names its own. */
export const session = remembered("sessionStorage", "session", { credential: "", user: "" });

export const endSession = () => session.set({ credential: "", user: "" });

/** Fires "expired" when the server stops accepting the session. */
export const sessionEvents = new EventTarget();

/** An RFC 9457 problem, or with status 0 a request that got no whole answer. */
export class ApiError extends Error {
  /** @param {number} status @param {{detail?: string, retry_after?: number, source?: Source, links?: Link[]}} problem */
  constructor(status, problem) {
    super(problem.detail ?? `The server answered with status ${status}.`);
    this.status = status;
    this.retryAfter = problem.retry_after;
    this.source = problem.source;
    this.links = problem.links ?? [];
  }
}

/**
 * @typedef {object} Options
 * @property {Record<string, string | number | string[] | undefined>} [query]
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
  const url = new URL(path, location.origin);
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values ?? []].flat()) if (value !== "") url.searchParams.append(name, String(value));
  }
  const timeout = AbortSignal.timeout(timeoutMs);
  try {
    const response = await fetch(url, {
      method,
      headers: { Authorization: `Bearer ${credential ?? session.get().credential}`, Accept: accept, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    if (response.ok) return await read(response);
    if (response.status === 401 && !credential) sessionEvents.dispatchEvent(new Event("expired"));
    // A proxy's error page is not JSON.
    throw new ApiError(response.status, await response.json().catch(() => ({})));
  } catch (error) {
    if (error instanceof ApiError || signal?.aborted) throw error;
    if (timeout.aborted) throw new ApiError(0, { detail: "Larder took too long to answer." });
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
  send("POST", "/v1/suggestions", { body, signal, accept: "text/event-stream" }, async (response) => {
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

/** @param {string} prefix @param {AbortSignal} signal @returns {Promise<{foods: Food[]}>} */
export const foods = (prefix, signal) => call("GET", "/v1/foods", { query: { prefix, limit: 6 }, signal });

/** @param {Options["query"]} query @param {AbortSignal} signal @returns {Promise<Results>} */
export const search = (query, signal) => call("GET", "/v1/search", { query, signal });

/** @param {string} cursor @returns {Promise<{withdrawals: {id: string, reason: string}[], next_cursor: string}>} */
export const withdrawals = (cursor) => call("GET", "/v1/withdrawals", { query: { cursor } });

const user = () => session.get().user || undefined;

/**
 * @param {"recipes" | "imports"} kind @param {string} id @param {number | undefined} servings @param {AbortSignal} signal
 * @returns {Promise<Recipe>}
 */
export const recipe = (kind, id, servings, signal) =>
  call("GET", `/v1/${kind}/${encodeURIComponent(id)}`, { query: { servings, user: kind === "imports" ? user() : undefined }, signal });

/** @param {string} url @returns {Promise<Imports>} */
export const save = (url) => call("POST", "/v1/imports", { body: { user: user(), url } });

/** @param {string} q @param {string | undefined} cursor @param {AbortSignal} signal @returns {Promise<Imports>} */
export const saved = (q, cursor, signal) => call("GET", "/v1/imports", { query: { user: user(), q, cursor }, signal });

/** @param {string} id @returns {Promise<void>} */
export const unsave = (id) => call("DELETE", `/v1/imports/${encodeURIComponent(id)}`, { query: { user: user() } });
