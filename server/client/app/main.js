import { endSession, session, sessionEvents } from "./api.js";
import { withdrawCards } from "./card.js";
import { byId, fill, h, iconButton } from "./dom.js";
import { ideasScreen } from "./ideas.js";
import { showRecipe } from "./recipe.js";
import { savedScreen } from "./saved.js";
import { searchScreen } from "./search.js";
import { signInScreen } from "./signin.js";
import { timerTray } from "./timers.js";
import { forgetWithdrawals, onWithdrawal, pollWithdrawals } from "./withdrawals.js";

// The lists stay in the page while hidden, so that going back asks for nothing again.
const ideas = ideasScreen();
const lists = new Map([["", ideas], ["search", searchScreen()], ["saved", savedScreen()]]);
const recipeScreen = h("div");
const signIn = signInScreen(() => {
  forgetWithdrawals();
  pollWithdrawals();
  route();
});
const screens = [signIn.element, recipeScreen, ...[...lists.values()].map((list) => list.element)];

/** Where each list was left. @type {Map<HTMLElement, {top: number, focused: Element | null}>} */
const places = new Map();

/** Tells the tab's title and screen readers which screen is on show. @param {HTMLElement} screen */
function announce(screen) {
  const title = screen.querySelector("h1");
  if (screen.hidden || !title) return;
  document.title = `${title.textContent} · Larder`;
  title.focus({ preventScroll: true });
}

/** @param {HTMLElement} next */
function reveal(next) {
  for (const screen of screens) if (!screen.hidden && screen !== recipeScreen) places.set(screen, { top: scrollY, focused: document.activeElement });
  for (const screen of screens) screen.hidden = screen !== next;
  document.body.classList.toggle("signed-in", next !== signIn.element);
  const { top = 0, focused } = places.get(next) ?? {};
  scrollTo({ top, behavior: "instant" });
  announce(next);
  if (focused instanceof HTMLAnchorElement && next.contains(focused)) focused.focus({ preventScroll: true });
}

function route() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key !== null) {
    history.replaceState(null, "", location.pathname);
    endSession();
    reveal(signIn.element);
    signIn.signIn(key);
    return;
  }
  if (!session.get().credential) return reveal(signIn.element);

  const [, name = "", id = "", query] = /^#\/(\w*)\/?([^?]*)(.*)/.exec(location.hash) ?? [];
  if (name === "recipes" || name === "imports") {
    showRecipe(recipeScreen, name, id, () => announce(recipeScreen));
    reveal(recipeScreen);
    return;
  }
  const list = lists.get(name) ?? ideas;
  for (const tab of document.querySelectorAll(".tabs a")) {
    tab.ariaCurrent = lists.get(tab.getAttribute("href")?.slice(2) ?? "") === list ? "page" : null;
  }
  list.show(new URLSearchParams(query));
  reveal(list.element);
}

sessionEvents.addEventListener("expired", () => {
  endSession();
  signIn.expired();
  route();
});
onWithdrawal((id) => {
  withdrawCards(id);
  if (location.hash === `#/recipes/${id}`) route();
});
addEventListener("hashchange", route);
history.scrollRestoration = "manual";

byId("tools").append(iconButton("leave", "Sign out", () => {
  endSession();
  location.replace(location.pathname);
}));
fill(byId("screens"), ...screens);
document.body.append(timerTray);
route();
pollWithdrawals();
if ("demo" in document.body.dataset) import("./demo.js");
