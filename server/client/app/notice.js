/** @import {Child} from "./dom.js" */
/** @import {Refusal, Unrecognised} from "./types.js" */
import { ApiError } from "./api.js";
import { button, h, icon } from "./dom.js";
import { span } from "./format.js";

/** A place for messages, which screen readers announce. */
export const statusArea = () => h("div", { className: "status", role: "status" });

/** @param {...Child} children */
export const notice = (...children) => h("div", "notice", ...children);

/** @param {string} text */
export const busy = (text) => h("p", "busy", text);

/** @param {string} picture @param {string} title @param {string} advice @param {...Child} actions */
export const emptyState = (picture, title, advice, ...actions) =>
  h("div", "empty", icon(picture), h("h2", {}, title), h("p", {}, advice), ...actions);

/** Says what went wrong, and offers another try where one could help. @param {unknown} error @param {() => void} [retry] */
export function failure(error, retry) {
  if (!(error instanceof ApiError)) throw error;
  const lasting = [400, 403, 404, 413, 422].includes(error.status) && !error.retryAfter;
  const wait = error.retryAfter ? ` Try again in ${span(error.retryAfter)}.` : "";
  return h("div", "notice problem", h("p", {}, error.message + wait), retry && !lasting && button("small", retry, "Try again"));
}

export const onlyTheLink = "The publisher asked us to keep only the link.";

/** @type {Record<string, string>} */
const plainReasons = {
  opted_out: "The publisher has asked us to stay away.",
  robots_disallowed: "The publisher does not allow bots on that page.",
  robots_unreachable: "We could not read the publisher's rules for bots, so we left the site alone.",
  not_permitted: "The publisher does not allow a copy.",
  crawl_delay: "The publisher asks for a long pause between visits.",
  rate_limited: "The publisher's site has had enough visits for now.",
  paywalled: "The recipe is for the publisher's subscribers.",
  challenged: "The publisher's site turns bots away.",
  unreachable: "The publisher's site did not answer.",
  gone: "The page is no longer there.",
  no_recipe: "The pages we found held no recipe that we could read.",
  incomplete: "The recipes we found were incomplete.",
  off_topic: "The pages we found were about other dishes.",
  filtered: "The recipes we found do not pass your filters. Loosen one to see them.",
  duplicate: "Its recipe is already in the list.",
  no_candidates: "The search found no recipe.",
  deadline: "The publishers did not answer in time.",
};

/** @param {Partial<Refusal>} refusal */
export const inPlainWords = ({ reason = "", detail }) => plainReasons[reason] ?? detail ?? "It is not available.";

/** @param {Unrecognised[]} entries @param {(entry: string, meant: string) => void} correct */
export const unrecognisedNotices = (entries, correct) =>
  entries.map(({ entry, did_you_mean }) =>
    notice(
      h("p", {}, `We don't know “${entry}”. `, did_you_mean.length ? "Did you mean:" : "Try a plainer name for it."),
      ...did_you_mean.map((meant) => button("small", () => correct(entry, meant), meant)),
    ));
