import { ApiError, session, withdrawals } from "./api.js";
import { remembered } from "./storage.js";

const pollMs = 60_000;

// No recipe outlives the page, so withdrawals from before the first catch-up concern nothing on show.
const place = remembered("sessionStorage", "withdrawals", { cursor: "", caughtUp: false });

/** @type {((id: string) => void)[]} */
const listeners = [];
let polling = Promise.resolve();

/** @param {(id: string) => void} listener */
export const onWithdrawal = (listener) => listeners.push(listener);

async function readOn() {
  try {
    for (let more = session.get().credential !== ""; more; ) {
      const { cursor, caughtUp } = place.get();
      const page = await withdrawals(cursor);
      more = page.withdrawals.length > 0;
      place.set({ cursor: page.next_cursor, caughtUp: caughtUp || !more });
      // Steps are read afresh with each recipe, so their removal leaves nothing to drop here.
      const gone = page.withdrawals.filter(({ reason }) => reason !== "steps_removed");
      if (caughtUp) for (const { id } of gone) listeners.forEach((listener) => listener(id));
    }
  } catch (error) {
    // The next poll goes on from the same cursor.
    if (!(error instanceof ApiError)) throw error;
  }
}

/** Reads the withdrawals since the last poll. */
export const pollWithdrawals = () => (polling = polling.then(readOn));

/** For a new session, which may be with a server that has another history. */
export const forgetWithdrawals = () => place.set({ cursor: "", caughtUp: false });

const pollIfVisible = () => document.hidden || pollWithdrawals();
setInterval(pollIfVisible, pollMs);
document.addEventListener("visibilitychange", pollIfVisible);
