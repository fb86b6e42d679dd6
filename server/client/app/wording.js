// A cook's words for what went wrong. The API's `detail` is written for developers, and shows only where we have none.
/** @import {ApiError} from "./api.js" */
/** @import {Refusal, Summary} from "./types.js" */
import { span } from "./format.js";

export const onlyTheLink = "The publisher asked us to keep only the link.";
export const noLongerShown = "We no longer show this recipe. It may still be on the publisher's site.";

const readItThere = "You can still read it on their site.";
const checkTheAddress = "Check the address, or try another site's recipe for the dish.";
const later = "Try again in a little while.";

/** For each reason, what happened and, for someone who was saving that page, what to do. @type {Record<string, [string, string?]>} */
const reasons = {
  opted_out: ["The publisher has asked us to stay away.", readItThere],
  robots_disallowed: ["The publisher does not allow bots on that page.", readItThere],
  robots_unreachable: ["We could not read the publisher's rules for bots, so we left the site alone.", checkTheAddress],
  not_permitted: ["The publisher does not allow a copy.", readItThere],
  crawl_delay: ["The publisher asks for a long pause between visits.", later],
  rate_limited: ["We have made as many visits as we may for now.", later],
  paywalled: ["The recipe is for the publisher's subscribers.", readItThere],
  challenged: ["The publisher's site turns bots away.", readItThere],
  unreachable: ["The publisher's site is not working, or cannot be reached.", checkTheAddress],
  address_refused: ["The address is not that of a public website.", checkTheAddress],
  gone: ["The page is no longer there.", checkTheAddress],
  too_large: ["The page is too large for us to read.", readItThere],
  list_full: ["Your saved recipes have no room for more.", "Delete some to save this one."],
  unreadable: ["We could not read the page.", checkTheAddress],
  no_recipe: ["We found no recipe that we could read.", "Paste the address of the recipe's own page, or try another site."],
  incomplete: ["What we found was not a whole recipe.", checkTheAddress],
  hidden: ["We do not show recipes from there."],
  edited: ["You have saved this page before, and changed it since."],
  no_youtube_key: ["We cannot read this video's description.", "Paste the recipe's own link instead."],
  off_topic: ["The pages we found were about other dishes."],
  filtered: ["The recipes we found do not pass your filters."],
  poor_fit: ["The recipes we found need too much that you don't have."],
  duplicate: ["Its recipe is already in the list."],
  no_candidates: ["The search found no recipe."],
  search_failed: ["We cannot search the web just now.", later],
  deadline: ["The publisher did not answer in time.", later],
  unavailable: ["Larder is having trouble just now.", later],
};

/** @param {Partial<Refusal>} refusal */
export const inPlainWords = ({ reason = "", detail }) => reasons[reason]?.[0] ?? detail ?? "It is not available.";

/**
 * Why there are no more ideas, each reason once. It names no dish, since those are our own searches and not the cook's.
 * @param {Summary} summary @param {string} loosening What the cook could give up, if they have set anything.
 */
export function whyNoMore({ unfilled, shortfall }, loosening) {
  const causes = unfilled.length ? unfilled : shortfall ? [{ ...shortfall, candidates: [] }] : [];
  const sentences = causes.map((cause) => {
    if (cause.reason === "deadline" && !cause.candidates.length) return "The web search did not answer in time.";
    if (cause.reason === "filtered" && !loosening) return "The recipes we found were no dinners, or in another language.";
    if (cause.reason === "no_candidates") return "We found no other recipe for these foods.";
    return inPlainWords(cause);
  });
  const passing = [shortfall, ...causes].some((cause) => cause?.retry_after || cause?.reason === "search_failed");
  const advice = passing ? "There may be more in a while." : `Add a food${loosening && ` or ${loosening}`} for more.`;
  return { sentences: [...new Set(sentences), advice], passing };
}

/** What happened, and what to do. @param {ApiError} error */
export function explained({ status, reason, message, retryAfter }) {
  if (status === 401) return "Your sign-in has expired. Open a new sign-in link, or paste a new key.";
  const [what, advice] = status === 429 ? ["You have asked for a lot in a short time.", later]
    : reasons[status >= 500 ? "unavailable" : reason] ?? [message.replace(/^[\w[\].]+: /, "")];
  return [what, retryAfter ? `Try again in ${span(retryAfter)}.` : advice].join(" ").trim();
}
