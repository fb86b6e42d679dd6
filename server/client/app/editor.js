// Edits a saved recipe in its schema.org form. Only a field that was changed is replaced, so an edit loses nothing else.
/** @import {SchemaRecipe, SchemaStep} from "./types.js" */
import { ApiError, edit, exported } from "./api.js";
import { renameListed } from "./basket.js";
import { button, field, fill, form, h, heading } from "./dom.js";
import { failure, requestArea } from "./notice.js";
import { setProgress } from "./progress.js";
import { savedChanged } from "./removals.js";

/** @param {string} text */
const linesOf = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);

/** A section's name is a line that ends in a colon, as the server takes it back. @param {SchemaStep} step @returns {string[]} */
const stepLines = (step) => (step.itemListElement ? [`${step.name}:`, ...step.itemListElement.flatMap(stepLines)] : [step.text ?? ""]);

/** @param {string} [duration] Such as PT1H30M. */
function minutesOf(duration = "") {
  const [, hours = 0, minutes = 0] = /T(?:(\d+)H)?(?:(\d+)M)?/.exec(duration) ?? [];
  return String(Number(hours) * 60 + Number(minutes) || "");
}

/** @param {string} id @param {SchemaRecipe} recipe @param {() => void} done */
function editForm(id, recipe, done) {
  const { name = "", recipeYield = "", totalTime, recipeIngredient = [], recipeInstructions = [] } = recipe;
  const title = h("input", { name: "title", dir: "auto", required: true, defaultValue: name });
  const makes = h("input", { name: "yield", dir: "auto", placeholder: "4 servings", defaultValue: String([recipeYield].flat().at(-1)) });
  const minutes = h("input", { name: "minutes", type: "number", min: "1", defaultValue: minutesOf(totalTime) });
  const lines = h("textarea", { name: "ingredients", dir: "auto", rows: 10, required: true,
    defaultValue: recipeIngredient.map((line) => (typeof line === "string" ? line : line.name)).join("\n") });
  const steps = h("textarea", { name: "steps", dir: "auto", rows: 12, defaultValue: recipeInstructions.flatMap(stepLines).join("\n\n") });
  const status = requestArea((error, retry) =>
    failure(error instanceof ApiError && error.status === 422 ? new ApiError(error.status, { detail: error.message }) : error, retry));

  /** @param {HTMLInputElement | HTMLTextAreaElement} input */
  const changed = (input) => input.value !== input.defaultValue;

  const submit = () => status.run("Saving…", async (signal) => {
    await edit(id, {
      ...recipe,
      ...(changed(title) && { name: title.value }),
      ...(changed(makes) && { recipeYield: makes.value }),
      ...(changed(minutes) && { totalTime: minutes.value && `PT${minutes.value}M` }),
      ...(changed(lines) && { recipeIngredient: linesOf(lines.value) }),
      ...(changed(steps) && { recipeInstructions: linesOf(steps.value) }),
    }, signal);
    setProgress(id, { size: undefined, step: 0 });
    renameListed(id, title.value);
    savedChanged();
    done();
  });

  return form("panel stack editor", submit, heading("Edit recipe"), field("Title", title),
    h("div", "pairs", field("Yield", makes), field("Minutes in all", minutes)),
    field("Ingredients, one to a line", lines), field("Steps, one to a line", steps),
    h("p", "hint", "A line that ends in a colon is a heading."),
    h("div", "actions", h("button", "primary", "Save changes"), button("", done, "Cancel")), status.element);
}

const loading = requestArea();

/** @param {HTMLElement} screen @param {string} id @param {() => void} shown */
export function showEditor(screen, id, shown) {
  const done = () => (history.length > 1 ? history.back() : location.replace(`#/imports/${id}`));
  const address = location.hash;
  fill(screen, loading.element);
  loading.run("Loading the recipe…", async (signal) => {
    const { "@graph": [recipe] } = await exported(id, signal);
    if (!recipe) throw new ApiError(404, { detail: "There is no such recipe." });
    if (location.hash !== address) return;
    fill(screen, editForm(id, recipe, done));
    shown();
  });
}
