/** @import {Recipe} from "./types.js" */
import { ingredientList, ingredientRow, ingredientRows, temperatures } from "./amounts.js";
import { sourceLink, titleOf } from "./card.js";
import { button, fill, h, icon, iconButton } from "./dom.js";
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

/** Cooking mode is a place in the browser's history, so that Back leaves only it, and a reload finds it again. */
export const wasCooking = () => history.state === "cooking";

/** Settles once the history has stepped back from the last cooking mode, which takes a moment. @type {Promise<unknown>} */
let steppedBack = Promise.resolve();

/** @param {() => void} leave Called for the browser's Back. @param {AbortSignal} open Aborts when cooking mode is left. */
async function enterHistory(leave, open) {
  await steppedBack;
  if (open.aborted) return;
  if (!wasCooking()) history.pushState("cooking", "");
  addEventListener("popstate", leave, { signal: open });
  open.addEventListener("abort", () => {
    if (!wasCooking()) return;
    steppedBack = new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
    history.back();
  });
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
  const previous = button("", () => go(position - 1), "Previous");
  const next = button("primary", () => go(position + 1));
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
    setProgress(id, { step: to });
    progress.value = to + 1;
    previous.ariaDisabled = String(to === 0);
    const last = to + 1 === steps.length;
    Object.assign(next, { textContent: last ? "Last step" : "Next step", ariaDisabled: String(last) });
    fill(current,
      h("p", "eyebrow", `Step ${to + 1} of ${steps.length}`, step.section && ` · ${step.section}`),
      h("p", { className: "instruction", dir: "auto", lang: language }, step.display ?? step.text),
      h("div", "actions", ...temperatures(step), ...(step.timers ?? []).map((duration, i) =>
        timerButton({ id: `${id}/${to}/${i}`, step: to + 1, title: titleOf(recipe) }, duration))),
      used.length > 0 && Object.assign(ingredientList(recipe, ...used.map((line) => ingredientRow({ ...line, have: undefined }))),
        { ariaLabel: "Ingredients of this step" }),
      // Away from "Next step", so that one tap too many ends nothing.
      last && h("div", "actions", button("primary", finish, icon("check"), "Finish")));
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
  enterHistory(leave, open.signal);
  go(Math.min(progressOf(id).step ?? 0, steps.length - 1));
  document.body.append(dialog);
  dialog.showModal();
  next.focus();
  stayAwake(awake, open.signal);
}
