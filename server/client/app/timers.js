/** @import {Duration} from "./types.js" */
import { button, h, icon, iconButton, vanishing } from "./dom.js";
import { clock, spanRange } from "./format.js";
import { personal } from "./session.js";
import { onWithdrawal } from "./withdrawals.js";

/** @typedef {{id: string, step: number, title?: string, endsAt: number}} Timer Its id starts with its recipe's. */

const tickMs = 250;
const ringEveryMs = 2000;
const ringForMs = 60_000;
const keptOverdueMs = 24 * 3_600_000;

// A timer is its end time, so it stays right while the phone sleeps or the tab is closed.
const timers = personal("localStorage", "countdowns", /** @type {Timer[]} */ ([]));

/** @type {Map<string, {row: HTMLElement, tick: (timer: Timer) => void}>} */
const rows = new Map();

/** @type {AudioContext | undefined} */
let audio;
let rangAt = 0;

const askForTap = h("li", { className: "silent", hidden: true }, button("", allowSound, "Tap for sound"));
export const timerTray = h("ul", { className: "timers", ariaLabel: "Timers", hidden: true }, askForTap);

/** Browsers allow sound only after a tap, and may forget it at a reload or after a call. */
function allowSound() {
  if (timers.get().length) (audio ??= new AudioContext()).resume();
}

/** @param {AudioContext} speaker */
function ring(speaker) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
  for (const offset of [0, 0.25, 0.5]) {
    const tone = new OscillatorNode(speaker, { frequency: 880 });
    tone.connect(new GainNode(speaker, { gain: 0.3 })).connect(speaker.destination);
    tone.start(speaker.currentTime + offset);
    tone.stop(speaker.currentTime + offset + 0.15);
  }
}

/** @param {string} id */
const without = (id) => timers.get().filter((timer) => timer.id !== id);

/** @param {string} id */
const running = (id) => timers.get().some((timer) => timer.id === id && timer.endsAt > Date.now());

/** @param {Timer} first */
function addRow({ id, step }) {
  const left = h("b", { role: "timer" });
  const label = h("span", "label");
  const alarm = h("span", { className: "unseen", role: "alert" });
  const row = h("li", {}, h("div", {}, left, label), alarm, vanishing(iconButton("close", `Stop the timer for step ${step}`, () => timers.set(without(id)))));
  /** @param {Timer} timer */
  function tick({ title, endsAt }) {
    const done = Date.now() >= endsAt;
    left.textContent = done ? "Time's up" : clock(Math.ceil((endsAt - Date.now()) / 1000));
    label.textContent = `Step ${step}${title ? ` · ${title}` : ""}`;
    if (row.classList.contains("done") === done) return;
    row.classList.toggle("done", done);
    alarm.textContent = done ? `Time's up for ${label.textContent}` : "";
    // A ringing timer is the first in the row.
    if (done) [timerTray.scrollLeft, timerTray.scrollTop, rangAt] = [0, 0, 0];
  }
  timerTray.append(row);
  rows.set(id, { row, tick });
}

function render() {
  const all = timers.get();
  const now = Date.now();
  for (const [id, { row }] of rows) if (!all.some((timer) => timer.id === id) && rows.delete(id)) row.remove();
  for (const timer of all) {
    if (!rows.has(timer.id)) addRow(timer);
    rows.get(timer.id)?.tick(timer);
  }
  for (const start of document.querySelectorAll("button.start")) start.ariaDisabled = String(running(start.getAttribute("value") ?? ""));
  timerTray.hidden = !all.length;
  askForTap.hidden = audio?.state === "running";
  const due = all.some(({ endsAt }) => now >= endsAt && (!rangAt || (now - rangAt >= ringEveryMs && now - endsAt < ringForMs)));
  if (due && audio?.state === "running") {
    rangAt = now;
    ring(audio);
  }
}

/** A button that starts a timer, and leaves a running one alone. @param {Omit<Timer, "endsAt">} timer @param {Duration} duration */
export function timerButton(timer, duration) {
  const start = button("start", () => {
    if (!running(timer.id)) timers.set([...without(timer.id), { ...timer, endsAt: Date.now() + duration.seconds * 1000 }]);
  }, icon("clock"), h("span", {}, h("span", "running", "Running: "), h("span", "idle", "Start "), spanRange(duration)));
  return Object.assign(start, { value: timer.id, ariaDisabled: String(running(timer.id)) });
}

// The pot is still on the stove, so a withdrawn recipe's timer loses only its title.
onWithdrawal((id, stepsOnly) => stepsOnly || timers.set(timers.get().map((timer) => (timer.id.startsWith(`${id}/`) ? { ...timer, title: undefined } : timer))));
timers.set(timers.get().filter(({ endsAt }) => Date.now() - endsAt < keptOverdueMs));
addEventListener("click", allowSound);
timers.watch(render);
setInterval(() => rows.size && render(), tickMs);
allowSound();
render();
