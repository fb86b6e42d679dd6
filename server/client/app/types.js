// The parts of the API's answers that this client reads. /docs has them all.

/**
 * @typedef {{credential: string, user: string, budget_ms?: number, language?: string, languages?: string[]}} Session
 * @typedef {"recipes" | "imports"} Kind A shared copy, or a person's own saved recipe.
 * @typedef {{url?: string, publisher?: string}} Source
 * @typedef {{id: string, name: string}} Choice A value of a filter.
 * @typedef {Choice} Food
 * @typedef {Food & {need: "buy" | "swap" | "skip", substitutes?: Food[]}} Missing
 * @typedef {Record<"diets" | "allergens" | "courses" | "cuisines" | "equipment" | "foods", Choice[]>} Lists
 * @typedef {{text: string, display?: string, section?: string, heading?: boolean, have?: boolean, not_scaled?: boolean}} Ingredient
 * @typedef {{seconds: number, max_seconds?: number}} Duration
 * @typedef {{celsius: number, fahrenheit: number, fan?: boolean}} Temperature
 * @typedef {{text: string, display?: string, section?: string, timers?: Duration[], temperatures?: Temperature[], ingredients?: number[]}} Step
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
 * @property {boolean} [counts_pieces]
 * @property {string} [yield]
 * @property {number} [scale]
 * @property {number} [calories]
 * @property {string[]} [courses]
 * @property {string[]} [cuisines]
 * @property {string[]} [equipment]
 * @property {{value: number, count?: number}} [rating]
 * @property {Ingredient[]} [ingredients]
 * @property {Step[]} [steps]
 * @property {Record<string, string>} [nutrition]
 * @property {string[]} [lacks] What a saved recipe's page did not give.
 * @property {boolean} [removed] A saved recipe that its publisher had cut down to its title and link.
 *
 * @typedef {{recipe: Recipe, have: Food[], missing: Missing[], short: Food[], to_buy: number, from?: "copy" | "fetch" | "saved", near?: string[]}} Match
 * @typedef {Match & {dish: string}} Suggestion
 * @typedef {{reason: string, detail?: string, retry_after?: number}} Refusal
 * @typedef {Refusal & {dish: string, candidates: Link[]}} Unfilled
 * @typedef {{entry: string, did_you_mean: string[], also_excluded?: string[]}} Unrecognised
 * @typedef {{unfilled: Unfilled[], unrecognised: Unrecognised[], order: string[], shortfall?: Refusal, worth_buying: {food: Food, recipes: number}[]}} Summary
 * @typedef {{text: string, filter: string, values: string[], q_without: string, note?: string}} Phrase
 * @typedef {{words: string, ingredient?: string[], phrases?: Phrase[]}} Understood
 * @typedef {{results: Match[], next_cursor?: string, unrecognised: Unrecognised[], understood?: Understood, none_has_all?: boolean, partial: boolean, can_fetch_more?: boolean}} Results
 * @typedef {Partial<Refusal> & {url: string}} Link
 * @typedef {{recipes: Recipe[], next_cursor?: string, links?: Link[]}} Imports
 * @typedef {Unrecognised & {foods: Food[]}} Reading
 * @typedef {{id: string, display: string, aisle: string, recipes: string[], optional?: boolean}} Purchase
 * @typedef {{items: Purchase[], skipped: {id: string, reason: string}[]}} ShoppingList
 *
 * @typedef {{text?: string, name?: string, itemListElement?: SchemaStep[]}} SchemaStep
 * @typedef {object} SchemaRecipe The fields of an export that can be edited here.
 * @property {string} [name]
 * @property {string | (string | number)[]} [recipeYield]
 * @property {string} [totalTime]
 * @property {(string | {name: string})[]} [recipeIngredient]
 * @property {SchemaStep[]} [recipeInstructions]
 *
 * @typedef {{servings?: number, scale?: number}} Size How much of a recipe to make. With neither, as much as it says.
 * @typedef {{element: HTMLElement, show: (query: URLSearchParams) => Promise<void> | void}} Screen
 */
export {};
