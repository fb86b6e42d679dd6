import { h, icon, iconButton } from "./dom.js";
import { clock } from "./format.js";
import { remembered } from "./storage.js";

/** @typedef {{id: string, label: string, endsAt: number}} Timer */

const tickMs = 250;
const ringEveryMs = 2000;
const ringForMs = 60_000;

// A timer is its end time, so it stays right while the phone sleeps or the page reloads.
const timers = remembered("sessionStorage", "timers", /** @type {Timer[]} */ ([]));

/** @type {Map<string, () => void>} */
const stoppers = new Map();

/** @type {AudioContext | undefined} */
let audio;

export const timerTray = h("ul", { className: "timers", ariaLabel: "Timers" });

function ring() {
  if (!audio) return;
  navigator.vibrate?.([200, 100, 200]);
  for (const offset of [0, 0.25, 0.5]) {
    const tone = new OscillatorNode(audio, { frequency: 880 });
    tone.connect(new GainNode(audio, { gain: 0.3 })).connect(audio.destination);
    tone.start(audio.currentTime + offset);
    tone.stop(audio.currentTime + offset + 0.15);
  }
}

/** @param {Timer} timer */
function run(timer) {
  const left = h("b", { role: "timer" });
  const alarm = h("span", { className: "unseen", role: "alert" });
  const row = h("li", {}, icon("clock"), left, h("span", "label", timer.label), alarm, iconButton("close", `Stop the timer for ${timer.label}`, stop));
  const ticking = setInterval(tick, tickMs);
  let rangAt = 0;

  function tick() {
    const now = Date.now();
    const done = now >= timer.endsAt;
    left.textContent = done ? "Time's up" : clock(Math.ceil((timer.endsAt - now) / 1000));
    row.classList.toggle("done", done);
    if (done) alarm.textContent ||= `Time's up for ${timer.label}`;
    if (done && (!rangAt || (now - rangAt >= ringEveryMs && now - timer.endsAt < ringForMs))) {
      rangAt = now;
      ring();
    }
  }

  function stop() {
    clearInterval(ticking);
    row.remove();
    stoppers.delete(timer.id);
    timers.set(timers.get().filter(({ id }) => id !== timer.id));
  }

  stoppers.set(timer.id, stop);
  timerTray.append(row);
  tick();
}

/** Starts a timer, or starts the one with this id again. @param {string} id @param {string} label @param {number} seconds */
export function startTimer(id, label, seconds) {
  const timer = { id, label, endsAt: Date.now() + seconds * 1000 };
  stoppers.get(id)?.();
  timers.set([...timers.get(), timer]);
  run(timer);
}

// Browsers allow sound only after a tap.
addEventListener("click", () => {
  if (timers.get().length) audio ??= new AudioContext();
});
timers.get().forEach(run);
