// What the recipe screen, cooking mode and the shopping list share: the cook's units, and how lines are shown.
/** @import {Ingredient, Recipe, Step} from "./types.js" */
import { h, icon } from "./dom.js";
import { language } from "./filters.js";
import { degrees } from "./format.js";
import { pantryNames } from "./pantry.js";
import { personal } from "./session.js";

const units = personal("localStorage", "units", "");

/** The fields that make an answer's lines fit this cook. */
export const forThisCook = () => ({ pantry: pantryNames(), units: units.get() || undefined, language: language() });

/** `show` sets it to the units in force. @param {string} name Its own in the page. @param {() => void} changed */
export function unitSwitch(name, changed) {
  const options = Object.entries({ "": "As written", metric: "Metric", us: "US" }).map(([value, label]) => {
    const input = h("input", { type: "radio", name, value, onchange() {
      units.set(value);
      changed();
    } });
    return { input, element: h("label", "choice", input, label) };
  });
  const show = () => options.forEach(({ input }) => (input.checked = input.value === units.get()));
  show();
  return { show, element: h("div", { className: "chips", role: "radiogroup", ariaLabel: "Units" }, ...options.map(({ element }) => element)) };
}

/** A list for a recipe's lines, which the server words in the cook's language if one is chosen. @param {Recipe} recipe @param {Node[]} rows */
export const ingredientList = (recipe, ...rows) => h("ul", { className: "ingredients", lang: language() ?? recipe.language ?? "" }, ...rows);

/** @param {Ingredient} line */
export const ingredientRow = ({ text, display = text, have, not_scaled }) =>
  h("li", { className: have ? "have" : "", dir: "auto" },
    have !== undefined && icon(have ? "check" : "basket"),
    h(not_scaled ? "mark" : "span", {}, display),
    have !== undefined && h("span", { className: "unseen", lang: "en" }, have ? " (you have it)" : " (missing)"));

/** All lines, under their headings. @param {Ingredient[]} lines */
export function ingredientRows(lines) {
  return lines.flatMap((line, i) => {
    // A heading shows as the section of the lines below it. One that heads none is a remark.
    if (line.heading) return lines[i + 1]?.section && lines[i + 1]?.section !== lines[i - 1]?.section ? [] : h("li", "hint", line.display ?? line.text);
    const above = lines.slice(0, i).findLast((other) => !other.heading);
    return [...(line.section && line.section !== above?.section ? [h("li", "section", h("h3", { dir: "auto" }, line.section))] : []), ingredientRow(line)];
  });
}

/** @param {Step} step */
export const temperatures = (step) => (step.temperatures ?? []).map((temperature) => h("span", "degrees", degrees(temperature)));
