import { ApiError, withdrawals } from "./api.js";
import { personal, session, sessionEvents } from "./session.js";

const pollMs = 60_000;

// Withdrawals from before a person's first catch-up concern nothing that they hold.
const start = { cursor: "", caughtUp: false, startAgain: false };
/** How far any tab has read. A new one goes on from there, for the list and the timers that outlive a tab. */
const lastRead = personal("localStorage", "withdrawn", /** @type {string | null} */ (null));
const resumed = lastRead.get();
/** Each tab reads for itself, since each has its own cards to take away. */
const place = personal("sessionStorage", "withdrawals", resumed === null ? start : { cursor: resumed, caughtUp: true, startAgain: true });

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
      if (caughtUp || !more) lastRead.set(page.next_cursor);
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
