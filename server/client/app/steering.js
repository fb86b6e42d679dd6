// How the cook steers the ideas, beyond the pantry and the filters. Search knows nothing of it.
/** @import {Food, Recipe} from "./types.js" */
import { titleOf } from "./card.js";
import { button, fill, h, icon, removableChip } from "./dom.js";
import { filters } from "./filters.js";
import { counted } from "./format.js";
import { personal } from "./session.js";
import { onWithdrawal } from "./withdrawals.js";

/** @typedef {{tonight?: boolean, like?: {id: string, title: string}, buying?: Food}} Steering */

// The API's limit.
const maxSkipped = 500;

const steering = personal("sessionStorage", "steering", /** @type {Steering} */ ({}));
/** The recipes that got "Not this", oldest first. */
const declined = personal("localStorage", "declined", /** @type {string[]} */ ([]));

export const onSteering = steering.watch;

/** The date on the cook's own clock, so that the ideas change at their midnight. */
export const today = () => new Date().toDateString();

export function steeringFields() {
  const { tonight, like, buying } = steering.get();
  return {
    seed: today(),
    ...(like && { like: [like.id] }),
    ...(tonight && { max_to_buy: 0 }),
    ...(buying && { max_to_buy: 1, require: [...filters.get().require ?? [], buying.name] }),
  };
}

/** "More like this" asks for others. */
export const skippedRecipes = () => declined.get().concat(steering.get().like?.id ?? []).slice(-maxSkipped);

/** @param {Recipe} recipe */
export const showMoreLike = (recipe) => steering.set({ ...steering.get(), like: { id: recipe.id, title: titleOf(recipe) } });

/** Shows the dinners that lack only this. @param {Food} food */
export const showIfBuying = (food) => steering.set({ buying: food });

export const isBuying = () => Boolean(steering.get().buying);

export const isTonight = () => Boolean(steering.get().tonight);

/** @param {string} id */
export const isDeclined = (id) => declined.get().includes(id);

/** @param {string} id @param {boolean} unwanted */
export const setDeclined = (id, unwanted) =>
  declined.set(declined.get().filter((other) => other !== id).concat(unwanted ? id : []).slice(-maxSkipped));

/** Offers the declined recipes again. @param {() => void} restored */
export function declinedNote(restored) {
  const note = h("p", "hint declined");
  function render() {
    const { length } = declined.get();
    fill(note, length && `${counted(length, "recipe")} left out by “Not this”.`, length && button("small", () => {
      declined.set([]);
      restored();
    }, "Bring back"));
  }
  declined.watch(render);
  render();
  return note;
}

export function steeringBar() {
  const tonight = h("input", { type: "checkbox", name: "tonight" });
  tonight.onchange = () => steering.set({ like: steering.get().like, tonight: tonight.checked });
  const choice = h("li", {}, h("label", "choice", tonight, icon("moon"), "Ready tonight"));
  const bar = h("ul", { className: "chips", ariaLabel: "Which ideas" }, choice);

  function render() {
    const { like, buying } = steering.get();
    tonight.checked = isTonight();
    while (choice.nextSibling) choice.nextSibling.remove();
    if (like) bar.append(removableChip(`Like ${like.title}`, () => steering.set({ ...steering.get(), like: undefined })));
    if (buying) bar.append(removableChip(`If you buy ${buying.name}`, () => steering.set({ ...steering.get(), buying: undefined })));
  }

  steering.watch(render);
  render();
  return bar;
}

onWithdrawal((id, stepsOnly) => !stepsOnly && id === steering.get().like?.id && steering.set({ ...steering.get(), like: undefined }));
