/** @import {Screen, Suggestion, Summary} from "./types.js" */
import { suggest } from "./api.js";
import { card, fit, placeholderCard } from "./card.js";
import { button, fill, h, heading, newestOnly } from "./dom.js";
import { filterEditor, filters, renameExcluded } from "./filters.js";
import { counted, listed } from "./format.js";
import { emptyState, failure, inPlainWords, notice, statusArea, unrecognisedNotices } from "./notice.js";
import { pantryEditor, pantryNames, useFirstNames } from "./pantry.js";

const dishesPerAnswer = 6;
const maxSkippedDishes = 500;

const wish = () => ({ pantry: pantryNames(), use_first: useFirstNames(), ...filters.get() });

/** @param {Suggestion} suggestion */
function suggestionCard(suggestion) {
  const origin = h("span", "badge origin", suggestion.from === "fetch" ? "Just fetched" : "From our copy");
  return card(suggestion.recipe, "recipes", fit(suggestion), "demo" in document.body.dataset && origin);
}

/** Says why an answer has fewer than six. @param {number} found @param {Summary} summary @param {() => void} retry */
function shortfall(found, { unfilled }, retry) {
  if (found >= dishesPerAnswer) return null;
  if (!unfilled.length) return notice(h("p", {}, "That is every dish that fits. Add a food or loosen a filter for more."));
  return notice(
    h("h3", {}, found ? "Why the list is short" : "Why nothing came back"),
    h("ul", "reasons", ...[...Map.groupBy(unfilled, inPlainWords)].map(([why, dishes]) =>
      h("li", {}, h("b", {}, `${listed(dishes.map(({ dish }) => dish))}. `), why))),
    unfilled.some((dish) => dish.retry_after) && button("small", retry, "Try these again"));
}

/** Cards come as they are ready, and end up best first. @param {Element} list @param {Map<string, Element>} arrived @param {string[]} order */
function rank(list, arrived, order) {
  const focused = document.activeElement;
  list.append(...order.flatMap((id) => arrived.get(id) ?? []).filter((element) => element.isConnected));
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}

/** The pantry and its suggestions. A request may visit publishers, so edits wait for the button. @returns {Screen} */
export function ideasScreen() {
  const cards = h("ul", "cards");
  const tally = h("p", { className: "hint", role: "status" });
  const above = statusArea();
  const below = statusArea();
  const more = button("more", () => ask(unfilledDishes), "More ideas");
  const title = h("h2", { tabIndex: -1 }, "Ideas for you");
  const results = h("section", { className: "results", hidden: true }, h("header", {}, title, tally), above, cards, below, more);
  const welcome = emptyState("pot", "What's in your kitchen?",
    "Add a few foods and we'll find real recipes that use them, each with a link to its publisher.",
    button("", findAndReveal, "Show me ideas"));
  const pantry = pantryEditor(markIfStale);
  const filterSlot = h("div", { onchange: markIfStale });
  const nextSignal = newestOnly();
  let asked = "";
  /** @type {string[]} */
  let skipped = [];
  /** @type {string[]} */
  let unfilledDishes = [];

  function markIfStale() {
    const stale = asked !== "" && asked !== JSON.stringify(wish());
    if (stale === results.classList.contains("stale")) return;
    results.classList.toggle("stale", stale);
    fill(above, stale && notice(h("p", {}, "Your pantry or filters have changed."), button("small", find, "Update ideas")));
  }

  function find() {
    pantry.addTyped();
    [asked, skipped] = [JSON.stringify(wish()), []];
    markIfStale();
    fill(cards);
    [welcome.hidden, results.hidden] = [true, false];
    ask([]);
  }

  function findAndReveal() {
    find();
    title.focus({ preventScroll: true });
    // On a phone the list starts below the pantry.
    if (results.getBoundingClientRect().top > innerHeight / 2) results.scrollIntoView();
  }

  /** Adds the next six. @param {string[]} givenUp Dishes that stayed unfilled and are not to be tried again. */
  async function ask(givenUp) {
    const signal = nextSignal();
    const placeholders = Array.from({ length: dishesPerAnswer }, placeholderCard);
    const keepFocus = results.contains(document.activeElement) && cards.children.length > 0;
    /** @type {Map<string, Element>} */
    const arrived = new Map();
    skipped.push(...givenUp);
    cards.append(...placeholders);
    tally.textContent = "Looking for recipes…";
    more.hidden = true;
    fill(above);
    fill(below);
    try {
      const summary = await suggest({ ...JSON.parse(asked), skip_dishes: skipped.slice(-maxSkippedDishes) }, signal, (suggestion) => {
        skipped.push(suggestion.dish);
        // One recipe can be the answer to two dishes.
        if (cards.querySelector(`.card:not(.withdrawn)[data-copy="${CSS.escape(suggestion.recipe.id)}"]`)) return placeholders.pop()?.remove();
        const element = suggestionCard(suggestion);
        placeholders.shift()?.replaceWith(element);
        if (arrived.set(suggestion.recipe.id, element).size === 1 && keepFocus) element.querySelector("a")?.focus({ preventScroll: true });
      });
      rank(cards, arrived, summary.order);
      const answered = dishesPerAnswer - placeholders.length;
      unfilledDishes = summary.unfilled.map(({ dish }) => dish);
      more.hidden = answered + unfilledDishes.length < dishesPerAnswer;
      above.append(...unrecognisedNotices(summary.unrecognised, (entry, meant) => {
        pantry.rename(entry, meant);
        renameExcluded(entry, meant);
        findAndReveal();
      }));
      fill(below, shortfall(answered, summary, () => ask([])));
    } catch (error) {
      if (signal.aborted) return;
      fill(below, failure(error, () => ask([])));
    }
    for (const placeholder of placeholders) placeholder.remove();
    tally.textContent = cards.children.length ? counted(cards.children.length, "recipe") : "";
  }

  return {
    element: h("div", "split",
      h("section", "panel stack", heading("Your pantry"), pantry.element, filterSlot, button("primary", findAndReveal, "Find recipes")),
      h("div", {}, welcome, results)),
    show() {
      filterSlot.append(filterEditor);
      if (!asked && pantryNames().length) find();
      markIfStale();
    },
  };
}
