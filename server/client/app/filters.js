import { field, h, icon } from "./dom.js";
import { splitList } from "./format.js";
import { remembered } from "./storage.js";

/** @typedef {{diets?: string[], allergens?: string[], exclude?: string[], max_minutes?: number, max_missing?: number}} Filters */

const diets = ["vegetarian", "vegan", "pescatarian"];
const allergens = ["gluten", "dairy", "egg", "peanut", "tree_nut", "fish", "shellfish", "soy", "sesame"];

/** Kept under the API's own names, so that they go into a request as they are. */
export const filters = remembered("localStorage", "filters", /** @type {Filters} */ ({}));

const count = h("span", "count");

function showCount() {
  count.textContent = String(Object.values(filters.get()).flat().filter((value) => value !== undefined).length || "");
}

/** @param {Filters} change */
function update(change) {
  filters.set({ ...filters.get(), ...change });
  showCount();
}

/** @param {"diets" | "allergens"} name @param {string} legend @param {string[]} values */
function choices(name, legend, values) {
  const boxes = values.map((value) => h("input", { type: "checkbox", value, checked: filters.get()[name]?.includes(value) ?? false }));
  const onchange = () => update({ [name]: boxes.filter((box) => box.checked).map((box) => box.value) });
  return h("fieldset", { onchange }, h("legend", {}, legend),
    h("div", "chips", ...boxes.map((box) => h("label", "choice", box, box.value.replace("_", " ")))));
}

/** @param {"max_minutes" | "max_missing"} name @param {number[]} limits @param {(limit: number) => string} label */
function limitMenu(name, limits, label) {
  const menu = h("select", { name }, new Option("Any", ""), ...limits.map((limit) => new Option(label(limit), String(limit))));
  menu.value = String(filters.get()[name] ?? "");
  menu.onchange = () => update({ [name]: menu.value ? Number(menu.value) : undefined });
  return menu;
}

const exclude = h("input", { name: "exclude", placeholder: "olives, mushrooms", maxLength: 200, value: filters.get().exclude?.join(", ") ?? "" });
exclude.onchange = () => update({ exclude: splitList(exclude.value) });
showCount();

/** Mends a misspelt food to leave out, if it is one of them. @param {string} entry @param {string} meant */
export function renameExcluded(entry, meant) {
  const foods = splitList(exclude.value).map((food) => (food === entry ? meant : food));
  exclude.value = foods.join(", ");
  update({ exclude: foods });
}

/** The one editor, which moves to the screen on show. Its "change" events bubble up to that screen. */
export const filterEditor = h("details", "filters",
  h("summary", {}, icon("filter"), "Filters", count),
  h("div", "stack",
    choices("diets", "Diet", diets),
    choices("allergens", "Free from", allergens),
    h("p", "hint", "These read the ingredient list, not product labels. Check for yourself if you have an allergy."),
    h("div", "row",
      field("Time", limitMenu("max_minutes", [15, 30, 45, 60, 90], (limit) => `Up to ${limit} min`)),
      field("Foods missing", limitMenu("max_missing", [0, 1, 2, 3, 5], (limit) => (limit ? `Up to ${limit}` : "None")))),
    field("Leave out", exclude)));
