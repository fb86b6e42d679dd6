/** @import {Recipe} from "./types.js" */
import { sourceLink, titleOf } from "./card.js";
import { button, fill, h, icon, iconButton } from "./dom.js";
import { spanRange } from "./format.js";
import { startTimer, timerTray } from "./timers.js";

/** Keeps the screen on until the signal aborts. @param {HTMLElement} note @param {AbortSignal} signal */
function stayAwake(note, signal) {
  async function request() {
    if (document.hidden) return;
    try {
      const lock = await navigator.wakeLock.request("screen");
      if (signal.aborted) await lock.release();
      signal.addEventListener("abort", () => lock.release());
      note.textContent = "The screen stays on while you cook.";
    } catch {
      // Browsers refuse on plain HTTP and on a low battery.
      note.textContent = "This browser will not keep the screen on. Lengthen its timeout while you cook.";
    }
  }
  // The lock is lost whenever the tab is hidden.
  document.addEventListener("visibilitychange", request, { signal });
  request();
}

/** Opens cooking mode. @param {Recipe} recipe @param {string[]} lines The ingredients, for the chosen servings. */
export function startCooking(recipe, lines) {
  const steps = recipe.steps ?? [];
  const open = new AbortController();
  const stage = h("div", { className: "stage", ariaLive: "polite", tabIndex: 0 });
  const progress = h("progress", { max: steps.length, ariaLabel: "Steps" });
  const awake = h("p", "hint");
  const previous = button("", () => go(position - 1), "Back");
  const next = button("primary", () => (position + 1 < steps.length ? go(position + 1) : dialog.close()));
  const dialog = h("dialog", { className: "cooking", ariaLabel: `Cooking ${titleOf(recipe)}` },
    h("header", {}, h("div", {}, h("h2", { dir: "auto" }, titleOf(recipe)), sourceLink(recipe.source)),
      iconButton("close", "Leave cooking mode", () => dialog.close())),
    progress, stage, timerTray, h("footer", {}, previous, next, awake));
  let position = 0;

  /** @param {number} to */
  function go(to) {
    const step = steps[to];
    if (!step) return;
    const used = step.ingredients ?? [];
    if (stage.querySelector(":focus")) next.focus();
    position = to;
    progress.value = to + 1;
    previous.ariaDisabled = String(to === 0);
    next.textContent = to + 1 < steps.length ? "Next step" : "Finish";
    fill(stage,
      h("p", "eyebrow", `Step ${to + 1} of ${steps.length}`, step.section && ` · ${step.section}`),
      h("p", { className: "instruction", dir: "auto", lang: recipe.language ?? "" }, step.text),
      h("div", "actions", ...(step.timers ?? []).map((duration, i) =>
        button("start", () => startTimer(`${recipe.id}/${to}/${i}`, `Step ${to + 1} · ${titleOf(recipe)}`, duration.seconds),
          icon("clock"), `Start ${spanRange(duration)}`))),
      used.length > 0 && h("ul", { className: "ingredients", ariaLabel: "Ingredients of this step" },
        ...used.map((i) => h("li", { dir: "auto" }, lines[i]))));
    stage.scrollTop = 0;
  }

  addEventListener("keydown", (event) => {
    if (event.key === "ArrowRight") go(position + 1);
    if (event.key === "ArrowLeft") go(position - 1);
  }, { signal: open.signal });
  dialog.onclose = () => {
    open.abort();
    dialog.replaceWith(timerTray);
  };
  addEventListener("hashchange", () => dialog.close(), { signal: open.signal });
  go(0);
  document.body.append(dialog);
  dialog.showModal();
  next.focus();
  stayAwake(awake, open.signal);
}
