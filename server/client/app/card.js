/** @import {Child} from "./dom.js" */
/** @import {Kind, Match, Missing, Recipe, Source} from "./types.js" */
import { button, fill, h, icon } from "./dom.js";
import { listed, totalTime } from "./format.js";
import { nameOf } from "./lists.js";
import { noLongerShown } from "./wording.js";

/** The attribution, which every card and recipe screen must show. A pasted recipe may have none. @param {Source} source */
export const sourceLink = (source, className = "source", lead = "") => (source.url
  ? h("a", { className, href: source.url, target: "_blank", rel: "noopener" }, h("span", {}, lead + (source.publisher ?? new URL(source.url).hostname)), icon("out"))
  : className === "source" && h("span", "source hint", source.publisher ?? "Your own recipe"));

/** @param {Recipe} recipe */
export const titleOf = (recipe) => recipe.title ?? "Untitled recipe";

/** A picture that fails to load leaves the placeholder behind it. @param {Recipe} recipe @param {...Child} badges */
export function picture(recipe, ...badges) {
  const src = recipe.thumbnail_url ?? recipe.image_url;
  const image = src && h("img", { loading: "lazy", alt: "", src });
  if (image) image.onerror = () => image.remove();
  return h("div", "picture", icon("pot"), image, ...badges);
}

/** @param {{name: string}} food */
const named = ({ name }) => name;

/** @param {Missing} food */
const orSubstitutes = ({ name, substitutes = [] }) => (substitutes.length ? `${name} (or try your ${listed(substitutes.map(named), "disjunction")})` : name);

/** @param {Missing} food */
const swapped = ({ name, substitutes: [standIn] = [] }) => `your ${standIn?.name} for the ${name}`;

/** @param {string} kind @param {string} mark @param {string} label @param {string[]} names */
const foodLine = (kind, mark, label, names) =>
  names.length > 0 && h("p", `foods ${kind}`, icon(mark), h("span", {}, h("b", {}, label), ` ${names.join(", ")}`));

/** What the person has for a recipe, and what to do about the rest. @param {Match} match */
export function fit({ have, missing, short, to_buy: toBuy }) {
  const { buy = [], swap = [], skip = [] } = Object.groupBy(missing, (food) => food.need);
  return [
    toBuy === 0 && short.length === 0 && h("p", "foods ready", icon("moon"), h("b", {}, "Ready tonight")),
    foodLine("buy", "basket", "Buy", buy.map(orSubstitutes)),
    foodLine("short", "low", "Not enough", short.map(named)),
    foodLine("have", "check", "You have", have.map(named)),
    foodLine("swap", "swap", "Use", swap.map(swapped)),
    foodLine("skip", "minus", "Leave out", skip.map(named)),
  ];
}

/** @param {Recipe} recipe */
export const blurb = (recipe) => recipe.description && h("p", { className: "blurb", dir: "auto" }, recipe.description);

/** "Main · Italian · 520 kcal". @param {Recipe} recipe */
export function kindOfDish({ courses = [], cuisines = [], calories }) {
  const words = [...[...courses, ...cuisines].map(nameOf), calories && `${calories} kcal`].filter(Boolean);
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
  element.dataset.id = recipe.id;
  return element;
}

/** A card of a suggestion or a search, which may be a saved recipe. @param {Match} match @param {Child[]} details @param {Child} [corner] */
export const matchCard = ({ recipe, from }, details, corner) => (from === "saved"
  ? card(recipe, "imports", details, h("span", "badge saved", icon("bookmark"), "Saved"))
  : card(recipe, "recipes", details, corner));

/**
 * Takes a card away, and leaves its undo in its place, so that no other slides under the finger. Returns the undo's button.
 * @param {HTMLElement} element @param {string} news @param {() => void} undo
 */
export function leaveGap(element, news, undo) {
  const pressed = document.activeElement;
  const undoButton = button("", () => {
    undo();
    element.hidden = false;
    gap.remove();
    if (pressed instanceof HTMLElement) pressed.focus({ preventScroll: true });
  }, "Undo");
  const gap = h("li", "gap", h("p", { role: "status" }, news), undoButton);
  gap.style.minHeight = `${element.offsetHeight}px`;
  // It stays in the page, where a withdrawal finds it.
  element.hidden = true;
  element.after(gap);
  undoButton.focus({ preventScroll: true });
  return undoButton;
}

export const placeholderCard = () => h("li", { className: "placeholder", ariaHidden: "true" });

/** Drops all of a withdrawn copy's content from the cards, but for the link. @param {string} id */
export function withdrawCards(id) {
  for (const element of document.querySelectorAll(`.card[data-id="${CSS.escape(id)}"]`)) {
    element.classList.add("withdrawn");
    fill(element, h("h3", {}, "Withdrawn"), h("p", {}, noLongerShown), element.querySelector(".source"));
  }
}
