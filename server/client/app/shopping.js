/** @import {Listed} from "./basket.js" */
/** @import {Purchase, Screen} from "./types.js" */
import { forThisCook, unitSwitch } from "./amounts.js";
import { ApiError, shoppingList } from "./api.js";
import { isTicked, keepPurchases, listed, purchases, setTicked, takeOffList, ticks } from "./basket.js";
import { sourceLink } from "./card.js";
import { button, fill, h, heading, iconButton, vanishing } from "./dom.js";
import { filters } from "./filters.js";
import { labelOf, servesOrMakes } from "./format.js";
import { emptyState, failure, requestArea } from "./notice.js";
import { keepPageOffline } from "./offline.js";
import { onPantryChange } from "./pantry.js";
import { onSavedChange } from "./removals.js";

/** @param {Listed} entry @param {boolean} skipped */
function recipeRow({ id, kind, title, source, size, pieces }, skipped) {
  const amount = size.servings ? `${servesOrMakes(pieces)} ${size.servings}` : `${size.scale ?? 1} ×`;
  return h("li", {},
    h("div", {},
      title && h("a", { className: "title", href: `#/${kind}/${encodeURIComponent(id)}` }, h("b", { dir: "auto" }, title), !skipped && h("small", {}, amount)),
      (skipped || !title) && h("small", "wrong", "Not available, so its foods are not listed"),
      sourceLink(source)),
    vanishing(iconButton("close", `Take ${title ?? "this recipe"} off the list`, () => takeOffList(id))));
}

/** Without a connection, the last list is still of use. @param {unknown} error @param {() => void} retry */
function notUpdated(error, retry) {
  const unreached = error instanceof ApiError && (error.status === 0 || error.status >= 500);
  if (!unreached || !purchases.get().items.length) return failure(error, retry);
  return h("p", "toast hint", "Not updated: this is your last list.", button("small", retry, "Try again"));
}

/** What to buy for the chosen recipes, by aisle. It is kept current while hidden too, so that it is ready for a shop. @returns {Screen} */
export function shoppingScreen() {
  const recipes = h("ul", "listed");
  const aisles = h("div", "aisles");
  const status = requestArea(notUpdated);
  const units = unitSwitch("shopping-units", load);
  const element = h("div", "split",
    h("section", "panel stack", heading("Shopping list"), recipes, units.element, h("p", "hint", "What is in your pantry is left out, and so are salt, pepper, oil and water.")),
    h("section", "results", aisles, status.element));
  /** @type {WeakMap<HTMLInputElement, Purchase>} */
  const itemOf = new WeakMap();
  let [asked, shown] = ["", ""];

  const request = () => ({ recipes: listed.get().filter(({ title }) => title).map(({ id, size }) => ({ id, ...size })), ...forThisCook() });

  /** @param {Purchase} item */
  function purchaseRow(item) {
    const box = h("input", { type: "checkbox", checked: isTicked(item), onchange: () => setTicked(item, box.checked) });
    itemOf.set(box, item);
    return h("li", {}, h("label", {}, box, h("span", { dir: "auto" }, item.display, item.optional && h("small", {}, "Optional"))));
  }

  function render() {
    const [entries, { items, skipped }] = [listed.get(), purchases.get()];
    // A tap is lost when its row is replaced under the finger.
    if (shown === JSON.stringify([entries, items, skipped])) return;
    shown = JSON.stringify([entries, items, skipped]);
    fill(recipes, ...entries.map((entry) => recipeRow(entry, skipped.some(({ id }) => id === entry.id))));
    fill(aisles, ...[...Map.groupBy(items, (item) => item.aisle)].map(([aisle, group]) =>
      h("section", {}, h("h2", {}, labelOf(aisle)), h("ul", {}, ...group.map(purchaseRow)))));
  }

  function showTicks() {
    for (const box of aisles.querySelectorAll("input")) {
      const item = itemOf.get(box);
      if (item) box.checked = isTicked(item);
    }
  }

  function load() {
    asked = JSON.stringify(request());
    units.show();
    return status.run("Adding it all up…", async (signal) => {
      if (!listed.get().length) return emptyState("basket", "Nothing on the list yet", "Open a recipe and press “Add to shopping list”.");
      keepPageOffline();
      if (!request().recipes.length) return;
      const answer = await shoppingList(request(), signal);
      keepPurchases(answer);
      return !answer.items.length && !answer.skipped.length && emptyState("check", "Nothing to buy", "You have it all.");
    });
  }

  for (const value of [listed, purchases]) value.watch(render);
  for (const watch of [onPantryChange, filters.watch]) watch(() => asked === JSON.stringify(request()) || load());
  for (const watch of [listed.watch, onSavedChange]) watch(load);
  ticks.watch(showTicks);
  addEventListener("online", load);
  render();
  load();
  return { element, show: load };
}
