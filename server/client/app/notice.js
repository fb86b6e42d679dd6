/** @import {Child} from "./dom.js" */
/** @import {Unrecognised} from "./types.js" */
import { ApiError } from "./api.js";
import { button, fill, h, icon, vanishing } from "./dom.js";
import { listed } from "./format.js";
import { explained } from "./wording.js";

/** A place for messages, which screen readers announce. */
export const statusArea = () => h("div", { className: "status", role: "status" });

/** @param {...Child} children */
export const notice = (...children) => h("div", "notice", ...children);

/** @param {string} picture @param {string} title @param {string} advice @param {...Child} actions */
export const emptyState = (picture, title, advice, ...actions) =>
  h("div", "empty", icon(picture), h("h2", {}, title), h("p", {}, advice), ...actions);

/** The button at the end of a list. @param {string} label @param {() => void} more */
export const moreButton = (label, more) => vanishing(button("more", more, label));

/** Says what went wrong, and offers another try where one could help. @param {unknown} error @param {() => void} [retry] */
export function failure(error, retry) {
  if (!(error instanceof ApiError)) throw error;
  return h("div", "notice problem", h("p", {}, explained(error)), retry && !error.lasting && button("small", retry, "Try again"));
}

/**
 * A status area for one request at a time: it shows the wait with a way to cancel, and then the outcome.
 * @param {(error: unknown, retry: () => void) => Child | Child[]} [failed]
 */
export function requestArea(failed = failure) {
  const element = statusArea();
  let newest = new AbortController();

  /** Drops the request under way, without a word. */
  function clear() {
    newest.abort();
    newest = new AbortController();
    fill(element);
  }

  /** @param {string} waiting @param {(signal: AbortSignal) => Promise<Child | Child[] | void>} work Gives what to say afterwards. */
  async function run(waiting, work) {
    clear();
    const own = newest;
    const cancel = button("small", () => own.abort(new ApiError(0, { detail: "Cancelled." })), "Cancel");
    fill(element, h("p", "toast busy hint", waiting, cancel));
    const outcome = await work(own.signal).catch((error) => own === newest && failed(error, () => run(waiting, work)));
    if (own === newest) fill(element, ...[outcome ?? []].flat());
  }

  return { element, run, clear };
}

/** @param {Unrecognised[]} entries @param {(entry: string, meant: string) => void} correct */
export const unrecognisedNotices = (entries, correct) =>
  entries.map(({ entry, did_you_mean, also_excluded: alsoExcluded = [] }) =>
    notice(
      h("p", {}, `We don't know “${entry}”. `, alsoExcluded.length && `To be safe, we left out ${listed(alsoExcluded)}. `, did_you_mean.length ? "Did you mean:" : "Try a plainer name for it."),
      ...did_you_mean.map((meant) => button("small", () => correct(entry, meant), meant)),
    ));
