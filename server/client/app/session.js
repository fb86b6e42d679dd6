/** @import {Area} from "./storage.js" */
/** @import {Session} from "./types.js" */
import { remembered } from "./storage.js";

/** The sign-in lasts as long as the tab. `user` outlives the credential, to tell whether the same person comes back. */
export const session = remembered("sessionStorage", "session", /** @type {Session} */ ({ credential: "", user: "" }));

/** Fires "expired" when the server stops accepting the session, and "ending" just before its credential is dropped. */
export const sessionEvents = new EventTarget();

export function endSession() {
  sessionEvents.dispatchEvent(new Event("ending"));
  session.set({ ...session.get(), credential: "" });
}

/**
 * A remembered value of the person who is signed in. A page serves one person: main.js reloads it for the next.
 * @template T
 * @param {Area} area @param {string} name @param {T} initial
 */
export function personal(area, name, initial) {
  const { user } = session.get();
  const ownerless = remembered(area, name, /** @type {T | null} */ (null));
  const own = remembered(area, user ? `${name}.${user}` : name, initial);
  // Version 1 named no owner. Its pantry and allergies go to whoever signs in first, rather than being lost.
  const inherited = user && ownerless.get();
  if (inherited) {
    own.set(inherited);
    ownerless.set(null);
  }
  return own;
}
