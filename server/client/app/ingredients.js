/** @import {Kind, Recipe, Size} from "./types.js" */
import { forThisCook, ingredientList, ingredientRows, unitSwitch } from "./amounts.js";
import * as api from "./api.js";
import { fill, h, iconButton } from "./dom.js";
import { requestArea } from "./notice.js";
import { progressOf, setProgress } from "./progress.js";
import { resizeListed } from "./shopping.js";

const maxServings = 1000;
/** For a recipe that is for no number of people, such as one cake. */
const scales = [0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8];

/** The size one tap up or down, if there is one. @param {Recipe} recipe @param {Size} size @param {1 | -1} way @returns {Size | undefined} */
function nextSize(recipe, size, way) {
  if (recipe.servings) {
    const servings = (size.servings ?? recipe.servings) + way;
    return servings >= 1 && servings <= maxServings ? { servings } : undefined;
  }
  const scale = scales[scales.indexOf(size.scale ?? 1) + way];
  return scale ? { scale } : undefined;
}

/** The ingredients, with their servings and units. @param {Kind} kind @param {Recipe} first As read for the size in progress. */
export function ingredientPanel(kind, first) {
  const list = ingredientList(first);
  const scaledNote = h("p", "hint");
  const status = requestArea();
  const count = h("output");
  let recipe = first;
  let wanted = size();

  function size() {
    return progressOf(first.id).size ?? {};
  }

  const showWanted = () => (count.value = first.servings ? `Serves ${wanted.servings ?? first.servings}` : `Make ${wanted.scale ?? 1} ×`);

  function render() {
    const { scale = 1, servings = 0 } = recipe;
    fill(list, ...ingredientRows(recipe.ingredients ?? []));
    fill(scaledNote, scale !== 1 && `Scaled${servings ? ` from ${Math.round(servings / scale)}` : ""}. Amounts and times in the steps are as published.`);
  }

  /** @param {Size | undefined} next */
  function resize(next) {
    if (!next) return;
    status.run("Working out the amounts…", async (signal) => {
      wanted = next;
      showWanted();
      try {
        recipe = await api.recipe(kind, first.id, { ...next, ...forThisCook() }, signal);
      } catch (error) {
        // The count must never stand above the lines for another.
        if (error instanceof api.ApiError) wanted = size();
        showWanted();
        throw error;
      }
      setProgress(first.id, { size: next });
      resizeListed(first.id, next);
      render();
    });
  }

  showWanted();
  render();
  const stepper = h("div", { className: "stepper", role: "group", ariaLabel: "Servings" },
    iconButton("minus", "Fewer servings", () => resize(nextSize(first, wanted, -1))), count,
    iconButton("plus", "More servings", () => resize(nextSize(first, wanted, 1))));
  return {
    recipe: () => recipe,
    size,
    element: h("section", "panel stack", ...(first.ingredients?.length
      ? [h("header", {}, h("h2", {}, "Ingredients"), stepper), unitSwitch("recipe-units", () => resize(wanted)).element, list, scaledNote, status.element]
      : [h("h2", {}, "Ingredients"), h("p", "hint", "The page gave no ingredient list.")])),
  };
}
