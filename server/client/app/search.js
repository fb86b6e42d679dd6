/** @import {Match, Screen} from "./types.js" */
import { search } from "./api.js";
import { autocomplete } from "./autocomplete.js";
import { blurb, card, fit } from "./card.js";
import { bringIntoView, button, field, fill, form, h, heading, menu, removableChip } from "./dom.js";
import { courses, filterEditor, filterFields, filters, hasFilters, renameFiltered } from "./filters.js";
import { counted, labelOf, splitList } from "./format.js";
import { emptyState, moreButton, notice, statusArea, unrecognisedNotices } from "./notice.js";
import { pagedList } from "./paged.js";
import { pantryNames, renameEntry } from "./pantry.js";

const pageSize = 12;

/** Search by words and ingredients, or browsing by the filters alone. @returns {Screen} */
export function searchScreen() {
  const name = h("input", { id: "dish", type: "search", placeholder: "Soup, curry, pancakes…", maxLength: 200 });
  const ingredients = h("input", { id: "ingredients", placeholder: "leek, potatoes", ariaLabel: "Ingredients", autocapitalize: "none" });
  const sort = menu("sort", [["fit", "Best fit"], ["time", "Quickest"], ["rating", "Best rated"], ["newest", "Newest"]], () => submit());
  const filterSlot = h("div");
  const tally = h("p", { className: "hint", role: "status" });
  const reading = h("ul", { className: "chips", ariaLabel: "Searched for" });
  const above = statusArea();
  const list = pagedList("search", pageSize, (/** @type {Match} */ match) =>
    card(match.recipe, "recipes", pantryNames().length || splitList(ingredients.value).length ? fit(match) : [blurb(match.recipe)]));
  const welcome = emptyState("search", "Find a recipe", "Search by a dish's name or by ingredients, or browse a course.",
    h("div", "chips", ...courses.map((course) => button("small", () => browse(course), labelOf(course)))));
  const results = h("section", { className: "results", hidden: true },
    h("header", {}, h("h2", {}, "Results"), tally, Object.assign(sort, { ariaLabel: "Sort by" })), reading, above, list.cards, list.status);
  const element = h("div", "split",
    form("panel stack", submitAndReveal, heading("Search"), field("Name", name), h("div", {}, field("Ingredients", ingredients), autocomplete(ingredients, () => {})),
      filterSlot, h("button", "primary", "Search")),
    h("div", {}, welcome, results));
  let asked = "";
  /** The course that is browsed. It is no filter: it ends with the next search, and the ideas know nothing of it. */
  let browsed = "";

  const typed = () => ({ q: name.value.trim(), ingredient: splitList(ingredients.value), sort: sort.value, pantry: pantryNames(), ...filterFields(), ...(browsed && { courses: [browsed] }) });

  /** @param {number} [count] @param {boolean} [fetchMore] */
  function submit(count = 0, fetchMore = false) {
    const query = typed();
    [welcome.hidden, results.hidden, asked] = [true, false, JSON.stringify(query)];
    list.clear();
    for (const part of [above, tally]) fill(part);
    fill(reading, browsed && removableChip(labelOf(browsed), () => browse("")));
    return list.load({ course: browsed, q: query.q, with: query.ingredient.join(", "), sort: query.sort }, count, async (cursor, limit, signal) => {
      const page = await search({ ...query, cursor, limit, fetch_more: (fetchMore && !cursor) || undefined }, signal);
      return { items: page.results, cursor: page.next_cursor, remarks() {
        tally.textContent = counted(list.cards.children.length, "recipe");
        fill(above, ...unrecognisedNotices(page.unrecognised, correct));
        return [
          !list.cards.children.length && emptyState("search", "Nothing found", `Check the spelling${hasFilters() ? ", loosen a filter" : ""} or use fewer words.`),
          page.partial && notice(h("p", {}, "We could not ask everywhere just now, so there may be more."), button("small", submit, "Search again")),
          page.can_fetch_more && !page.partial && moreButton("Look further", () => submit(0, true)),
        ];
      } };
    });
  }

  /** @param {string} course */
  function browse(course) {
    browsed = course;
    submit();
    bringIntoView(results);
  }

  function submitAndReveal() {
    browsed = "";
    submit();
    bringIntoView(results);
  }

  /** @param {string} entry @param {string} meant */
  function correct(entry, meant) {
    ingredients.value = splitList(ingredients.value).map((food) => (food === entry ? meant : food)).join(", ");
    renameEntry(entry, meant);
    renameFiltered(entry, meant);
    submit();
  }

  filters.watch(() => {
    if (!asked) return;
    if (!element.hidden && document.hasFocus()) return submit();
    // A card may break the new filter. The search waits for the person, since it may visit publishers.
    list.clear();
    [welcome.hidden, results.hidden, asked] = [false, true, "outdated"];
  });
  return {
    element,
    show(query) {
      filterSlot.append(filterEditor);
      if (query.size) [name.value, ingredients.value, sort.value] = [query.get("q") ?? "", query.get("with") ?? "", query.get("sort") ?? ""];
      if (query.size) browsed = query.get("course") ?? "";
      sort.value ||= "fit";
      if ((query.size || asked) && asked !== JSON.stringify(typed())) return submit(Number(query.get("shown")));
      list.writeAddress();
    },
  };
}
