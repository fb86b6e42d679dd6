import { autocomplete } from "./autocomplete.js";
import { button, fill, form, h, icon, iconButton } from "./dom.js";
import { listed, splitList } from "./format.js";
import { remembered } from "./storage.js";

/** @typedef {{name: string, useFirst: boolean}} Entry */

// The API's limits.
const maxEntries = 500;
const maxEntryLength = 200;
const commonFoods = ["eggs", "onion", "garlic", "tomatoes", "rice", "pasta", "potatoes", "cheese"];
const fewEntries = 4;

const entries = remembered("localStorage", "pantry", /** @type {Entry[]} */ ([]));

export const pantryNames = () => entries.get().map((entry) => entry.name);
export const useFirstNames = () => entries.get().filter((entry) => entry.useFirst).map((entry) => entry.name);

/** @param {string} name */
const has = (name) => pantryNames().some((known) => known.toLowerCase() === name.toLowerCase());

/** @param {() => void} changed */
export function pantryEditor(changed) {
  const input = h("input", { id: "food", placeholder: "Add a food", ariaLabel: "Add a food", autocapitalize: "none", enterKeyHint: "done" });
  const chips = h("ul", { className: "chips", ariaLabel: "Your pantry" });
  const offers = h("div", { className: "chips", role: "group", ariaLabel: "Common foods" });
  const hint = h("p", "hint");
  const problem = h("p", { className: "hint wrong", role: "alert" });
  const announcement = h("p", { className: "unseen", role: "status" });

  /** @param {Entry[]} next @param {string} news */
  function update(next, news) {
    entries.set(next);
    announcement.textContent = news;
    render();
    changed();
  }

  /** Returns whether the foods were taken. @param {string[]} names */
  function add(names) {
    const fresh = [...new Map(names.filter((name) => !has(name)).map((name) => [name.toLowerCase(), name])).values()];
    fill(problem,
      fresh.some((name) => name.length > maxEntryLength) && `A food can have ${maxEntryLength} characters at most. Put commas between foods. `,
      entries.get().length + fresh.length > maxEntries && `A pantry holds ${maxEntries} foods at most. Remove some first.`);
    if (problem.textContent) return false;
    if (fresh.length) update([...entries.get(), ...fresh.map((name) => ({ name, useFirst: false }))], `Added ${listed(fresh)}.`);
    return true;
  }

  function addTyped() {
    if (add(splitList(input.value))) input.value = "";
  }

  /** Gives the focus to a neighbour of a button that has gone. @param {Element} group @param {number} position */
  function refocus(group, position) {
    ((group.children[position] ?? group.lastElementChild)?.querySelector("button") ?? input).focus();
  }

  /** @param {Entry} entry @param {number} position */
  function chip(entry, position) {
    const star = button("star", () => {
      update(entries.get().with(position, { ...entry, useFirst: !entry.useFirst }), "");
      refocus(chips, position);
    }, icon("star"), h("span", { dir: "auto" }, entry.name));
    Object.assign(star, { ariaPressed: String(entry.useFirst), ariaLabel: `Use ${entry.name} first` });
    return h("li", "chip", star, iconButton("close", `Remove ${entry.name}`, () => {
      update(entries.get().toSpliced(position, 1), `Removed ${entry.name}.`);
      refocus(chips, position);
    }));
  }

  /** @param {string} name @param {number} position */
  const offer = (name, position) => h("span", {}, button("offer", () => {
    add([name]);
    refocus(offers, position);
  }, icon("plus"), name));

  function render() {
    const count = entries.get().length;
    fill(chips, ...entries.get().map(chip));
    fill(offers, ...(count < fewEntries ? commonFoods.filter((name) => !has(name)).map(offer) : []));
    hint.textContent = count ? "Star what needs using first." : "Salt, pepper, oil and water are taken for granted.";
  }

  // An input drops the line breaks of a pasted list, and with them where each food ends.
  input.onpaste = (event) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (!pasted.trim().includes("\n")) return;
    event.preventDefault();
    input.setRangeText(splitList(pasted).join(", "), input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
  };

  render();
  return {
    element: h("div", "stack",
      form("row", addTyped, autocomplete(input, addTyped), h("button", {}, "Add")), problem, chips, offers, hint, announcement),
    addTyped,
    /** @param {string} name @param {string} meant */
    rename(name, meant) {
      const duplicate = has(meant);
      update(entries.get().flatMap((entry) => (entry.name !== name ? entry : duplicate ? [] : { ...entry, name: meant })), `Changed ${name} to ${meant}.`);
    },
  };
}
