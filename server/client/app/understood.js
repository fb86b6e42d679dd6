// How the server read a search, and where a result falls short of it.
/** @import {Match, Phrase, Understood} from "./types.js" */
import { h, removableChip } from "./dom.js";
import { listed } from "./format.js";
import { filterInWords } from "./lists.js";

/** For each part of a search that a near result does not meet. @type {Record<string, string>} */
const shortcomings = {
  words: "has another name",
  ingredient: "lacks a food that you asked for",
  max_minutes: "may take longer",
  max_calories: "may have more calories",
  min_protein: "may have less protein",
  max_carbs: "may have more carbs",
  equipment: "uses other equipment",
  courses: "is another course",
  cuisines: "is of another cuisine",
};

/** @param {Match} match */
export const nearNote = ({ near = [] }) =>
  near.length > 0 && h("p", "near", h("b", {}, "Close match: "), `it ${listed(near.map((part) => shortcomings[part] ?? "differs"))}.`);

/** @param {Phrase} phrase */
function inWords({ text, filter, values, note }) {
  const mostSpelledOut = 3;
  return note || values.length > mostSpelledOut ? text : values.map((value) => filterInWords(filter, value)).join(" · ");
}

/** A chip for each phrase that became a filter. @param {Understood | undefined} understood @param {(q: string) => void} searchFor */
export function readingChips(understood, searchFor) {
  const { words = "", phrases = [] } = understood ?? {};
  return [
    words && phrases.length > 0 && h("li", "chip plain words", `“${words}”`),
    ...phrases.map((phrase) => removableChip(inWords(phrase), () => searchFor(phrase.q_without))),
    ...phrases.map(({ note }) => note && h("li", "hint note", note)),
  ];
}
