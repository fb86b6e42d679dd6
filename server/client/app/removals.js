// Removing a saved recipe waits a little, so that an undo needs neither the server nor the publisher.
import { ApiError, unsave } from "./api.js";
import { takeOffList } from "./basket.js";
import { personal, sessionEvents } from "./session.js";

const undoMs = 10_000;

/** The ids whose removal the server has yet to confirm. They outlast a reload and a lost connection. */
const pending = personal("sessionStorage", "removals", /** @type {string[]} */ ([]));

/** For each removal that can still be undone, what ends that. @type {Map<string, () => void>} */
const undoable = new Map();
let timer = 0;

const changes = personal("sessionStorage", "saved-changes", 0);

/** Tells the other screens that their cards of saved recipes may be out of date. */
export const savedChanged = () => changes.set(changes.get() + 1);
export const onSavedChange = changes.watch;

/** @param {string} id */
const forget = (id) => pending.set(pending.get().filter((other) => other !== id));

/** Returns the undo. @param {string} id @param {() => void} final Called when it is too late for that. */
export function removeSoon(id, final) {
  pending.set([...pending.get(), id]);
  undoable.set(id, final);
  clearTimeout(timer);
  timer = setTimeout(sendQuietly, undoMs);
  return () => {
    undoable.delete(id);
    forget(id);
  };
}

export async function sendRemovals() {
  for (const final of undoable.values()) final();
  undoable.clear();
  await Promise.all(pending.get().map(async (id) => {
    takeOffList(id);
    await unsave(id).catch((error) => {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
    });
    forget(id);
    savedChanged();
  }));
}

/** What fails is sent again before the list is next read, and reported then. */
const sendQuietly = () => sendRemovals().catch(() => {});

addEventListener("hashchange", sendQuietly);
document.addEventListener("visibilitychange", sendQuietly);
sessionEvents.addEventListener("ending", sendQuietly);
