// The cook's filters and language, as the device holds them.
import { personal, session } from "./session.js";

/**
 * @typedef {"diets" | "allergens" | "courses" | "cuisines" | "languages" | "require" | "exclude" | "without_equipment"} ListName
 * @typedef {"max_minutes" | "max_to_buy" | "max_calories" | "min_protein" | "max_carbs"} LimitName
 * @typedef {Partial<Record<ListName, string[]> & Record<LimitName | "max_missing", number> & {language: string}>} Filters
 */

export const { language: usualLanguage = "en", languages = [usualLanguage] } = session.get();

/** Kept under the API's own names, so that they go into a request as they are. */
export const filters = personal("localStorage", "filters", /** @type {Filters} */ ({}));

/** @param {Filters} change */
export const setFilters = (change) => filters.set({ ...filters.get(), ...change });

export const language = () => filters.get().language;

/** Whether the cook has set anything that could be loosened. */
export const hasFilters = () =>
  Object.entries(filters.get()).some(([name, value]) => !name.startsWith("language") && [value ?? []].flat().length > 0);

/** The filters of a request. The languages that are ticked add to the cook's own. */
export function filterFields() {
  const now = filters.get();
  return now.languages?.length ? { ...now, languages: [...new Set([now.language ?? usualLanguage, ...now.languages])] } : now;
}

/** Mends a misspelt food, if a filter names it. @param {string} entry @param {string} meant */
export function renameFiltered(entry, meant) {
  for (const name of /** @type {const} */ (["require", "exclude"])) {
    const foods = filters.get()[name];
    if (foods?.includes(entry)) setFilters({ [name]: foods.with(foods.indexOf(entry), meant) });
  }
}

// Until a cook chooses, the browser's language is theirs, beside the one that most of this server's recipes are in.
const browserLanguage = navigator.languages.map((tag) => tag.split("-")[0] ?? "").find((code) => languages.includes(code));
if (!language() && browserLanguage && browserLanguage !== usualLanguage) {
  setFilters({ language: browserLanguage, languages: filters.get().languages ?? [usualLanguage] });
}

// A stored max_missing has no control, and would hold unseen.
const { max_missing: mostMissing } = filters.get();
if (mostMissing !== undefined) setFilters({ max_missing: undefined, max_to_buy: mostMissing });
