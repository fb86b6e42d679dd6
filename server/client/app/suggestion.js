// The parts of the list of ideas.
/** @import {Suggestion, Summary} from "./types.js" */
import { fit, leaveGap, matchCard, titleOf } from "./card.js";
import { button, h, icon } from "./dom.js";
import { hasFilters } from "./filters.js";
import { counted } from "./format.js";
import { notice } from "./notice.js";
import { isBuying, isTonight, setDeclined, showIfBuying, showMoreLike } from "./steering.js";
import { whyNoMore } from "./wording.js";

/** @param {Suggestion} suggestion */
export function suggestionCard(suggestion) {
  const { recipe, from } = suggestion;
  const origin = "demo" in document.body.dataset && h("span", "badge origin", from === "fetch" ? "Just fetched" : "From our copy");
  const element = matchCard(suggestion, fit(suggestion), origin);
  const notThis = button("", () => {
    setDeclined(recipe.id, true);
    leaveGap(element, "You will not be offered this one again.", () => setDeclined(recipe.id, false));
  }, "Not this");
  element.append(h("div", { className: "verdict", role: "group", ariaLabel: titleOf(recipe) }, notThis, button("", () => showMoreLike(recipe), "More like this")));
  return element;
}

/** @param {Summary} summary */
export const worthBuying = ({ worth_buying: purchases }) => purchases.length > 0 && !isBuying() &&
  h("section", "notice worth", h("h3", {}, icon("basket"), "Buy one thing"),
    h("div", "chips", ...purchases.map(({ food, recipes }) =>
      button("small", () => showIfBuying(food), food.name, h("span", "hint", `for ${counted(recipes, "more dinner")}`)))));

/** Says why an answer has fewer than six. @param {string} title @param {Summary} summary @param {() => void} retry */
export function whyShort(title, summary, retry) {
  const loosening = isTonight() ? "turn off “Ready tonight”" : hasFilters() || isBuying() ? "loosen a filter" : "";
  const { sentences, passing } = whyNoMore(summary, loosening);
  return notice(h("h3", {}, title), h("ul", "reasons", ...sentences.map((sentence) => h("li", {}, sentence))), passing && button("small", retry, "Try again"));
}
