/** @import {Screen} from "./types.js" */
import { search } from "./api.js";
import { autocomplete } from "./autocomplete.js";
import { blurb, card, fit } from "./card.js";
import { button, field, fill, form, h, heading, newestOnly } from "./dom.js";
import { filterEditor, filters, renameExcluded } from "./filters.js";
import { counted, splitList } from "./format.js";
import { busy, emptyState, failure, notice, statusArea, unrecognisedNotices } from "./notice.js";

const pageSize = 12;

/** The search is in the address, so that it survives a reload. @returns {Screen} */
export function searchScreen() {
  const name = h("input", { id: "dish", type: "search", placeholder: "Soup, curry, pancakes…", maxLength: 200 });
  const ingredients = h("input", { id: "ingredients", placeholder: "leek, potatoes", ariaLabel: "Ingredients", autocapitalize: "none" });
  const filterSlot = h("div", { onchange: () => asked && submit() });
  const cards = h("ul", "cards");
  const tally = h("p", { className: "hint", role: "status" });
  const above = statusArea();
  const below = statusArea();
  const welcome = emptyState("search", "Find a recipe", "Search by a dish's name, by ingredients, or both.");
  const results = h("section", { className: "results", hidden: true }, h("header", {}, h("h2", {}, "Results"), tally), above, cards, below);
  const nextSignal = newestOnly();
  let asked = "";

  const typed = () => ({ q: name.value.trim(), ingredient: splitList(ingredients.value), ...filters.get() });

  function submit() {
    const query = typed();
    const blank = !query.q && !query.ingredient.length;
    [welcome.hidden, results.hidden, asked] = [!blank, blank, blank ? "" : JSON.stringify(query)];
    history.replaceState(null, "", blank ? "#/search" : `#/search?${new URLSearchParams({ q: query.q, with: query.ingredient.join(", ") })}`);
    for (const part of [cards, above, tally]) fill(part);
    if (!blank) load(query);
  }

  /** @param {string} entry @param {string} meant */
  function correct(entry, meant) {
    ingredients.value = splitList(ingredients.value).map((food) => (food === entry ? meant : food)).join(", ");
    renameExcluded(entry, meant);
    submit();
  }

  /** @param {ReturnType<typeof typed>} query @param {string} [cursor] */
  async function load(query, cursor) {
    const signal = nextSignal();
    fill(below, busy("Searching…"));
    try {
      const page = await search({ ...query, cursor, limit: pageSize }, signal);
      const added = page.results.map((match) => card(match.recipe, "recipes", query.ingredient.length ? fit(match) : [blurb(match.recipe)]));
      cards.append(...added);
      if (cursor) added[0]?.querySelector("a")?.focus({ preventScroll: true });
      tally.textContent = counted(cards.children.length, "recipe");
      fill(above, ...unrecognisedNotices(page.unrecognised, correct));
      fill(below,
        page.partial && notice(h("p", {}, "Some publishers could not be asked in time, so there may be more."), button("small", submit, "Search again")),
        !cards.children.length && emptyState("search", "Nothing found", "Check the spelling, use fewer words, or loosen a filter."),
        page.next_cursor && button("more", () => load(query, page.next_cursor), "More results"));
    } catch (error) {
      if (!signal.aborted) fill(below, failure(error, () => load(query, cursor)));
    }
  }

  return {
    element: h("div", "split",
      form("panel stack", submit, heading("Search"), field("Name", name), field("Ingredients", autocomplete(ingredients, () => {})),
        filterSlot, h("button", "primary", "Search")),
      h("div", {}, welcome, results)),
    show(query) {
      filterSlot.append(filterEditor);
      if (query.size) [name.value, ingredients.value] = [query.get("q") ?? "", query.get("with") ?? ""];
      if ((query.size || asked) && asked !== JSON.stringify(typed())) submit();
    },
  };
}
