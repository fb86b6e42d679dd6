/** @import {Duration, Ingredient, Recipe} from "./types.js" */

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} words @param {"conjunction" | "disjunction"} [type] */
export const listed = (words, type) => new Intl.ListFormat("en-GB", { type }).format(words);

/** Splits a list as people type it. The comma of "1,5 kg" stays. @param {string} text */
export const splitList = (text) => text.split(/(?<!\d),|,(?!\d)|[;，、\n]/).map((entry) => entry.trim()).filter(Boolean);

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

const fractions = Object.entries({ "⅛": 1 / 8, "¼": 1 / 4, "⅓": 1 / 3, "⅜": 3 / 8, "½": 1 / 2, "⅝": 5 / 8, "⅔": 2 / 3, "¾": 3 / 4, "⅞": 7 / 8 });
const metricUnit = /^(mg|g|kg|ml|cl|dl|l|cm|mm)$/;
const abbreviatedUnit = /^(tsp|tbsp|oz|fl oz|lb)$/;

/** @param {number} quantity @param {string} unit */
function amount(quantity, unit) {
  const whole = Math.floor(quantity);
  const fraction = !metricUnit.test(unit) && fractions.find(([, value]) => Math.abs(quantity - whole - value) < 0.01);
  return fraction ? `${whole || ""}${fraction[0]}` : String(quantity);
}

/** @param {string} unit */
function pluralUnit(unit) {
  if (!unit || metricUnit.test(unit) || abbreviatedUnit.test(unit)) return unit;
  return unit.replace(/f$/, "ve").replace(/(ch|sh|s|x)$/, "$1e") + "s";
}

/**
 * Scaling never changes the publisher's line, so a scaled one is put together from its parts.
 * @param {Ingredient} line
 */
export function scaledLine({ text, quantity, quantity_max, unit = "", name, note, optional }) {
  if (!quantity || !name) return text;
  const range = [quantity, quantity_max].flatMap((value) => (value ? amount(value, unit) : [])).join("–");
  const measure = (quantity_max ?? quantity) > 1 ? pluralUnit(unit) : unit;
  const remark = [note, optional && !/optional/i.test(note ?? "") && "optional"].filter(Boolean).join(", ");
  return [range, measure, name, remark && `(${remark})`].filter(Boolean).join(" ");
}
