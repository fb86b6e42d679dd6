/** @import {Recipe} from "./types.js" */
import { ingredientList, ingredientRow, ingredientRows, temperatures } from "./amounts.js";
import { sourceLink, titleOf } from "./card.js";
import { button, fill, h, iconButton } from "./dom.js";
import { notice, statusArea } from "./notice.js";
import { progressOf, setProgress } from "./progress.js";
import { timerButton, timerTray } from "./timers.js";
import { onWithdrawal, pollWithdrawals } from "./withdrawals.js";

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

/** Opens cooking mode at the step where it was left. @param {Recipe} recipe @param {() => void} closed */
export function startCooking(recipe, closed) {
  if (document.querySelector(".cooking")) return;
  const { id, steps = [], ingredients = [], language = "" } = recipe;
  const open = new AbortController();
  const stage = h("div", { className: "stage", tabIndex: 0 });
  const current = h("div", { className: "stack", ariaLive: "polite" });
  const withdrawn = statusArea();
  const progress = h("progress", { max: steps.length, ariaLabel: "Steps" });
  const awake = h("p", "hint");
  const previous = button("", () => go(position - 1), "Back");
  const next = button("primary", () => (position + 1 < steps.length ? go(position + 1) : finish()));
  const dialog = h("dialog", { className: "cooking", ariaLabel: `Cooking ${titleOf(recipe)}` },
    h("header", {}, h("div", {}, h("h2", { dir: "auto" }, titleOf(recipe)), sourceLink(recipe.source)),
      iconButton("close", "Leave cooking mode", leave)),
    progress, stage, timerTray, h("footer", {}, previous, next, awake));
  let position = 0;

  /** @param {number} to */
  function go(to) {
    const step = steps[to];
    if (!step) return;
    const used = (step.ingredients ?? []).flatMap((i) => ingredients[i] ?? []);
    if (current.querySelector(":focus")) next.focus();
    position = to;
    setProgress(id, { step: to, cooking: true });
    progress.value = to + 1;
    previous.ariaDisabled = String(to === 0);
    next.textContent = to + 1 < steps.length ? "Next step" : "Finish";
    fill(current,
      h("p", "eyebrow", `Step ${to + 1} of ${steps.length}`, step.section && ` · ${step.section}`),
      h("p", { className: "instruction", dir: "auto", lang: language }, step.text),
      h("div", "actions", ...temperatures(step), ...(step.timers ?? []).map((duration, i) =>
        timerButton({ id: `${id}/${to}/${i}`, step: to + 1, title: titleOf(recipe) }, duration))),
      used.length > 0 && Object.assign(ingredientList(recipe, ...used.map((line) => ingredientRow({ ...line, have: undefined }))),
        { ariaLabel: "Ingredients of this step" }));
    stage.scrollTop = 0;
    pollWithdrawals();
  }

  function finish() {
    setProgress(id, { step: 0 });
    leave();
  }

  // The close event comes too late to tidy up in: a tap on "Resume" can come before it.
  function leave() {
    if (open.signal.aborted) return;
    open.abort();
    dialog.close();
    dialog.replaceWith(timerTray);
    setProgress(id, { cooking: false });
    closed();
  }

  stage.append(withdrawn, current,
    h("details", {}, h("summary", {}, "All ingredients"), ingredientList(recipe, ...ingredientRows(ingredients))));
  onWithdrawal((gone, stepsOnly) => {
    if (gone !== id) return;
    fill(withdrawn, notice(h("p", {}, `The publisher has withdrawn ${stepsOnly ? "these steps" : "this recipe"}. You can finish cooking, but it will be gone once you close this.`),
      sourceLink(recipe.source, "button small", "Open ")));
    stage.scrollTop = 0;
  }, open.signal);
  addEventListener("keydown", (event) => {
    if (event.key === "ArrowRight") go(position + 1);
    if (event.key === "ArrowLeft") go(position - 1);
  }, { signal: open.signal });
  dialog.oncancel = dialog.onclose = leave;
  addEventListener("hashchange", leave, { signal: open.signal });
  go(Math.min(progressOf(id).step ?? 0, steps.length - 1));
  document.body.append(dialog);
  dialog.showModal();
  next.focus();
  stayAwake(awake, open.signal);
}
