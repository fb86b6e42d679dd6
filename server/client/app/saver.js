// The form that saves a recipe from its address, its text or a file.
/** @import {Child} from "./dom.js" */
/** @import {Link, Recipe} from "./types.js" */
import { ApiError, save } from "./api.js";
import { titleOf } from "./card.js";
import { button, field, form, h, heading } from "./dom.js";
import { language } from "./filters.js";
import { counted, listed } from "./format.js";
import { failure, notice, requestArea } from "./notice.js";
import { sendRemovals } from "./removals.js";
import { inPlainWords, onlyTheLink } from "./wording.js";

/** The refusals after which the person can still bring the words themselves. */
const pastable = ["challenged", "no_recipe", "incomplete", "unreadable", "unreachable", "too_large"];
const mostNamed = 3;

/** What a saved recipe lacks, as a sentence, or nothing. @param {Recipe} recipe */
export function gaps({ lacks, removed }) {
  if (removed) return onlyTheLink;
  return lacks?.length ? `It has no ${listed(lacks, "disjunction")}.` : "";
}

/** The links of a video that gave no recipe. @param {Link[]} links */
const refusedLinks = (links) => links.map((link) => link.reason && h("p", "hint", `${link.url}: ${inPlainWords(link)}`));

/** @param {Recipe[]} recipes */
const savedLines = (recipes) => (recipes.length > mostNamed
  ? [h("p", {}, `Saved ${counted(recipes.length, "recipe")}.`)]
  : recipes.map((recipe) => h("p", {}, `Saved “${titleOf(recipe)}”. ${gaps(recipe)}`)));

/** @param {File | undefined} file @returns {Promise<object>} */
async function readExport(file) {
  try {
    return JSON.parse(await file?.text() ?? "");
  } catch {
    throw new ApiError(0, { detail: "That is no recipe file. Choose a .json export from Larder, Mealie or Nextcloud Cookbook." }, true);
  }
}

/** @param {() => void} saved */
export function saver(saved) {
  const address = h("input", { id: "address", inputMode: "url", placeholder: "https://…", autocapitalize: "none", autocomplete: "off" });
  const text = h("textarea", { id: "text", rows: 9, dir: "auto", placeholder: "The title, the ingredients and the steps" });
  const link = h("input", { id: "link", inputMode: "url", placeholder: "https://…", autocapitalize: "none", autocomplete: "off" });
  const file = h("input", { id: "file", type: "file", accept: ".json,.jsonld,application/json" });
  const ways = {
    Address: { input: address, fields: h("div", {}, field("Address of a recipe or a video", address)), body: () => ({ url: address.value }) },
    Text: {
      input: text,
      fields: h("div", "stack", field("Paste the recipe", text), field("Where it is from, if you like", link)),
      body: () => ({ text: text.value, url: link.value.trim() || undefined, language: language() }),
    },
    File: {
      input: file,
      fields: h("div", {}, field("An export from Larder, Mealie or Nextcloud", file)),
      body: async () => ({ recipe: await readExport(file.files?.[0]) }),
    },
  };
  const names = /** @type {(keyof typeof ways)[]} */ (Object.keys(ways));
  const radios = names.map((name) => h("input", { type: "radio", name: "way", value: name, onchange: () => choose(name) }));
  const outcome = requestArea(refused);
  /** @type {(typeof ways)[keyof typeof ways]} */
  let way = ways.Address;

  /** @param {keyof typeof ways} name */
  function choose(name) {
    way = ways[name];
    for (const other of Object.values(ways)) [other.fields.hidden, other.input.required] = [other !== way, other === way];
    for (const radio of radios) radio.checked = radio.value === name;
    outcome.clear();
  }

  function pasteInstead() {
    link.value = address.value;
    choose("Text");
    text.focus();
  }

  /** @param {unknown} error @param {() => void} retry @returns {Child[]} */
  function refused(error, retry) {
    if (!(error instanceof ApiError)) throw error;
    if (error.reason === "edited") return [failure(error), button("small", () => submit(true), "Replace my changes")];
    // The server names what is wrong with a text or a file. Our own words for these reasons are about pages.
    if (way !== ways.Address) return [failure(pastable.includes(error.reason) ? new ApiError(error.status, { detail: error.message }) : error, retry)];
    return [failure(error, retry), ...refusedLinks(error.links), pastable.includes(error.reason) && button("small", pasteInstead, "Paste its text instead")];
  }

  /** @param {true} [overwrite] @returns {Promise<void>} */
  const submit = (overwrite) => outcome.run("Reading the recipe…", async (signal) => {
    await sendRemovals();
    const { recipes, links = [] } = await save({ ...await way.body(), overwrite }, signal);
    for (const input of [address, text, link, file]) input.value = "";
    saved();
    return notice(...savedLines(recipes), ...refusedLinks(links));
  });

  choose("Address");
  return {
    element: form("panel stack", submit, heading("Save a recipe"),
      h("div", { className: "chips", role: "radiogroup", ariaLabel: "Save from" }, ...radios.map((radio) => h("label", "choice", radio, radio.value))),
      ...Object.values(ways).map(({ fields }) => fields),
      h("button", "primary", "Save recipe"), outcome.element, h("p", "hint", "What you save is for you alone, and comes up among your ideas.")),
    /** @param {string} url */
    offer(url) {
      choose("Address");
      address.value = url;
    },
  };
}
