/** @import {Screen, Suggestion, Summary} from "./types.js" */
import { suggest } from "./api.js";
import { placeholderCard } from "./card.js";
import { bringIntoView, button, fill, h, heading } from "./dom.js";
import { filterEditor, languageMenu } from "./filter-editor.js";
import { filterFields, filters, renameFiltered } from "./filters.js";
import { counted } from "./format.js";
import { emptyState, moreButton, notice, requestArea, statusArea, unrecognisedNotices } from "./notice.js";
import { onPantryChange, pantryEditor, pantryNames, renameEntry, useFirstNames } from "./pantry.js";
import { onSavedChange } from "./removals.js";
import { personal } from "./session.js";
import { declinedNote, isDeclined, onSteering, skippedRecipes, steeringBar, steeringFields, today } from "./steering.js";
import { suggestionCard, whyShort, worthBuying } from "./suggestion.js";
import { onWithdrawal, pollWithdrawals } from "./withdrawals.js";

const dishesPerAnswer = 6;
const maxSkippedDishes = 500;
// A request may visit publishers, so several ticks in a row make one.
const pauseMs = 700;

/** @typedef {{asked: string, shown: Suggestion[], skipped: string[], summary: Summary, added: number}} Held `summary` and `added` are the last answer's. */

/** The list as it stands, for a reload. */
const held = personal("sessionStorage", "ideas", /** @type {Held | null} */ (null));

const wish = () => ({ pantry: pantryNames(), use_first: useFirstNames(), ...filterFields(), ...steeringFields() });

/** Cards come as they are ready, and end up best first. @param {Element} list @param {Map<string, Element>} arrived @param {string[]} order */
function rank(list, arrived, order) {
  const focused = document.activeElement;
  for (const element of order.flatMap((id) => arrived.get(id) ?? []).filter((each) => each.isConnected)) {
    const gap = element.nextElementSibling?.closest(".gap");
    list.append(element, ...(gap ? [gap] : []));
  }
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}

/** The pantry and its suggestions. A request may visit publishers, so edits of the pantry wait for the button. @returns {Screen} */
export function ideasScreen() {
  const cards = h("ul", "cards");
  const tally = h("p", { className: "hint", role: "status" });
  const above = statusArea();
  const below = requestArea();
  const title = h("h2", { tabIndex: -1 }, "Today's ideas");
  const results = h("section", { className: "results", hidden: true }, h("header", {}, title, tally), steeringBar(), above, cards, below.element, declinedNote(findAndReveal));
  const welcome = emptyState("pot", "What's in your kitchen?",
    "Add a few foods and we'll find real recipes that use them, each with a link to its publisher.",
    button("", findAndReveal, "Show me ideas"));
  const pantry = pantryEditor();
  const filterSlot = h("div");
  const element = h("div", "split",
    h("section", "panel stack", h("header", "titled", heading("Your pantry"), languageMenu), pantry.element, filterSlot, button("primary", findAndReveal, "Find recipes")),
    h("div", {}, welcome, results));
  let asked = "";
  let askedOn = today();
  let pause = 0;
  /** @type {string[]} */
  let skipped = [];
  /** @type {Map<string, Suggestion>} */
  const byId = new Map();

  function showTally() {
    const { length } = cards.querySelectorAll(".card");
    fill(tally, length && counted(length, "recipe"));
  }

  function markIfStale() {
    const stale = asked !== "" && asked !== JSON.stringify(wish());
    if (stale === results.classList.contains("stale")) return;
    results.classList.toggle("stale", stale);
    fill(above, stale && notice(h("p", {}, "Your pantry or your choices have changed."), button("small", find, "Update ideas")));
  }

  /** A card may break a new filter, or be of a recipe that was deleted, so none stays. */
  function outdate() {
    held.set(null);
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
    [asked, askedOn, skipped] = [JSON.stringify(wish()), today(), []];
    markIfStale();
    held.set(null);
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
      const body = { ...JSON.parse(asked), skip_dishes: skipped.slice(-maxSkippedDishes), skip_recipes: skippedRecipes() };
      const summary = await suggest(body, signal, (suggestion) => {
        skipped.push(suggestion.dish);
        // One recipe can be the answer to two dishes.
        if (cards.querySelector(`.card:not(.withdrawn)[data-id="${CSS.escape(suggestion.recipe.id)}"]`)) return placeholders.pop()?.remove();
        byId.set(suggestion.recipe.id, suggestion);
        const added = suggestionCard(suggestion);
        placeholders.shift()?.replaceWith(added);
        if (arrived.set(suggestion.recipe.id, added).size === 1 && keepFocus) added.querySelector("a")?.focus({ preventScroll: true });
      }).finally(() => {
        for (const placeholder of placeholders) placeholder.remove();
        if (!cards.querySelector(".placeholder")) showTally();
      });
      rank(cards, arrived, summary.order);
      const shown = [...cards.querySelectorAll(".card:not(.withdrawn)")].flatMap((each) => byId.get(each.getAttribute("data-id") ?? "") ?? []);
      held.set({ asked, shown, skipped, summary, added: arrived.size });
      return conclude(summary, arrived.size);
    });
  }

  /** Says what came of an answer, and returns the end of the list. @param {Summary} summary @param {number} added */
  function conclude(summary, added) {
    above.append(...unrecognisedNotices(summary.unrecognised, correct));
    const unfilled = summary.unfilled.map(({ dish }) => dish);
    // An answer that adds nothing ends the list, so that no press is in vain twice.
    const more = added > 0 && (summary.order.length >= dishesPerAnswer || unfilled.length > 0);
    const why = more ? "Why the list is short" : cards.children.length ? "That is all we found" : "We found nothing that fits";
    return [worthBuying(summary), (!more || unfilled.length > 0) && whyShort(why, summary, () => ask([])), more && moreButton("More ideas", () => ask(unfilled))];
  }

  /** Shows the list from before a reload, less what was withdrawn meanwhile. @param {Held} before */
  function restore(before) {
    ({ asked, skipped } = before);
    [welcome.hidden, results.hidden] = [true, false];
    return below.run("Looking for recipes…", async (signal) => {
      await pollWithdrawals();
      signal.throwIfAborted();
      const shown = (held.get()?.shown ?? []).filter(({ recipe }) => !isDeclined(recipe.id));
      for (const suggestion of shown) byId.set(suggestion.recipe.id, suggestion);
      fill(cards, ...shown.map(suggestionCard));
      showTally();
      return conclude(before.summary, before.added);
    });
  }

  onWithdrawal((id, stepsOnly) => {
    const now = held.get();
    if (now && !stepsOnly) held.set({ ...now, shown: now.shown.filter(({ recipe }) => recipe.id !== id) });
  });
  onPantryChange(markIfStale);
  filters.watch(outdate);
  onSavedChange(outdate);
  onSteering(() => {
    if (element.hidden) return outdate();
    find();
    bringIntoView(results);
  });
  document.addEventListener("visibilitychange", () => !document.hidden && !element.hidden && asked && askedOn !== today() && find());
  return {
    element,
    show() {
      filterSlot.append(filterEditor);
      const before = held.get();
      if (!asked && before?.asked === JSON.stringify(wish())) return restore(before);
      if (asked ? asked === "outdated" || askedOn !== today() : pantryNames().length) return find();
    },
  };
}
