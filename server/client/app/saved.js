/** @import {Link, Recipe, Screen} from "./types.js" */
import { ApiError, save, saved } from "./api.js";
import { blurb, card, titleOf } from "./card.js";
import { button, field, form, h, heading, iconButton } from "./dom.js";
import { listed } from "./format.js";
import { emptyState, failure, notice, requestArea } from "./notice.js";
import { pagedList } from "./paged.js";
import { removeSoon, sendRemovals } from "./removals.js";
import { inPlainWords, onlyTheLink } from "./wording.js";

const pageSize = 20;
const pauseMs = 250;

/** @param {Recipe} recipe */
function gaps({ lacks, removed }) {
  if (removed) return ` ${onlyTheLink}`;
  return lacks?.length ? ` The page gave no ${listed(lacks, "disjunction")}.` : "";
}

/** The links of a video that gave no recipe. @param {Link[]} links */
const refusedLinks = (links) => links.map((link) => link.reason && h("p", "hint", `${link.url}: ${inPlainWords(link)}`));

/** A removed card keeps its place, with the undo, so that no other slides under the finger. @param {Recipe} recipe */
function savedCard(recipe) {
  const remove = iconButton("close", `Remove ${titleOf(recipe)}`, () => {
    const undoButton = button("", () => {
      undo();
      gap.replaceWith(element);
      remove.focus();
    }, "Undo");
    const gap = h("li", "gap", h("p", { role: "status" }, `Removed “${titleOf(recipe)}”.`), undoButton);
    const undo = removeSoon(recipe.id, () => undoButton.remove());
    gap.style.minHeight = `${element.offsetHeight}px`;
    element.replaceWith(gap);
    undoButton.focus({ preventScroll: true });
  });
  const element = card(recipe, "imports", [blurb(recipe), gaps(recipe) && h("p", "hint", gaps(recipe))], remove);
  return element;
}

/** Saving by address, and the saved list. @returns {Screen} */
export function savedScreen() {
  const address = h("input", { id: "address", inputMode: "url", placeholder: "https://…", required: true, autocapitalize: "none", autocomplete: "off" });
  const words = h("input", { type: "search", placeholder: "Title, ingredient or publisher", ariaLabel: "Search saved recipes", maxLength: 200 });
  const outcome = requestArea((error, retry) => [failure(error, retry), ...refusedLinks(error instanceof ApiError ? error.links : [])]);
  const list = pagedList("saved", pageSize, savedCard);
  let pause = 0;

  const saveTyped = () => outcome.run("Reading the page…", async (signal) => {
    await sendRemovals();
    const { recipes, links = [] } = await save(address.value, signal);
    address.value = words.value = "";
    load();
    return notice(...recipes.map((recipe) => h("p", {}, `Saved “${titleOf(recipe)}”.${gaps(recipe)}`)), ...refusedLinks(links));
  });

  /** @param {number} [count] */
  function load(count = 0) {
    const q = words.value.trim();
    clearTimeout(pause);
    return list.load({ q }, count, async (cursor, limit, signal) => {
      if (!cursor) await sendRemovals();
      const page = await saved({ q, cursor, limit }, signal);
      return { items: page.recipes, cursor: page.next_cursor, remarks: () => [!list.cards.children.length && (q
        ? emptyState("search", "No saved recipe matches", "Try fewer words.")
        : emptyState("bookmark", "Nothing saved yet", "Paste the address of a recipe that you like, and it will wait for you here."))] };
    });
  }

  words.oninput = () => {
    clearTimeout(pause);
    pause = setTimeout(load, pauseMs);
  };
  return {
    element: h("div", "split",
      form("panel stack", saveTyped, heading("Save a recipe"), field("Address of a recipe or a video", address),
        h("button", "primary", "Save recipe"), outcome.element, h("p", "hint", "What you save is for you alone.")),
      h("section", "results", h("header", {}, h("h2", {}, "Saved recipes"), form("find", load, words)), list.cards, list.status)),
    show(query) {
      address.value = query.get("url") ?? address.value;
      words.value = query.get("q") ?? words.value;
      return load(Number(query.get("shown")) || list.cards.children.length);
    },
  };
}
