/** @import {Match, Screen} from "./types.js" */
import { search } from "./api.js";
import { autocomplete } from "./autocomplete.js";
import { blurb, fit, matchCard } from "./card.js";
import { bringIntoView, button, field, fill, form, h, heading, menu, removableChip } from "./dom.js";
import { filterEditor } from "./filter-editor.js";
import { filterFields, filters, hasFilters, renameFiltered } from "./filters.js";
import { counted, splitList } from "./format.js";
import { lists, nameOf } from "./lists.js";
import { emptyState, moreButton, notice, statusArea, unrecognisedNotices } from "./notice.js";
import { pagedList } from "./paged.js";
import { pantryNames, renameEntry } from "./pantry.js";
import { onSavedChange } from "./removals.js";
import { nearNote, readingChips } from "./understood.js";

const pageSize = 12;

/** Search by words and ingredients, or browsing by the filters alone. @returns {Screen} */
export function searchScreen() {
  const name = h("input", { id: "dish", type: "search", placeholder: "quick pasta without tomato", maxLength: 200 });
  const ingredients = h("input", { id: "ingredients", placeholder: "leek, potatoes", autocapitalize: "none" });
  const sort = menu("sort", [["fit", "Best fit"], ["time", "Quickest"], ["rating", "Best rated"], ["newest", "Newest"]], () => submit());
  const filterSlot = h("div");
  const tally = h("p", { className: "hint", role: "status" });
  const reading = h("ul", { className: "chips", ariaLabel: "Searched for" });
  const above = statusArea();
  const list = pagedList("search", pageSize, (/** @type {Match} */ match) =>
    matchCard(match, [nearNote(match), ...(pantryNames().length || splitList(ingredients.value).length ? fit(match) : [blurb(match.recipe)])]));
  const courses = h("div", "chips");
  const welcome = emptyState("search", "Find a recipe", "Ask in your own words, such as “nut free cookies” or “air fryer salmon”, or browse a course.", courses);
  const results = h("section", { className: "results", hidden: true },
    h("header", {}, h("h2", {}, "Results"), tally, Object.assign(sort, { ariaLabel: "Sort by" })), reading, above, list.cards, list.status);
  const element = h("div", "split",
    form("panel stack", submitAndReveal, heading("Search"), field("What are you after?", name), h("div", {}, field("With these foods", ingredients), autocomplete(ingredients, () => {})),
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
    const course = browsed && removableChip(nameOf(browsed), () => browse(""));
    fill(reading, course);
    return list.load({ course: browsed, q: query.q, with: query.ingredient.join(", "), sort: query.sort }, count, async (cursor, limit, signal) => {
      const page = await search({ ...query, cursor, limit, fetch_more: (fetchMore && !cursor) || undefined }, signal);
      return { items: page.results, cursor: page.next_cursor, remarks() {
        tally.textContent = counted(list.cards.children.length, "recipe");
        if (!cursor) {
          fill(reading, course, ...readingChips(page.understood, searchFor));
          fill(above, page.none_has_all && notice(h("p", {}, "No recipe uses all of these foods. These use some of them.")), ...unrecognisedNotices(page.unrecognised, correct));
        }
        return [
          !list.cards.children.length && emptyState("search", "Nothing found", `Check the spelling${hasFilters() ? ", loosen a filter" : ""} or use fewer words.`),
          page.partial && notice(h("p", {}, "We could not ask everywhere just now, so there may be more."), button("small", submit, "Search again")),
          page.can_fetch_more && !page.partial && moreButton("Look further", () => submit(0, true)),
        ];
      } };
    });
  }

  /** @param {string} q */
  function searchFor(q) {
    name.value = q;
    submit();
  }

  const showCourses = () => fill(courses, ...lists.get().courses.map(({ id }) => button("small", () => browse(id), nameOf(id))));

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
    name.value = name.value.replace(entry, () => meant);
    renameEntry(entry, meant);
    renameFiltered(entry, meant);
    submit();
  }

  function outdate() {
    if (!asked) return;
    if (!element.hidden && document.hasFocus()) return submit();
    // A card may break the new filter. The search waits for the person, since it may visit publishers.
    list.clear();
    [welcome.hidden, results.hidden, asked] = [false, true, "outdated"];
  }

  filters.watch(outdate);
  onSavedChange(outdate);
  lists.watch(showCourses);
  showCourses();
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
