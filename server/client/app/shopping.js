/** @import {Kind, Purchase, Recipe, Screen, Size, Source} from "./types.js" */
import { forThisCook, unitSwitch } from "./amounts.js";
import { shoppingList } from "./api.js";
import { sourceLink, titleOf } from "./card.js";
import { fill, h, heading, iconButton, vanishing } from "./dom.js";
import { labelOf } from "./format.js";
import { emptyState, notice, requestArea } from "./notice.js";
import { personal } from "./session.js";
import { onWithdrawal } from "./withdrawals.js";

/** @typedef {{id: string, kind: Kind, title?: string, source: Source, size: Size}} Listed The title goes when the recipe does. */

// The API's limit.
const maxRecipes = 30;
/** The reasons for which a recipe is only held back. */
const passing = ["robots_unreachable", "unavailable", "deadline"];

const listed = personal("localStorage", "shopping", /** @type {Listed[]} */ ([]));
/** The lines that are ticked. A line whose amount changes is a new one, and so comes back unticked. */
const bought = personal("localStorage", "bought", /** @type {string[]} */ ([]));

/** @param {string} id @param {Partial<Listed>} change */
function amend(id, change) {
  listed.set(listed.get().map((entry) => (entry.id === id ? { ...entry, ...change } : entry)));
}

/** Keeps the list at the servings that the recipe's screen shows. @param {string} id @param {Size} size */
export const resizeListed = (id, size) => amend(id, { size });

/** @param {string} id */
export const listedSize = (id) => listed.get().find((entry) => entry.id === id)?.size;

/** Returns what to tell the cook. @param {Kind} kind @param {Recipe} recipe @param {Size} size */
export function addToList(kind, recipe, size) {
  const others = listed.get().filter(({ id }) => id !== recipe.id);
  const link = h("a", { href: "#/shopping" }, "shopping list");
  if (others.length >= maxRecipes) return notice(h("p", {}, "Your ", link, ` holds ${maxRecipes} recipes at most. Remove one first.`));
  if (!listed.get().length) bought.set([]);
  listed.set([...others, { id: recipe.id, kind, title: titleOf(recipe), source: recipe.source, size: recipe.servings ? { servings: recipe.servings, ...size } : size }]);
  return notice(h("p", {}, "It is on your ", link, "."));
}

/** @param {Listed} entry @param {boolean} skipped */
function recipeRow({ id, kind, title, source, size }, skipped) {
  const amount = size.servings ? `Serves ${size.servings}` : `${size.scale ?? 1} ×`;
  return h("li", {},
    h("div", {},
      title && h("a", { className: "title", href: `#/${kind}/${encodeURIComponent(id)}` }, h("b", { dir: "auto" }, title), !skipped && h("small", {}, amount)),
      skipped && h("small", "wrong", "Not available, so its foods are not listed"),
      sourceLink(source)),
    vanishing(iconButton("close", `Take ${title ?? "this recipe"} off the list`, () => listed.set(listed.get().filter((entry) => entry.id !== id)))));
}

/** @param {Purchase} purchase */
function purchaseRow({ display, optional }) {
  const box = h("input", { type: "checkbox", value: display, checked: bought.get().includes(display) });
  box.onchange = () => bought.set([...bought.get().filter((line) => line !== display), ...(box.checked ? [display] : [])]);
  return h("li", {}, h("label", {}, box, h("span", { dir: "auto" }, display, optional && h("small", {}, "Optional"))));
}

/** What to buy for the chosen recipes, by aisle. @returns {Screen} */
export function shoppingScreen() {
  const recipes = h("ul", "listed");
  const aisles = h("div", "aisles");
  const status = requestArea();
  const units = unitSwitch("shopping-units", load);
  const element = h("div", "split",
    h("section", "panel stack", heading("Shopping list"), recipes, units.element, h("p", "hint", "What is in your pantry is left out, and so are salt, pepper, oil and water.")),
    h("section", "results", aisles, status.element));

  function load() {
    const entries = listed.get();
    units.show();
    return status.run("Adding it all up…", async (signal) => {
      const { items, skipped } = entries.length
        ? await shoppingList({ recipes: entries.map(({ id, size }) => ({ id, ...size })), ...forThisCook() }, signal)
        : { items: [], skipped: [] };
      const gone = skipped.find(({ id, reason }) => !passing.includes(reason) && entries.some((entry) => entry.id === id && entry.title));
      if (gone) return amend(gone.id, { title: undefined });
      // A withdrawn recipe's own words must not outlast it.
      if (skipped.some(({ reason }) => !passing.includes(reason))) bought.set(bought.get().filter((line) => items.some((item) => item.display === line)));
      fill(recipes, ...entries.map((entry) => recipeRow(entry, skipped.some(({ id }) => id === entry.id))));
      fill(aisles, ...[...Map.groupBy(items, (item) => item.aisle)].map(([aisle, purchases]) =>
        h("section", {}, h("h2", {}, labelOf(aisle)), h("ul", {}, ...purchases.map(purchaseRow)))));
      if (!entries.length) return emptyState("basket", "Nothing on the list yet", "Open a recipe and press “Add to shopping list”.");
      return !items.length && !skipped.length && emptyState("check", "Nothing to buy", "You have it all.");
    });
  }

  listed.watch(() => element.hidden || load());
  bought.watch(() => aisles.querySelectorAll("input").forEach((box) => (box.checked = bought.get().includes(box.value))));
  onWithdrawal((id, stepsOnly) => !stepsOnly && listedSize(id) && amend(id, { title: undefined }));
  return {
    element,
    show() {
      // A title is shown only once the server has said that its recipe still stands.
      fill(recipes);
      return load();
    },
  };
}
