// The parts of the API's answers that this client reads. /docs has them all.

/**
 * @typedef {{url?: string, publisher?: string}} Source
 * @typedef {{id: string, name: string, substitutes?: Food[]}} Food
 * @typedef {{text: string, quantity?: number, quantity_max?: number, unit?: string, name?: string, note?: string, optional: boolean}} Ingredient
 * @typedef {{seconds: number, max_seconds?: number}} Duration
 * @typedef {{text: string, section?: string, timers?: Duration[], ingredients?: number[]}} Step
 *
 * @typedef {object} Recipe A card has no ingredients, steps or nutrition.
 * @property {string} id
 * @property {Source} source
 * @property {string} [title]
 * @property {string} [author]
 * @property {string} [description]
 * @property {string} [language]
 * @property {string} [image_url]
 * @property {string} [thumbnail_url]
 * @property {number} [prep_minutes]
 * @property {number} [cook_minutes]
 * @property {number} [total_minutes]
 * @property {number} [servings]
 * @property {string} [yield]
 * @property {{value: number, count?: number}} [rating]
 * @property {Ingredient[]} [ingredients]
 * @property {Step[]} [steps]
 * @property {Record<string, string>} [nutrition]
 * @property {string[]} [lacks] What a saved recipe's page did not give.
 * @property {boolean} [removed] A saved recipe that its publisher had cut down to its title and link.
 *
 * @typedef {{recipe: Recipe, have: Food[], missing: Food[]}} Match
 * @typedef {Match & {dish: string, from: "copy" | "fetch"}} Suggestion
 * @typedef {{reason: string, detail?: string, retry_after?: number}} Refusal
 * @typedef {Refusal & {dish: string}} Unfilled
 * @typedef {{entry: string, did_you_mean: string[]}} Unrecognised
 * @typedef {{unfilled: Unfilled[], unrecognised: Unrecognised[], order: string[]}} Summary
 * @typedef {{results: Match[], next_cursor?: string, unrecognised: Unrecognised[], partial: boolean}} Results
 * @typedef {Partial<Refusal> & {url: string}} Link
 * @typedef {{recipes: Recipe[], next_cursor?: string, links?: Link[]}} Imports
 *
 * @typedef {{element: HTMLElement, show: (query: URLSearchParams) => void}} Screen
 */
export {};
