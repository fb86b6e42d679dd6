/** @import {Kind, Recipe, Size} from "./types.js" */
import { forThisCook, ingredientList, ingredientRows, unitSwitch } from "./amounts.js";
import * as api from "./api.js";
import { resizeListed } from "./basket.js";
import { button, fill, h, iconButton } from "./dom.js";
import { servesOrMakes } from "./format.js";
import { requestArea } from "./notice.js";
import { progressOf, setProgress } from "./progress.js";

/**
 * @typedef {object} Measure What the cook's number counts. The limits are the API's.
 * @property {keyof Size} name
 * @property {string} allowed
 * @property {(amount: number) => boolean} allows
 * @property {(amount: number, way: 1 | -1) => number} step
 */

/** @type {Measure} */
const byServings = {
  name: "servings",
  allowed: "a whole number from 1 to 1000",
  allows: (amount) => Number.isInteger(amount) && amount >= 1 && amount <= 1000,
  step: (amount, way) => amount + way,
};

const usualScales = [0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8];

/** For a recipe that is for no number of people, such as one cake. @type {Measure} */
const byScale = {
  name: "scale",
  allowed: "a number from 0.05 to 50",
  allows: (amount) => amount >= 0.05 && amount <= 50,
  step: (amount, way) => (way > 0 ? usualScales.find((scale) => scale > amount) : usualScales.findLast((scale) => scale < amount)) ?? amount,
};

/**
 * The ingredients, with their servings and units.
 * @param {Kind} kind @param {Recipe} first As read for the size in progress. @param {(recipe: Recipe) => void} changed
 */
export function ingredientPanel(kind, first, changed) {
  const measure = first.servings ? byServings : byScale;
  const list = ingredientList(first);
  const scaledNote = h("p", "hint");
  const problem = h("p", { className: "hint wrong", role: "alert" });
  const status = requestArea();
  const count = h("input", { inputMode: "decimal", autocomplete: "off", onfocus: () => count.select(), onchange: () => resize(Number(count.value.replace(",", "."))) });
  const size = () => progressOf(first.id).size ?? {};
  const shownAmount = () => size()[measure.name] ?? first.servings ?? 1;
  let recipe = first;
  let wanted = shownAmount();

  function render() {
    const { scale = 1, servings = 0 } = recipe;
    fill(list, ...ingredientRows(recipe.ingredients ?? []));
    fill(scaledNote, scale !== 1 && `Scaled${servings ? ` from ${Math.round(servings / scale)}` : ""}. Times and pans are as published.`);
  }

  /** @param {number} amount */
  function want(amount) {
    wanted = amount;
    count.value = String(amount);
  }

  /** @param {number} amount */
  function resize(amount) {
    fill(problem, !measure.allows(amount) && `Choose ${measure.allowed}.`);
    if (!measure.allows(amount)) return want(wanted);
    load({ [measure.name]: amount });
  }

  /** @param {Size} next */
  function load(next) {
    status.run("Working out the amounts…", async (signal) => {
      want(next[measure.name] ?? wanted);
      try {
        recipe = await api.recipe(kind, first.id, { ...next, ...forThisCook() }, signal);
      } catch (error) {
        // The count must never stand above the lines for another.
        if (error instanceof api.ApiError) want(shownAmount());
        throw error;
      }
      setProgress(first.id, { size: next });
      resizeListed(first.id, next);
      render();
      changed(recipe);
    });
  }

  want(wanted);
  render();
  const sizer = h("div", { className: "actions", role: "group", ariaLabel: "Servings" },
    h("div", "stepper",
      iconButton("minus", "Fewer servings", () => resize(measure.step(wanted, -1))),
      h("label", {}, first.servings ? servesOrMakes(first.counts_pieces) : "Batches", count),
      iconButton("plus", "More servings", () => resize(measure.step(wanted, 1)))),
    Object.assign(button("small", () => resize(wanted * 2), "×2"), { title: "Double it" }));
  const units = unitSwitch("recipe-units", () => (wanted === shownAmount() ? load(size()) : resize(wanted)));
  return {
    recipe: () => recipe,
    size,
    element: h("section", "panel stack", h("h2", {}, "Ingredients"), ...(first.ingredients?.length
      ? [sizer, problem, units.element, list, scaledNote, status.element]
      : [h("p", "hint", "The page gave no ingredient list.")])),
  };
}
