/** @import {Screen, Suggestion, Summary} from "./types.js" */
import { suggest } from "./api.js";
import { card, fit, placeholderCard } from "./card.js";
import { bringIntoView, button, fill, h, heading } from "./dom.js";
import { filterEditor, filterFields, filters, renameFiltered } from "./filters.js";
import { counted, listed } from "./format.js";
import { emptyState, notice, requestArea, statusArea, unrecognisedNotices } from "./notice.js";
import { onPantryChange, pantryEditor, pantryNames, renameEntry, useFirstNames } from "./pantry.js";
import { inPlainWords } from "./wording.js";

const dishesPerAnswer = 6;
const maxSkippedDishes = 500;
// A request may visit publishers, so several ticks in a row make one.
const pauseMs = 700;

const wish = () => ({ pantry: pantryNames(), use_first: useFirstNames(), ...filterFields() });

/** @param {Suggestion} suggestion */
function suggestionCard(suggestion) {
  const origin = h("span", "badge origin", suggestion.from === "fetch" ? "Just fetched" : "From our copy");
  return card(suggestion.recipe, "recipes", fit(suggestion), "demo" in document.body.dataset && origin);
}

/** Says why an answer has fewer than six. @param {string} title @param {Summary} summary @param {() => void} retry */
const whyShort = (title, { unfilled, shortfall: cause }, retry) => notice(
  h("h3", {}, title),
  h("ul", "reasons",
    ...[...Map.groupBy(unfilled, inPlainWords)].map(([why, dishes]) => h("li", {}, h("b", {}, `${listed(dishes.map(({ dish }) => dish))}. `), why)),
    h("li", {}, cause?.retry_after ? "There may be more in a while." : "Add a food or loosen a filter for more.")),
  [cause, ...unfilled].some((refusal) => refusal?.retry_after) && button("small", retry, "Try these again"));

/** Cards come as they are ready, and end up best first. @param {Element} list @param {Map<string, Element>} arrived @param {string[]} order */
function rank(list, arrived, order) {
  const focused = document.activeElement;
  list.append(...order.flatMap((id) => arrived.get(id) ?? []).filter((element) => element.isConnected));
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}

/** The pantry and its suggestions. A request may visit publishers, so edits of the pantry wait for the button. @returns {Screen} */
export function ideasScreen() {
  const cards = h("ul", "cards");
  const tally = h("p", { className: "hint", role: "status" });
  const above = statusArea();
  const below = requestArea();
  const title = h("h2", { tabIndex: -1 }, "Ideas for you");
  const results = h("section", { className: "results", hidden: true }, h("header", {}, title, tally), above, cards, below.element);
  const welcome = emptyState("pot", "What's in your kitchen?",
    "Add a few foods and we'll find real recipes that use them, each with a link to its publisher.",
    button("", findAndReveal, "Show me ideas"));
  const pantry = pantryEditor();
  const filterSlot = h("div");
  const element = h("div", "split",
    h("section", "panel stack", heading("Your pantry"), pantry.element, filterSlot, button("primary", findAndReveal, "Find recipes")),
    h("div", {}, welcome, results));
  let asked = "";
  let pause = 0;
  /** @type {string[]} */
  let skipped = [];

  function markIfStale() {
    const stale = asked !== "" && asked !== JSON.stringify(wish());
    if (stale === results.classList.contains("stale")) return;
    results.classList.toggle("stale", stale);
    fill(above, stale && notice(h("p", {}, "Your pantry or filters have changed."), button("small", find, "Update ideas")));
  }

  /** A card may break the new filter, so none stays. */
  function filtersChanged() {
    if (!asked) return;
    below.clear();
    for (const part of [cards, tally]) fill(part);
    asked = "outdated";
    markIfStale();
    clearTimeout(pause);
    if (!element.hidden && document.hasFocus()) pause = setTimeout(find, pauseMs);
  }

  function find() {
    clearTimeout(pause);
    [asked, skipped] = [JSON.stringify(wish()), []];
    markIfStale();
    fill(cards);
    [welcome.hidden, results.hidden] = [true, false];
    return ask([]);
  }

  function findAndReveal() {
    pantry.addTyped();
    find();
    title.focus({ preventScroll: true });
    bringIntoView(results);
  }

  /** @param {string} entry @param {string} meant */
  function correct(entry, meant) {
    renameEntry(entry, meant);
    renameFiltered(entry, meant);
    findAndReveal();
  }

  /** Adds the next six. @param {string[]} givenUp Dishes that stayed unfilled and are not to be tried again. */
  function ask(givenUp) {
    const keepFocus = results.contains(document.activeElement) && cards.children.length > 0;
    skipped.push(...givenUp);
    return below.run("Looking for recipes…", async (signal) => {
      const placeholders = Array.from({ length: dishesPerAnswer }, placeholderCard);
      /** @type {Map<string, Element>} */
      const arrived = new Map();
      cards.append(...placeholders);
      for (const part of [above, tally]) fill(part);
      const summary = await suggest({ ...JSON.parse(asked), skip_dishes: skipped.slice(-maxSkippedDishes) }, signal, (suggestion) => {
        skipped.push(suggestion.dish);
        // One recipe can be the answer to two dishes.
        if (cards.querySelector(`.card:not(.withdrawn)[data-copy="${CSS.escape(suggestion.recipe.id)}"]`)) return placeholders.pop()?.remove();
        const added = suggestionCard(suggestion);
        placeholders.shift()?.replaceWith(added);
        if (arrived.set(suggestion.recipe.id, added).size === 1 && keepFocus) added.querySelector("a")?.focus({ preventScroll: true });
      }).finally(() => {
        for (const placeholder of placeholders) placeholder.remove();
        if (!cards.querySelector(".placeholder")) tally.textContent = cards.children.length ? counted(cards.children.length, "recipe") : "";
      });
      rank(cards, arrived, summary.order);
      above.append(...unrecognisedNotices(summary.unrecognised, correct));
      const unfilled = summary.unfilled.map(({ dish }) => dish);
      // An answer that adds nothing ends the list, so that no press is in vain twice.
      const more = arrived.size > 0 && summary.order.length + unfilled.length >= dishesPerAnswer;
      const why = more ? "Why the list is short" : cards.children.length ? "That is all we found" : "We found nothing that fits";
      return [(!more || placeholders.length > 0) && whyShort(why, summary, () => ask([])), more && button("more", () => ask(unfilled), "More ideas")];
    });
  }

  onPantryChange(markIfStale);
  filters.watch(filtersChanged);
  return {
    element,
    show() {
      filterSlot.append(filterEditor);
      if (asked ? asked === "outdated" : pantryNames().length) return find();
    },
  };
}
