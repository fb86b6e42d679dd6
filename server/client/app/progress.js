/** @import {Size} from "./types.js" */
import { personal } from "./session.js";

/** @typedef {{size?: Size, step?: number}} Progress */

const byRecipe = personal("sessionStorage", "progress", /** @type {Record<string, Progress>} */ ({}));

/** How much of a recipe the cook is making, and how far they are. @param {string} id */
export const progressOf = (id) => byRecipe.get()[id] ?? {};

/** @param {string} id @param {Progress} change */
export const setProgress = (id, change) => byRecipe.set({ ...byRecipe.get(), [id]: { ...progressOf(id), ...change } });
