import { button, field, h, icon, menu } from "./dom.js";
import { labelOf, splitList } from "./format.js";
import { acceptPastedLists } from "./paste.js";
import { personal, session } from "./session.js";

/**
 * @typedef {"diets" | "allergens" | "courses" | "cuisines" | "languages" | "require" | "exclude"} ListName
 * @typedef {"max_minutes" | "max_missing" | "max_calories"} LimitName
 * @typedef {Partial<Record<ListName, string[]> & Record<LimitName, number> & {language: string}>} Filters
 */

const diets = ["vegetarian", "vegan", "pescatarian"];
const allergens = ["gluten", "dairy", "egg", "peanut", "tree_nut", "fish", "shellfish", "crustacean", "mollusc", "soy", "sesame", "celery", "mustard", "lupin", "sulphites"];
export const courses = ["breakfast", "starter", "main", "side", "snack", "sauce", "baking", "dessert", "drink"];
const cuisines = [
  "african", "american", "australian", "british", "caribbean", "central-european", "chinese", "french", "greek", "indian",
  "italian", "japanese", "korean", "latin-american", "mexican", "middle-eastern", "nordic", "portuguese", "southeast-asian", "spanish",
];
const { language: usualLanguage = "en", languages = [usualLanguage] } = session.get();

/** Kept under the API's own names, so that they go into a request as they are. */
export const filters = personal("localStorage", "filters", /** @type {Filters} */ ({}));

const browserLanguage = navigator.languages.map((tag) => tag.split("-")[0] ?? "").find((code) => languages.includes(code));

// Until a cook chooses, the browser's language is theirs, beside the one that most of this server's recipes are in.
if (!filters.get().language && browserLanguage && browserLanguage !== usualLanguage) {
  filters.set({ languages: [usualLanguage], ...filters.get(), language: browserLanguage });
}

export const language = () => filters.get().language;

/** Whether the cook has set anything that could be loosened. */
export const hasFilters = () =>
  Object.entries(filters.get()).some(([name, value]) => !name.startsWith("language") && [value].flat().length > 0);

/** The filters of a request. The languages that are ticked add to the cook's own. */
export function filterFields() {
  const now = filters.get();
  return now.languages?.length ? { ...now, languages: [...new Set([now.language ?? usualLanguage, ...now.languages])] } : now;
}

/** @param {Filters} change */
export const setFilters = (change) => filters.set({ ...filters.get(), ...change });

/** Mends a misspelt food, if a filter names it. @param {string} entry @param {string} meant */
export function renameFiltered(entry, meant) {
  for (const name of /** @type {const} */ (["require", "exclude"])) {
    const foods = filters.get()[name];
    if (foods?.includes(entry)) setFilters({ [name]: foods.with(foods.indexOf(entry), meant) });
  }
}

/** Each sets a control to what is stored, and gives the words for it. @type {((now: Filters) => string[])[]} */
const controls = [];

/** @param {ListName} name @param {string} legend @param {string[]} values @param {(value: string) => string} words @param {(value: string) => string} [label] */
function choices(name, legend, values, words, label = labelOf) {
  const boxes = values.map((value) => h("input", { type: "checkbox", name, value }));
  for (const box of boxes) {
    // Only this one value changes, whatever another tab has done to the rest.
    box.onchange = () => setFilters({ [name]: (filters.get()[name] ?? []).filter((other) => other !== box.value).concat(box.checked ? box.value : []) });
  }
  controls.push(({ [name]: chosen = [] }) => {
    for (const box of boxes) box.checked = chosen.includes(box.value);
    return chosen.map(words);
  });
  return h("fieldset", {}, h("legend", {}, legend), h("div", "chips", ...boxes.map((box) => h("label", "choice", box, label(box.value)))));
}

/** @param {"courses" | "cuisines"} name @param {string[]} values */
function oneOf(name, values) {
  const select = menu(name, [["", "Any"], ...values.map((value) => /** @type {[string, string]} */ ([value, labelOf(value)]))],
    (value) => setFilters({ [name]: value ? [value] : [] }));
  controls.push(({ [name]: chosen = [] }) => {
    select.value = chosen[0] ?? "";
    return chosen.map(labelOf);
  });
  return select;
}

/** @param {LimitName} name @param {number[]} limits @param {string} unit */
function limitMenu(name, limits, unit) {
  /** @param {number} limit */
  const label = (limit) => `${limit ? `Up to ${limit}` : "None"} ${unit}`;
  const select = menu(name, [["", "Any"], ...limits.map((limit) => /** @type {[number, string]} */ ([limit, label(limit)]))],
    (value) => setFilters({ [name]: value ? Number(value) : undefined }));
  controls.push(({ [name]: limit }) => {
    select.value = String(limit ?? "");
    return limit === undefined ? [] : [label(limit)];
  });
  return select;
}

/** @param {"require" | "exclude"} name @param {string} placeholder @param {string} lead */
function foodList(name, placeholder, lead) {
  const input = h("input", { name, placeholder, maxLength: 200, autocapitalize: "none", onchange: () => setFilters({ [name]: splitList(input.value) }) });
  acceptPastedLists(input);
  controls.push(({ [name]: foods = [] }) => {
    input.value = foods.join(", ");
    return foods.map((food) => `${lead} ${food}`);
  });
  return input;
}

/** A language as its speakers call it. @param {string} code */
const ownName = (code) => labelOf(new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code);

export const languageMenu = menu("language", languages.map((code) => [code, ownName(code)]), (code) => setFilters({ language: code }));
Object.assign(languageMenu, { ariaLabel: "Your language, for foods and recipes", hidden: languages.length < 2 });

const count = h("span", "count");
const inForce = h("span", "hint");

/** The one editor, which moves to the screen on show. */
export const filterEditor = h("details", "filters",
  h("summary", {}, icon("filter"), "Filters", count, inForce),
  h("div", "stack",
    choices("diets", "Diet", diets, labelOf),
    choices("allergens", "Free from", allergens, (allergen) => `No ${labelOf(allergen).toLowerCase()}`),
    h("p", "hint", "These read the ingredient list, not product labels. Check for yourself if you have an allergy."),
    h("div", "pairs",
      field("Course", oneOf("courses", courses)),
      field("Cuisine", oneOf("cuisines", cuisines)),
      field("Time", limitMenu("max_minutes", [15, 30, 45, 60, 90], "min")),
      field("Calories", limitMenu("max_calories", [300, 400, 500, 600, 800], "kcal"))),
    field("Foods missing", limitMenu("max_missing", [0, 1, 2, 3, 5], "missing")),
    field("Must use", foodList("require", "leeks", "With")),
    field("Leave out", foodList("exclude", "olives, pork, alcohol", "No")),
    languages.length > 1 && choices("languages", "Also recipes in", languages, (code) => `Also in ${ownName(code)}`, ownName),
    // What keeps a person safe is never cleared in passing.
    button("small", () => filters.set({ diets: filters.get().diets, allergens: filters.get().allergens, exclude: filters.get().exclude, language: language() }),
      "Clear all but what I avoid")));

// Were it to close at a reload, the list below it would lose its place.
const editorOpen = personal("sessionStorage", "filters-open", false);
filterEditor.open = editorOpen.get();
filterEditor.ontoggle = () => editorOpen.set(filterEditor.open);

function render() {
  const words = controls.flatMap((control) => control(filters.get()));
  languageMenu.value = language() ?? usualLanguage;
  count.textContent = String(words.length || "");
  inForce.textContent = words.join(" · ");
}

filters.watch(render);
render();
