/** @import {Reading} from "./types.js" */
import { readPantry } from "./api.js";
import { autocomplete } from "./autocomplete.js";
import { button, fill, form, h, icon, iconButton, newestOnly, vanishing } from "./dom.js";
import { filters, language } from "./filters.js";
import { listed, splitList } from "./format.js";
import { lists } from "./lists.js";
import { personal } from "./session.js";

/** @typedef {{name: string, useFirst: boolean}} Entry */

// The API's limits.
const maxEntries = 500;
const maxEntryLength = 200;
const fewEntries = 4;

const entries = personal("localStorage", "pantry", /** @type {Entry[]} */ ([]));

export const onPantryChange = entries.watch;
export const pantryNames = () => entries.get().map((entry) => entry.name);
export const useFirstNames = () => entries.get().filter((entry) => entry.useFirst).map((entry) => entry.name);

/** @param {string} name */
const has = (name) => pantryNames().some((known) => known.toLowerCase() === name.toLowerCase());

/** How an entry was read, unless that is just what it says. @param {Reading} reading */
function readAs({ entry, foods, did_you_mean: [meant] }) {
  if (!foods.length) return meant ? `not known: ${meant}?` : "not known";
  const names = foods.map((food) => food.name).join(", ");
  const pluralEnding = 2;
  const same = entry.toLowerCase().startsWith(names.toLowerCase()) && entry.length <= names.length + pluralEnding;
  return same ? "" : `read as ${names}`;
}

export function pantryEditor() {
  const input = h("input", { id: "food", placeholder: "Add a food", ariaLabel: "Add a food", autocapitalize: "none", enterKeyHint: "done" });
  const chips = h("ul", { className: "chips", ariaLabel: "Your pantry" });
  const offers = h("div", { className: "chips", role: "group", ariaLabel: "Common foods" });
  const hint = h("p", "hint");
  const problem = h("p", { className: "hint wrong", role: "alert" });
  const announcement = h("p", { className: "unseen", role: "status" });
  const nextSignal = newestOnly();
  /** The chips on show. A removed one keeps its place, as its own undo, so that no other slides under the finger. */
  let shown = entries.get();
  /** @type {Map<string, Reading>} */
  let readings = new Map();
  let lastRead = "";

  /** @param {Entry[]} next @param {string} news */
  function update(next, news) {
    entries.set(next);
    announcement.textContent = news;
  }

  /** Returns whether the foods were taken. @param {string[]} names */
  function add(names) {
    const fresh = [...new Map(names.filter((name) => !has(name)).map((name) => [name.toLowerCase(), name])).values()];
    fill(problem,
      fresh.some((name) => name.length > maxEntryLength) && `A food can have ${maxEntryLength} characters at most. Put commas between foods. `,
      entries.get().length + fresh.length > maxEntries && `A pantry holds ${maxEntries} foods at most. Remove some first.`);
    if (problem.textContent) return false;
    shown = [];
    if (fresh.length) update([...entries.get(), ...fresh.map((name) => ({ name, useFirst: false }))], `Added ${listed(fresh)}.`);
    else render();
    return true;
  }

  function addTyped() {
    if (add(splitList(input.value))) input.value = "";
  }

  /** Gives the focus to the button now in the place of one that has gone. @param {Element} group @param {number} position */
  function refocus(group, position) {
    ((group.children[position] ?? group.lastElementChild)?.querySelector("button") ?? input).focus({ preventScroll: true });
  }

  /** @param {Entry} entry @param {number} position */
  function chip(entry, position) {
    const { name, useFirst } = entry;
    const label = h("span", { dir: "auto" }, name, h("small"));
    /** @param {(others: Entry[]) => Entry[]} change @param {string} news */
    const edit = (change, news) => () => {
      update(change(entries.get().filter((other) => other.name !== name)), news);
      refocus(chips, position);
    };
    /** @param {Entry} changed @returns {(others: Entry[]) => Entry[]} */
    const inPlace = (changed) => (others) => others.toSpliced(shown.slice(0, position).filter((other) => has(other.name)).length, 0, changed);
    if (!has(name)) {
      const undo = button("star", edit(inPlace(entry), `${name} is back.`), icon("back"), label, h("b", {}, "Undo"));
      return h("li", "chip removed", Object.assign(undo, { ariaLabel: `Undo removing ${name}` }));
    }
    const star = button("star", edit(inPlace({ name, useFirst: !useFirst }), ""), icon("star"), label);
    Object.assign(star, { ariaPressed: String(useFirst), ariaLabel: `Use ${name} first` });
    return h("li", "chip", star, iconButton("close", `Remove ${name}`, edit((others) => others, `Removed ${name}.`)));
  }

  /** @param {string} name @param {number} position */
  const offer = (name, position) => h("span", {}, vanishing(button("offer", () => {
    add([name]);
    refocus(offers, position);
  }, icon("plus"), name)));

  /** Changes the chips in place, because a tap is lost when its button is replaced under the finger. */
  function showReadings() {
    chips.querySelectorAll("small").forEach((note, position) => {
      const reading = readings.get(shown[position]?.name ?? "");
      const text = reading ? readAs(reading) : "";
      Object.assign(note, { textContent: text, hidden: !text, className: reading?.foods.length ? "" : "wrong" });
      const star = note.closest("[aria-pressed]");
      if (star) star.ariaDescription = text || null;
    });
  }

  function showOffers() {
    /** "Eggs" are had where "egg" is offered. @param {string} name */
    const had = (name) => pantryNames().some((entry) => entry.toLowerCase().startsWith(name.toLowerCase()));
    const offered = shown.length < fewEntries ? lists.get().foods.filter(({ name }) => !had(name)) : [];
    // As with the chips, a button must not be replaced under the finger for nothing.
    if (offers.textContent !== offered.map(({ name }) => name).join("")) fill(offers, ...offered.map(({ name }, position) => offer(name, position)));
  }

  function render() {
    const held = new Map(entries.get().map((entry) => [entry.name, entry]));
    shown = [...new Map([...shown.map((entry) => /** @type {const} */ ([entry.name, entry])), ...held]).values()];
    const focused = [...chips.querySelectorAll("button")].findIndex((element) => element === document.activeElement);
    fill(chips, ...shown.map(chip));
    showReadings();
    chips.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
    showOffers();
    hint.textContent = held.size ? "Star what needs using first." : "Salt, pepper, oil and water are taken for granted.";
    read();
  }

  async function read() {
    const names = shown.map((entry) => entry.name).slice(-maxEntries);
    const asked = JSON.stringify([names, language()]);
    if (asked === lastRead || !names.length) return;
    [lastRead, chips.ariaBusy] = [asked, "true"];
    // The entries count all the same, so a failure needs no message.
    const answer = await readPantry(names, language(), nextSignal()).catch(() => null);
    if (asked === lastRead) chips.ariaBusy = null;
    if (!answer) return;
    readings = new Map(answer.entries.map((reading) => [reading.entry, reading]));
    showReadings();
  }

  lists.watch(showOffers);
  entries.watch(render);
  filters.watch(read);
  render();
  return {
    element: h("div", "stack",
      h("div", {}, form("row", addTyped, input, h("button", {}, "Add")), autocomplete(input, addTyped)), problem, chips, offers, hint, announcement),
    addTyped,
  };
}

/** Mends a misspelt entry, if it is one of the pantry's. @param {string} name @param {string} meant */
export function renameEntry(name, meant) {
  const duplicate = has(meant);
  entries.set(entries.get().flatMap((entry) => (entry.name !== name ? entry : duplicate ? [] : { ...entry, name: meant })));
}
