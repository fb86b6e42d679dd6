/** @import {Filters, LimitName, ListName} from "./filters.js" */
/** @import {Choice} from "./types.js" */
import { button, field, fill, h, icon, menu } from "./dom.js";
import { filters, language, languages, setFilters, usualLanguage } from "./filters.js";
import { splitList } from "./format.js";
import { filterInWords, lists, loadLists, nameOf, ownName } from "./lists.js";
import { acceptPastedLists } from "./paste.js";
import { personal } from "./session.js";

/** Each sets a control to what is stored. @type {Map<ListName | LimitName, (now: Filters) => void>} */
const controls = new Map();

/** @param {Choice[]} offered */
const ids = (offered) => offered.map(({ id }) => id);

/** @param {ListName} name @param {string} legend @param {string[]} values @param {(value: string) => string} [label] */
function choices(name, legend, values, label = nameOf) {
  const boxes = values.map((value) => h("input", { type: "checkbox", name, value }));
  for (const box of boxes) {
    // Only this one value changes, whatever another tab has done to the rest.
    box.onchange = () => setFilters({ [name]: (filters.get()[name] ?? []).filter((other) => other !== box.value).concat(box.checked ? box.value : []) });
  }
  controls.set(name, ({ [name]: chosen = [] }) => boxes.forEach((box) => (box.checked = chosen.includes(box.value))));
  return h("fieldset", {}, h("legend", {}, legend), h("div", "chips", ...boxes.map((box) => h("label", "choice", box, label(box.value)))));
}

/** @param {"courses" | "cuisines" | LimitName} name @param {(string | number)[]} values @param {(value: string) => string[] | number} stored */
function oneOf(name, values, stored) {
  const options = values.map((value) => /** @type {[string | number, string]} */ ([value, filterInWords(name, value)]));
  const select = menu(name, [["", "Any"], ...options], (value) => setFilters({ [name]: value ? stored(value) : undefined }));
  controls.set(name, (now) => (select.value = String(now[name] ?? "")));
  return select;
}

/** @param {"require" | "exclude"} name @param {string} placeholder */
function foodList(name, placeholder) {
  const input = h("input", { name, placeholder, maxLength: 200, autocapitalize: "none", onchange: () => setFilters({ [name]: splitList(input.value) }) });
  acceptPastedLists(input);
  controls.set(name, ({ [name]: foods = [] }) => (input.value = foods.join(", ")));
  return input;
}

/** What keeps a person safe, or describes their kitchen, is never cleared in passing. */
function clear() {
  const { diets, allergens, exclude, without_equipment } = filters.get();
  filters.set({ diets, allergens, exclude, without_equipment, language: language() });
}

export const languageMenu = menu("language", languages.map((code) => [code, ownName(code)]), (code) => setFilters({ language: code }));
Object.assign(languageMenu, { ariaLabel: "Your language, for foods and recipes", hidden: languages.length < 2 });

const count = h("span", "count");
const inForce = h("span", "hint");
const body = h("div", "stack");

/** The one editor, which moves to the screen on show. */
export const filterEditor = h("details", "filters", h("summary", {}, icon("filter"), "Filters", count, inForce), body);

function build() {
  const { diets, allergens, courses, cuisines, equipment } = lists.get();
  fill(body,
    !diets.length && h("p", "hint", "The choices have not loaded yet."),
    choices("diets", "Diet", ids(diets)),
    choices("allergens", "Free from", ids(allergens)),
    h("p", "hint", "These read the ingredient list, not product labels. Check for yourself if you have an allergy."),
    h("div", "pairs",
      field("Course", oneOf("courses", ids(courses), Array.of)),
      field("Cuisine", oneOf("cuisines", ids(cuisines), Array.of)),
      field("Time", oneOf("max_minutes", [15, 30, 45, 60, 90], Number)),
      field("Shopping", oneOf("max_to_buy", [0, 1, 2, 3, 5], Number)),
      field("Calories", oneOf("max_calories", [300, 400, 500, 600, 800], Number)),
      field("Protein", oneOf("min_protein", [20, 30, 40], Number)),
      field("Carbs", oneOf("max_carbs", [10, 20, 40], Number))),
    field("Must use", foodList("require", "leeks")),
    field("Leave out", foodList("exclude", "olives, pork, alcohol")),
    choices("without_equipment", "My kitchen has no", ids(equipment)),
    languages.length > 1 && choices("languages", "Also recipes in", languages, ownName),
    button("small", clear, "Clear all but what I avoid"));
  render();
}

function render() {
  const now = filters.get();
  for (const control of controls.values()) control(now);
  const words = [...controls.keys()].flatMap((name) => [now[name] ?? []].flat().map((value) => filterInWords(name, value)));
  languageMenu.value = language() ?? usualLanguage;
  count.textContent = String(words.length || "");
  inForce.textContent = words.join(" · ");
}

// Were it to close at a reload, the list below it would lose its place.
const open = personal("sessionStorage", "filters-open", false);
filterEditor.open = open.get();
filterEditor.ontoggle = () => open.set(filterEditor.open);

const refreshLists = () => loadLists(language());

filters.watch(render);
filters.watch(refreshLists);
filterEditor.addEventListener("toggle", refreshLists);
lists.watch(build);
build();
refreshLists();
