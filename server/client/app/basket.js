// The shopping list as the device holds it: its recipes, the server's last answer, and the ticks.
/** @import {Kind, Purchase, Recipe, ShoppingList, Size, Source} from "./types.js" */
import { titleOf } from "./card.js";
import { personal } from "./session.js";
import { onWithdrawal } from "./withdrawals.js";

/** @typedef {{id: string, kind: Kind, title?: string, source: Source, size: Size, pieces?: boolean}} Listed The title goes when the recipe does. */

// The API's limit.
export const maxRecipes = 30;
/** The reasons for which a recipe is only held back. */
const passing = ["robots_unreachable", "unavailable", "deadline"];

export const listed = personal("localStorage", "shopping", /** @type {Listed[]} */ ([]));
export const purchases = personal("localStorage", "purchases", /** @type {ShoppingList} */ ({ items: [], skipped: [] }));
/** For each ticked item, how much of which recipes it was bought for. */
export const ticks = personal("localStorage", "ticks", /** @type {Record<string, Record<string, number>>} */ ({}));

/** @param {string} id */
export const listedSize = (id) => listed.get().find((entry) => entry.id === id)?.size;

/** @param {string} id */
const amountOf = (id) => listedSize(id)?.servings ?? listedSize(id)?.scale ?? 1;

/** A tick outlasts a change of units or language, and goes when more is needed than was bought. @param {Purchase} item */
export function isTicked(item) {
  const boughtFor = ticks.get()[item.id];
  return boughtFor !== undefined && item.recipes.every((id) => !listedSize(id) || (boughtFor[id] ?? 0) >= amountOf(id));
}

/** @param {Purchase} item @param {boolean} ticked */
export function setTicked(item, ticked) {
  const all = ticks.get();
  if (ticked) all[item.id] = Object.fromEntries(item.recipes.map((id) => [id, amountOf(id)]));
  else delete all[item.id];
  ticks.set(all);
}

/** Drops the items and ticks that only recipes which have gone asked for. */
function dropLeftovers() {
  /** @param {string} id */
  const stands = (id) => listed.get().some((entry) => entry.id === id && entry.title);
  purchases.set({ ...purchases.get(), items: purchases.get().items.filter((item) => item.recipes.some(stands)) });
  ticks.set(Object.fromEntries(Object.entries(ticks.get()).filter(([, boughtFor]) => Object.keys(boughtFor).some(stands))));
}

/** @param {string} id @param {(entry: Listed) => Listed[]} change */
function amend(id, change) {
  const next = listed.get().flatMap((entry) => (entry.id === id ? change(entry) : entry));
  if (JSON.stringify(next) === JSON.stringify(listed.get())) return;
  listed.set(next);
  dropLeftovers();
}

/** Keeps the list at the servings that the recipe's screen shows. @param {string} id @param {Size} size */
export const resizeListed = (id, size) => amend(id, (entry) => [{ ...entry, size: { ...entry.size, ...size } }]);

/** @param {string} id */
export const takeOffList = (id) => amend(id, () => []);

/** @param {string} id @param {string} title */
export const renameListed = (id, title) => amend(id, (entry) => [{ ...entry, title }]);

/** Leaves only the link. @param {string} id */
const withdraw = (id) => amend(id, (entry) => [{ ...entry, title: undefined }]);

/** Returns whether there was room. @param {Kind} kind @param {Recipe} recipe @param {Size} size */
export function addToList(kind, recipe, size) {
  const { id, source, servings, counts_pieces: pieces } = recipe;
  const others = listed.get().filter((entry) => entry.id !== id);
  if (others.length >= maxRecipes) return false;
  listed.set([...others, { id, kind, title: titleOf(recipe), source, pieces, size: servings ? { servings, ...size } : size }]);
  return true;
}

/** Keeps the server's answer, and lets go of the recipes that it no longer has. @param {ShoppingList} answer */
export function keepPurchases(answer) {
  purchases.set(answer);
  for (const { id, reason } of answer.skipped) {
    const deleted = reason === "not_found" && listed.get().some((entry) => entry.id === id && entry.kind === "imports");
    if (deleted) takeOffList(id);
    else if (!passing.includes(reason)) withdraw(id);
  }
}

onWithdrawal((id, stepsOnly) => stepsOnly || withdraw(id));
