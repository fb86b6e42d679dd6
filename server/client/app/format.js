/** @import {Duration, Recipe, Temperature} from "./types.js" */

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} words @param {"conjunction" | "disjunction"} [type] */
export const listed = (words, type) => new Intl.ListFormat("en-GB", { type }).format(words);

/** Splits a list as people type it. The comma of "1,5 kg" stays. @param {string} text */
export const splitList = (text) => text.split(/(?<!\d),|,(?!\d)|[;，、\t\n]/).map((entry) => entry.trim()).filter(Boolean);

/** @param {number} seconds @returns {[number, number, number]} */
const hoursMinutesSeconds = (seconds) => [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];

/** "1 h 30 min". @param {number} seconds */
export const span = (seconds) =>
  hoursMinutesSeconds(seconds).flatMap((count, i) => (count ? `${count} ${["h", "min", "s"][i]}` : [])).join(" ");

/** "10–12 min". @param {Duration} duration */
export const spanRange = ({ seconds, max_seconds }) =>
  max_seconds ? `${span(seconds)} – ${span(max_seconds)}`.replace(/^(\d+) (\w+) – (\d+) \2$/, "$1–$3 $2") : span(seconds);

/** "9:05". @param {number} total Seconds. */
export function clock(total) {
  const parts = hoursMinutesSeconds(total).slice(total < 3600 ? 1 : 0);
  return parts.map((part, i) => String(part).padStart(i ? 2 : 1, "0")).join(":");
}

/** Empty when the page does not give the whole time. @param {Recipe} recipe */
export function totalTime({ total_minutes, prep_minutes, cook_minutes }) {
  return span(60 * (total_minutes ?? (prep_minutes && cook_minutes ? prep_minutes + cook_minutes : 0)));
}

/** "Middle Eastern" for the API's middle-eastern. @param {string} name */
export const labelOf = (name) => name.replace(/(^|-)./g, (start) => start.toUpperCase()).replace(/[-_]/g, " ");

/** The word before a recipe's `servings`. @param {boolean | undefined} countsPieces */
export const servesOrMakes = (countsPieces) => (countsPieces ? "Makes" : "Serves");

/** "180 °C / 350 °F fan". @param {Temperature} temperature */
export const degrees = ({ celsius, fahrenheit, fan }) => `${celsius} °C / ${fahrenheit} °F${fan ? " fan" : ""}`;
