/** @import {Recipe, Screen} from "./types.js" */
import { exported, saved } from "./api.js";
import { blurb, card, leaveGap, titleOf } from "./card.js";
import { button, form, h, icon, iconButton } from "./dom.js";
import { language } from "./filters.js";
import { emptyState, requestArea } from "./notice.js";
import { pagedList } from "./paged.js";
import { removeSoon, savedChanged, sendRemovals } from "./removals.js";
import { gaps, saver } from "./saver.js";

const pageSize = 20;
const pauseMs = 250;

/** @param {Recipe} recipe */
function savedCard(recipe) {
  const remove = iconButton("close", `Remove ${titleOf(recipe)}`, () => {
    const undo = removeSoon(recipe.id, () => undoButton.remove());
    const undoButton = leaveGap(element, `Removed “${titleOf(recipe)}”.`, undo);
  });
  const element = card(recipe, "imports", [blurb(recipe), gaps(recipe) && h("p", "hint", gaps(recipe))], remove);
  return element;
}

/** Hands the browser all saved recipes as one file. @param {AbortSignal} signal */
async function download(signal) {
  await sendRemovals();
  const file = new Blob([JSON.stringify(await exported(undefined, signal), null, 2)], { type: "application/ld+json" });
  const href = URL.createObjectURL(file);
  h("a", { href, download: "larder-recipes.json" }).click();
  // Some browsers read the file only once the person has agreed to save it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Saving, and the saved list. @returns {Screen} */
export function savedScreen() {
  const words = h("input", { type: "search", placeholder: "Title, ingredient or publisher", ariaLabel: "Search saved recipes", maxLength: 200 });
  const list = pagedList("saved", pageSize, savedCard);
  const exporting = requestArea();
  const exportButton = button("small", () => exporting.run("Gathering your recipes…", download), icon("download"), "Export all");
  const saving = saver(() => {
    words.value = "";
    savedChanged();
    load();
  });
  let pause = 0;

  /** @param {number} [count] */
  function load(count = 0) {
    const q = words.value.trim();
    clearTimeout(pause);
    return list.load({ q }, count, async (cursor, limit, signal) => {
      if (!cursor) await sendRemovals();
      const page = await saved({ q, cursor, limit, language: language() }, signal);
      if (!cursor && !q) exportButton.hidden = !page.recipes.length;
      return { items: page.recipes, cursor: page.next_cursor, remarks: () => [!list.cards.children.length && (q
        ? emptyState("search", "No saved recipe matches", "Try fewer words.")
        : emptyState("bookmark", "Nothing saved yet", "Paste the address or the text of a recipe that you like, and it will wait for you here."))] };
    });
  }

  words.oninput = () => {
    clearTimeout(pause);
    pause = setTimeout(load, pauseMs);
  };
  return {
    element: h("div", "split", saving.element,
      h("section", "results", h("header", {}, h("h2", {}, "Saved recipes"), exportButton, form("find", load, words)), exporting.element, list.cards, list.status)),
    show(query) {
      const url = query.get("url");
      if (url) saving.offer(url);
      words.value = query.get("q") ?? words.value;
      return load(Number(query.get("shown")) || list.cards.children.length);
    },
  };
}
