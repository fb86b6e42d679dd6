/** @import {Lists} from "./types.js" */
import * as api from "./api.js";
import { newestOnly } from "./dom.js";
import { labelOf } from "./format.js";
import { remembered } from "./storage.js";

/** What the server offers to choose from. The last answer serves until the next has come. */
export const lists = remembered("sessionStorage", "lists",
  /** @type {Lists} */ ({ diets: [], allergens: [], courses: [], cuisines: [], equipment: [], foods: [] }));

const nextSignal = newestOnly();
/** @type {string | undefined | null} */
let loadedFor = null;

/** @param {string | undefined} language */
export async function loadLists(language) {
  if (language === loadedFor) return;
  const signal = nextSignal();
  loadedFor = language;
  // The filters that are set hold all the same, and the next screen tries again.
  const answer = await api.lists(language, signal).catch(() => null);
  if (!answer && !signal.aborted) loadedFor = null;
  if (answer && JSON.stringify(answer) !== JSON.stringify(lists.get())) lists.set(answer);
}

/** "Tree nut" for tree_nut. @param {string} id */
export function nameOf(id) {
  const { diets, allergens, courses, cuisines, equipment } = lists.get();
  return labelOf([diets, allergens, courses, cuisines, equipment].flat().find((choice) => choice.id === id)?.name ?? id);
}

/** @param {string} id */
const inLowerCase = (id) => nameOf(id).toLowerCase();

/** For each of the API's filters, one of its values in words. @type {Record<string, (value: string) => string>} */
const wordsFor = {
  allergens: (id) => `No ${inLowerCase(id)}`,
  exclude: (food) => `No ${food}`,
  require: (food) => `With ${food}`,
  ingredient: (food) => `With ${food}`,
  without_equipment: (id) => `No ${inLowerCase(id)}`,
  languages: (code) => `Also in ${ownName(code)}`,
  max_minutes: (limit) => `Up to ${limit} min`,
  max_calories: (limit) => `Up to ${limit} kcal`,
  max_carbs: (limit) => `Up to ${limit} g carbs`,
  min_protein: (limit) => `${limit}+ g protein`,
  max_to_buy: (limit) => (limit === "0" ? "Nothing to buy" : `Up to ${limit} to buy`),
};

/** @param {string} filter @param {string | number} value */
export const filterInWords = (filter, value) => (wordsFor[filter] ?? nameOf)(String(value));

/** A language as its speakers call it. @param {string} code */
export const ownName = (code) => labelOf(new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code);
