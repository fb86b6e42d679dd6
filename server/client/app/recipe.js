/** @import {Recipe, Source} from "./types.js" */
import * as api from "./api.js";
import { noLongerShown, picture, sourceLink, titleOf, withdrawCards } from "./card.js";
import { startCooking } from "./cooking.js";
import { button, fill, h, heading, icon, iconButton, newestOnly } from "./dom.js";
import { scaledLine, span, totalTime } from "./format.js";
import { busy, failure, notice, onlyTheLink, statusArea } from "./notice.js";

const maxServings = 1000;
const nextSignal = newestOnly();

/** @param {[string, string | false | 0 | undefined][]} pairs @param {string} className */
const facts = (pairs, className) =>
  h("dl", className, ...pairs.map(([term, value]) => value && h("div", {}, h("dt", {}, term), h("dd", {}, value))));

/** @param {Recipe} recipe */
function method({ steps, source, language = "" }) {
  if (!steps?.length) return notice(h("p", {}, "The steps are on the publisher's page."), sourceLink(source, "button small", "Open "));
  return h("ol", { className: "steps", lang: language }, ...steps.map((step, i) =>
    h("li", { dir: "auto" }, step.section !== steps[i - 1]?.section && step.section && h("h3", {}, step.section), h("p", {}, step.text))));
}

/** The ingredients and their servings control. @param {"recipes" | "imports"} kind @param {Recipe} original */
function ingredientPanel(kind, original) {
  const list = h("ul", { className: "ingredients", lang: original.language ?? "" });
  const status = statusArea();
  const count = h("output", {}, String(original.servings));
  let lines = original.ingredients?.map((line) => line.text) ?? [];
  let shown = original.servings ?? 0;
  let wanted = shown;

  const render = () => fill(list, ...lines.map((line) => h("li", { dir: "auto" }, line)));

  /** @param {number} servings */
  async function scale(servings) {
    if (servings < 1 || servings > maxServings) return;
    const signal = nextSignal();
    count.value = String((wanted = servings));
    try {
      const { ingredients = [] } = await api.recipe(kind, original.id, servings, signal);
      const scaled = servings !== original.servings;
      [shown, lines] = [servings, ingredients.map((line) => (scaled ? scaledLine(line) : line.text))];
      render();
      fill(status, scaled && h("p", "hint", `Scaled from ${original.servings}. Amounts and times in the steps are as published.`));
    } catch (error) {
      if (signal.aborted) return;
      count.value = String((wanted = shown));
      fill(status, failure(error, () => scale(servings)));
    }
  }

  render();
  const stepper = original.servings && h("div", { className: "stepper", role: "group", ariaLabel: "Servings" },
    iconButton("minus", "Fewer servings", () => scale(wanted - 1)),
    h("span", {}, "Serves ", count),
    iconButton("plus", "More servings", () => scale(wanted + 1)));
  return {
    lines: () => lines,
    element: h("section", "panel stack", h("header", {}, h("h2", {}, "Ingredients"), stepper),
      lines.length ? list : h("p", "hint", "The page gave no ingredient list."), status),
  };
}

/** @param {Recipe} recipe @param {HTMLElement} status */
function saveButton({ source }, status) {
  async function save() {
    fill(status, busy("Saving…"));
    try {
      await api.save(source.url ?? "");
      fill(status, notice(h("p", {}, "It is in your ", h("a", { href: "#/saved" }, "saved recipes"), ".")));
    } catch (error) {
      fill(status, failure(error, save));
    }
  }
  return button("", save, icon("bookmark"), "Save");
}

/** @param {"recipes" | "imports"} kind @param {Recipe} recipe */
function recipeView(kind, recipe) {
  const { source, rating, language = "" } = recipe;
  const ingredients = ingredientPanel(kind, recipe);
  const status = statusArea();
  const nutrition = Object.entries(recipe.nutrition ?? {});
  return h("article", "recipe",
    h("header", "hero", picture(recipe), h("div", "stack",
      Object.assign(heading(titleOf(recipe)), { lang: language }),
      h("p", "byline", recipe.author && `By ${recipe.author}`, sourceLink(source)),
      recipe.description && h("p", { className: "lede", dir: "auto", lang: language }, recipe.description),
      facts([
        ["Prep", span(60 * (recipe.prep_minutes ?? 0))], ["Cook", span(60 * (recipe.cook_minutes ?? 0))], ["Total", totalTime(recipe)],
        ["Makes", recipe.yield], ["Rated", rating && `★ ${rating.value.toFixed(1)}`],
      ], "facts"),
      h("div", "actions",
        recipe.steps?.length
          ? button("primary", () => startCooking(recipe, ingredients.lines()), icon("play"), "Start cooking")
          : sourceLink(source, "button primary", "Steps at "),
        kind === "recipes" && saveButton(recipe, status)),
      status)),
    ingredients.element,
    h("section", "method stack", h("h2", {}, "Method"), method(recipe),
      nutrition.length > 0 && h("h2", {}, "Nutrition"),
      nutrition.length > 0 && facts(nutrition.map(([name, value]) => [name.replace(/_content$/, "").replaceAll("_", " "), value]), "facts")));
}

/** @param {string} title @param {string} why @param {Source} source @param {() => void} [retry] */
const linkOut = (title, why, source, retry) => h("div", "empty", icon("pot"), heading(title), h("p", {}, why),
  sourceLink(source, "button primary", "Look for it at "), retry && button("", retry, "Try again"));

/** @param {unknown} error @param {() => void} retry */
function unavailable(error, retry) {
  if (!(error instanceof api.ApiError)) throw error;
  if (error.source && error.status === 410) return linkOut("This recipe was withdrawn", noLongerShown, error.source);
  if (error.source) return linkOut("This recipe is held back for now", "We cannot check the publisher's rules at the moment.", error.source, retry);
  return error.status === 404
    ? h("div", "empty", icon("search"), heading("There is no such recipe"), h("a", { className: "button", href: "#/search" }, "Search for another"))
    : h("div", "empty", heading("The recipe did not load"), failure(error, retry));
}

/**
 * Reads a recipe afresh each time, so that a withdrawal shows.
 * @param {HTMLElement} screen @param {"recipes" | "imports"} kind @param {string} id @param {() => void} shown
 */
export async function showRecipe(screen, kind, id, shown) {
  const signal = nextSignal();
  const goBack = () => (history.length > 1 ? history.back() : location.assign(kind === "imports" ? "#/saved" : "#/"));
  const back = button("back", goBack, icon("back"), "Back");
  fill(screen, back, busy("Loading the recipe…"));
  try {
    const recipe = await api.recipe(kind, id, undefined, signal);
    fill(screen, back, recipe.removed ? linkOut(titleOf(recipe), onlyTheLink, recipe.source) : recipeView(kind, recipe));
  } catch (error) {
    if (signal.aborted) return;
    if (error instanceof api.ApiError && error.status === 410) withdrawCards(id);
    fill(screen, back, unavailable(error, () => showRecipe(screen, kind, id, shown)));
  }
  shown();
}
