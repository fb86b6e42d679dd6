/** @import {Child} from "./dom.js" */
/** @import {Food, Kind, Match, Recipe, Source} from "./types.js" */
import { fill, h, icon } from "./dom.js";
import { labelOf, listed, totalTime } from "./format.js";
import { noLongerShown } from "./wording.js";

/** @param {Source} source */
export const publisherOf = ({ publisher, url }) => publisher ?? (url ? new URL(url).hostname : "the publisher");

/** The attribution, which every card and recipe screen must show. @param {Source} source */
export const sourceLink = (source, className = "source", lead = "") =>
  h("a", { className, href: source.url, target: "_blank", rel: "noopener" }, h("span", {}, lead + publisherOf(source)), icon("out"));

/** @param {Recipe} recipe */
export const titleOf = (recipe) => recipe.title ?? "Untitled recipe";

/** A picture that fails to load leaves the placeholder behind it. @param {Recipe} recipe @param {...Child} badges */
export function picture(recipe, ...badges) {
  const src = recipe.thumbnail_url ?? recipe.image_url;
  const image = src && h("img", { loading: "lazy", alt: "", src });
  if (image) image.onerror = () => image.remove();
  return h("div", "picture", icon("pot"), image, ...badges);
}

/** @param {Food} food */
const withSubstitutes = ({ name, substitutes }) =>
  substitutes?.length ? `${name} (or use your ${listed(substitutes.map((other) => other.name), "disjunction")})` : name;

/** @param {string} kind @param {string} mark @param {string} label @param {string[]} names */
const foodLine = (kind, mark, label, names) => h("p", `foods ${kind}`, icon(mark), h("span", {}, h("b", {}, label), ` ${names.join(", ")}`));

/** What the person has and lacks for a recipe. @param {Match} match */
export const fit = ({ have, missing }) => [
  have.length > 0 && foodLine("have", "check", "You have", have.map((food) => food.name)),
  missing.length > 0
    ? foodLine("missing", "basket", "Missing", missing.map(withSubstitutes))
    : foodLine("have", "basket", "Nothing to buy", []),
];

/** @param {Recipe} recipe */
export const blurb = (recipe) => recipe.description && h("p", { className: "blurb", dir: "auto" }, recipe.description);

/** "Main · Italian · 520 kcal". @param {Recipe} recipe */
export function kindOfDish({ courses = [], cuisines = [], calories }) {
  const words = [...[...courses, ...cuisines].map(labelOf), calories && `${calories} kcal`].filter(Boolean);
  return words.length > 0 && h("p", "kind", words.join(" · "));
}

/** @param {Recipe} recipe @param {Kind} kind @param {Child[]} details @param {Child} [corner] */
export function card(recipe, kind, details, corner) {
  const time = totalTime(recipe);
  const element = h("li", "card",
    picture(recipe, time && h("span", "badge time", icon("clock"), time),
      recipe.rating && h("span", "badge rating", `★ ${recipe.rating.value.toFixed(1)}`)),
    h("h3", { dir: "auto", lang: recipe.language ?? "" }, h("a", { href: `#/${kind}/${encodeURIComponent(recipe.id)}` }, titleOf(recipe))),
    kindOfDish(recipe),
    ...details,
    sourceLink(recipe.source),
    corner && h("div", "corner", corner));
  if (kind === "recipes") element.dataset.copy = recipe.id;
  return element;
}

export const placeholderCard = () => h("li", { className: "placeholder", ariaHidden: "true" });

/** Drops all of a withdrawn copy's content from the cards, but for the link. @param {string} id */
export function withdrawCards(id) {
  for (const element of document.querySelectorAll(`.card[data-copy="${CSS.escape(id)}"]`)) {
    element.classList.add("withdrawn");
    fill(element, h("h3", {}, "Withdrawn"), h("p", {}, noLongerShown), element.querySelector(".source"));
  }
}
