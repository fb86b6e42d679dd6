import { withdrawCards } from "./card.js";
import { byId, h } from "./dom.js";
import { showEditor } from "./editor.js";
import { ideasScreen } from "./ideas.js";
import { showRecipe } from "./recipe.js";
import { savedScreen } from "./saved.js";
import { searchScreen } from "./search.js";
import { personal } from "./session.js";
import { shoppingScreen } from "./shopping.js";
import { timerTray } from "./timers.js";
import { onWithdrawal, pollWithdrawals } from "./withdrawals.js";

// The lists stay in the page while hidden, so that going back finds them as they were.
const ideas = ideasScreen();
const lists = new Map([["", ideas], ["search", searchScreen()], ["saved", savedScreen()], ["shopping", shoppingScreen()]]);
const recipeScreen = h("div");
const screens = [recipeScreen, ...[...lists.values()].map((list) => list.element)];

/** How far down each list was left, by its name. */
const tops = personal("sessionStorage", "tops", /** @type {Record<string, number>} */ ({}));
/** What had the focus when each screen was left. @type {Map<HTMLElement, Element | null>} */
const focuses = new Map();

/** Tells the tab's title and screen readers which screen is on show. @param {HTMLElement} screen */
function announce(screen) {
  const title = screen.querySelector("h1");
  if (screen.hidden || !title) return;
  document.title = `${title.textContent} · Larder`;
  title.focus({ preventScroll: true });
}

function keepPlace() {
  for (const [name, { element }] of lists) {
    if (element.hidden) continue;
    tops.set({ ...tops.get(), [name]: scrollY });
    focuses.set(element, document.activeElement);
  }
}

export function hide() {
  keepPlace();
  for (const screen of screens) screen.hidden = true;
}

/** @param {HTMLElement} screen @param {number} top */
function reveal(screen, top) {
  screen.hidden = false;
  scrollTo({ top, behavior: "instant" });
  announce(screen);
  const focused = focuses.get(screen);
  if (focused instanceof HTMLAnchorElement && screen.contains(focused)) focused.focus({ preventScroll: true });
}

/** Shows the screen that the address names. */
export async function show() {
  const [, name = "", id = "", query] = /^#\/(\w*)\/?([^?]*)(.*)/.exec(location.hash) ?? [];
  hide();
  pollWithdrawals();
  if (name === "recipes" || name === "imports") {
    showRecipe(recipeScreen, name, id, () => announce(recipeScreen));
    return reveal(recipeScreen, 0);
  }
  if (name === "edit") {
    showEditor(recipeScreen, id, () => announce(recipeScreen));
    return reveal(recipeScreen, 0);
  }
  const list = lists.get(name) ?? ideas;
  for (const tab of document.querySelectorAll(".tabs a")) {
    tab.ariaCurrent = lists.get(tab.getAttribute("href")?.slice(2) ?? "") === list ? "page" : null;
  }
  const top = tops.get()[name] ?? 0;
  const loading = list.show(new URLSearchParams(query));
  reveal(list.element, top);
  // After a reload, the list is long enough only once it has loaded.
  const reached = scrollY;
  await loading;
  if (!list.element.hidden && scrollY === reached) scrollTo({ top, behavior: "instant" });
}

onWithdrawal((id, stepsOnly) => {
  if (!stepsOnly) withdrawCards(id);
  if (!recipeScreen.hidden && location.hash === `#/recipes/${id}`) show();
});
addEventListener("pagehide", keepPlace);
for (const screen of screens) screen.hidden = true;
byId("screens").append(...screens);
document.body.append(timerTray);
if ("demo" in document.body.dataset) import("./demo.js");
