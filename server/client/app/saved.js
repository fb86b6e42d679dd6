/** @import {Link, Recipe, Screen} from "./types.js" */
import { ApiError, save, saved, unsave } from "./api.js";
import { blurb, card, titleOf } from "./card.js";
import { button, field, fill, form, h, heading, iconButton, newestOnly } from "./dom.js";
import { listed } from "./format.js";
import { busy, emptyState, failure, notice, onlyTheLink, statusArea } from "./notice.js";

/** @param {Recipe} recipe */
function gaps({ lacks, removed }) {
  if (removed) return ` ${onlyTheLink}`;
  return lacks?.length ? ` The page gave no ${listed(lacks, "disjunction")}.` : "";
}

/** The links of a video that gave no recipe. @param {Link[]} links */
const refusedLinks = (links) => links.map((link) => link.reason && h("p", "hint", `${link.url}: ${link.detail}`));

/** Saving by address, and the saved list. @returns {Screen} */
export function savedScreen() {
  const address = h("input", { id: "address", inputMode: "url", placeholder: "https://…", required: true, autocapitalize: "none", autocomplete: "off" });
  const words = h("input", { type: "search", placeholder: "Search saved recipes", ariaLabel: "Search saved recipes", maxLength: 200 });
  const submit = h("button", "primary", "Save recipe");
  const outcome = statusArea();
  const cards = h("ul", "cards");
  const below = statusArea();
  const title = h("h2", { tabIndex: -1 }, "Saved recipes");
  const nextSignal = newestOnly();

  async function saveTyped() {
    submit.disabled = true;
    fill(outcome, busy("Reading the page…"));
    try {
      const { recipes, links = [] } = await save(address.value);
      address.value = words.value = "";
      fill(outcome, notice(
        ...recipes.map((recipe) => h("p", {}, `Saved “${titleOf(recipe)}”.${gaps(recipe)}`)),
        ...refusedLinks(links)));
      load();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(outcome, failure(error, saveTyped), ...refusedLinks(error.links),
        error.status === 422 && !error.retryAfter && h("p", "hint", "Check the address, or try another site's recipe for the dish."));
    } finally {
      submit.disabled = false;
    }
  }

  /** @param {Recipe} recipe */
  async function remove(recipe) {
    try {
      await unsave(recipe.id);
      fill(outcome, notice(h("p", {}, `Removed “${titleOf(recipe)}”.`), button("small", () => {
        address.value = recipe.source.url ?? "";
        saveTyped();
      }, "Save it again")));
      title.focus({ preventScroll: true });
      load();
    } catch (error) {
      fill(outcome, failure(error, () => remove(recipe)));
    }
  }

  /** @param {Recipe} recipe */
  const savedCard = (recipe) => card(recipe, "imports", [blurb(recipe), gaps(recipe) && h("p", "hint", gaps(recipe))],
    iconButton("close", `Remove ${titleOf(recipe)}`, () => remove(recipe)));

  /** @param {string} [cursor] */
  async function load(cursor) {
    const signal = nextSignal();
    const q = words.value.trim();
    fill(below, busy("Loading…"));
    try {
      const page = await saved(q, cursor, signal);
      fill(cards, ...(cursor ? cards.children : []), ...page.recipes.map(savedCard));
      fill(below,
        !cards.children.length && (q
          ? emptyState("search", "No saved recipe matches", "Try fewer words.")
          : emptyState("bookmark", "Nothing saved yet", "Paste the address of a recipe that you like, and it will wait for you here.")),
        page.next_cursor && button("more", () => load(page.next_cursor), "More recipes"));
    } catch (error) {
      if (!signal.aborted) fill(below, failure(error, () => load(cursor)));
    }
  }

  words.oninput = () => words.value || load();
  return {
    element: h("div", "split",
      form("panel stack", saveTyped, heading("Save a recipe"), field("Address of a recipe or a video", address), submit, outcome,
        h("p", "hint", "What you save is for you alone.")),
      h("section", "results", h("header", {}, title, form("find", load, words)), cards, below)),
    show(query) {
      address.value = query.get("url") ?? address.value;
      load();
    },
  };
}
