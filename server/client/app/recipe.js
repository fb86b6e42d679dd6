/** @import {Kind, Recipe, Source} from "./types.js" */
import { forThisCook, temperatures } from "./amounts.js";
import * as api from "./api.js";
import { addToList, listedSize, maxRecipes } from "./basket.js";
import { kindOfDish, picture, sourceLink, titleOf, withdrawCards } from "./card.js";
import { startCooking, wasCooking } from "./cooking.js";
import { button, fill, h, heading, icon } from "./dom.js";
import { span, totalTime } from "./format.js";
import { ingredientPanel } from "./ingredients.js";
import { nameOf } from "./lists.js";
import { failure, notice, requestArea } from "./notice.js";
import { progressOf, setProgress } from "./progress.js";
import { noLongerShown, onlyTheLink } from "./wording.js";

/** @param {[string, string | false | 0 | undefined][]} pairs */
const facts = (pairs) => h("dl", "facts", ...pairs.map(([term, value]) => value && h("div", {}, h("dt", {}, term), h("dd", {}, value))));

/** @param {Recipe} recipe */
function method({ steps, source, language = "" }) {
  if (!steps?.length) return notice(h("p", {}, source.url ? "The steps are on the publisher's page." : "It has no steps."), sourceLink(source, "button small", "Open "));
  return h("ol", { className: "steps", lang: language }, ...steps.map((step, i) =>
    h("li", { dir: "auto" }, step.section !== steps[i - 1]?.section && step.section && h("h3", {}, step.section), h("p", {}, step.display ?? step.text, ...temperatures(step)))));
}

/** @param {() => Recipe} current */
function cookButton(current) {
  const label = h("span");
  function relabel() {
    const { step } = progressOf(current().id);
    label.textContent = step ? `Resume at step ${step + 1}` : "Start cooking";
  }
  relabel();
  return button("primary cook", () => startCooking(current(), relabel), icon("play"), label);
}

/** @param {Kind} kind @param {Recipe} recipe */
function recipeView(kind, recipe) {
  const { source, rating, language = "" } = recipe;
  const steps = h("div", {}, method(recipe));
  const ingredients = ingredientPanel(kind, recipe, (resized) => fill(steps, method(resized)));
  const status = requestArea();
  const nutrition = Object.entries(recipe.nutrition ?? {});
  const save = () => status.run("Saving…", async (signal) => {
    await api.save({ url: source.url }, signal);
    return notice(h("p", {}, "It is in your ", h("a", { href: "#/saved" }, "saved recipes"), "."));
  });
  function shop() {
    const link = h("a", { href: "#/shopping" }, "shopping list");
    fill(status.element, notice(addToList(kind, ingredients.recipe(), ingredients.size())
      ? h("p", {}, "It is on your ", link, ".")
      : h("p", {}, "Your ", link, ` holds ${maxRecipes} recipes at most. Remove one first.`)));
  }
  return h("article", "recipe",
    h("header", "hero", picture(recipe), h("div", "stack",
      kindOfDish(recipe),
      Object.assign(heading(titleOf(recipe)), { lang: language }),
      h("p", "byline", recipe.author && `By ${recipe.author}`, sourceLink(source)),
      recipe.description && h("p", { className: "lede", dir: "auto", lang: language }, recipe.description),
      facts([
        ["Prep", span(60 * (recipe.prep_minutes ?? 0))], ["Cook", span(60 * (recipe.cook_minutes ?? 0))], ["Total", totalTime(recipe)],
        ["Yield", recipe.yield], ["Needs", recipe.equipment?.map(nameOf).join(", ")], ["Rated", rating && `★ ${rating.value.toFixed(1)}`],
      ]),
      h("div", "actions",
        recipe.steps?.length ? cookButton(ingredients.recipe) : sourceLink(source, "button primary", "Steps at "),
        kind === "recipes" && button("", save, icon("bookmark"), "Save"),
        Boolean(recipe.ingredients?.length) && button("", shop, icon("basket"), "Add to shopping list"),
        kind === "imports" && h("a", { className: "button", href: `#/edit/${encodeURIComponent(recipe.id)}` }, icon("pencil"), "Edit")),
      status.element)),
    ingredients.element,
    h("section", "method stack", h("h2", {}, "Method"), steps,
      nutrition.length > 0 && h("h2", {}, "Nutrition"),
      nutrition.length > 0 && facts(nutrition.map(([name, value]) => [name.replace(/_content$/, "").replaceAll("_", " "), value]))));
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

const loading = requestArea(unavailable);

/**
 * Reads a recipe afresh each time, so that a withdrawal shows.
 * @param {HTMLElement} screen @param {Kind} kind @param {string} id @param {() => void} shown
 */
export async function showRecipe(screen, kind, id, shown) {
  const goBack = () => (history.length > 1 ? history.back() : location.assign(kind === "imports" ? "#/saved" : "#/"));
  const back = button("back", goBack, icon("back"), "Back");
  const size = listedSize(id) ?? progressOf(id).size;
  setProgress(id, { size });
  fill(screen, back, loading.element);
  await loading.run("Loading the recipe…", async (signal) => {
    const recipe = await api.recipe(kind, id, { ...size, ...forThisCook() }, signal).catch((error) => {
      if (error instanceof api.ApiError && error.status === 410) withdrawCards(id);
      // The publisher may have changed the yield, so that this size no longer applies.
      if (!(size && error instanceof api.ApiError && error.status === 422)) throw error;
      setProgress(id, { size: undefined });
      return api.recipe(kind, id, forThisCook(), signal);
    });
    // The editor shares this screen.
    if (!loading.element.isConnected) return;
    fill(screen, back, recipe.removed ? linkOut(titleOf(recipe), onlyTheLink, recipe.source) : recipeView(kind, recipe));
    shown();
    if (wasCooking() && !screen.hidden) /** @type {HTMLElement | null} */ (screen.querySelector(".cook"))?.click();
  });
  if (loading.element.isConnected) shown();
}
