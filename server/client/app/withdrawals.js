import { ApiError, withdrawals } from "./api.js";
import { session, sessionEvents } from "./session.js";
import { remembered } from "./storage.js";

const pollMs = 60_000;

// No recipe outlives the page, so withdrawals from before the first catch-up concern nothing on show.
const start = { cursor: "", caughtUp: false, startAgain: false };
const place = remembered("sessionStorage", "withdrawals", start);

/** @typedef {(id: string, stepsOnly: boolean) => void} Listener */

/** @type {Set<Listener>} */
const listeners = new Set();
let polling = Promise.resolve();

/** @param {Listener} listener @param {AbortSignal} [until] */
export function onWithdrawal(listener, until) {
  listeners.add(listener);
  until?.addEventListener("abort", () => listeners.delete(listener));
}

async function readOn() {
  try {
    for (let more = session.get().credential !== ""; more; ) {
      const { cursor, caughtUp, startAgain } = place.get();
      const page = await withdrawals(cursor);
      more = page.withdrawals.length > 0;
      place.set({ cursor: page.next_cursor, caughtUp: caughtUp || !more, startAgain });
      if (caughtUp) for (const { id, reason } of page.withdrawals) listeners.forEach((listener) => listener(id, reason === "steps_removed"));
      if (!more && startAgain) {
        place.set(start);
        more = true;
      }
    }
  } catch (error) {
    // The next poll goes on from the same cursor.
    if (!(error instanceof ApiError)) throw error;
  }
}

/** Reads the withdrawals since the last poll. */
export const pollWithdrawals = () => (polling = polling.then(readOn));

const pollIfVisible = () => document.hidden || pollWithdrawals();
// The next sign-in may be to a server that has another history. The old cursor is read to its end first, for what is on show.
sessionEvents.addEventListener("ending", () => place.set({ ...place.get(), startAgain: true }));
setInterval(pollIfVisible, pollMs);
document.addEventListener("visibilitychange", pollIfVisible);
