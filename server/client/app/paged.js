/** @import {Child} from "./dom.js" */
import { fill, h } from "./dom.js";
import { moreButton, requestArea } from "./notice.js";

const maxLimit = 100;

/**
 * @template Item
 * @typedef {{items: Item[], cursor?: string, remarks: () => Child[]}} Page The remarks go below the cards.
 */

/**
 * Cards that come a page at a time. Their query and their number stand in the address, so that a reload finds the same place.
 * @template Item
 * @param {string} route @param {number} pageSize @param {(item: Item) => HTMLElement} toCard
 */
export function pagedList(route, pageSize, toCard) {
  const cards = h("ul", "cards");
  const status = requestArea();
  /** What the cards show. */
  let shown = /** @type {Item[]} */ ([]);
  let address = `#/${route}`;

  function writeAddress() {
    if (location.hash.startsWith(`#/${route}`)) history.replaceState(null, "", address);
  }

  /**
   * Shows the list from its start. The cards on show stay until then, and for good if nothing has changed.
   * @param {Record<string, string>} query @param {number} count How many to show, if more than a page.
   * @param {(cursor: string | undefined, limit: number, signal: AbortSignal) => Promise<Page<Item>>} read
   */
  function load(query, count, read) {
    /** @param {number} length */
    function remember(length) {
      const fields = Object.entries({ ...query, shown: length > pageSize ? String(length) : "" }).filter(([, value]) => value);
      address = `#/${route}?${new URLSearchParams(fields)}`.replace(/\?$/, "");
      writeAddress();
    }

    /** @param {Item[]} before @param {string | undefined} cursor @param {number} wanted @returns {Promise<void>} */
    const extend = (before, cursor, wanted) => status.run("Looking…", async (signal) => {
      const items = [...before];
      let page;
      do {
        page = await read(page?.cursor ?? cursor, Math.min(wanted - items.length, maxLimit), signal);
        items.push(...page.items);
      } while (page.cursor && page.items.length && items.length < wanted);
      if (before.length) {
        cards.append(...items.slice(before.length).map(toCard));
        cards.children[before.length]?.querySelector("a")?.focus({ preventScroll: true });
      } else if (JSON.stringify(items) !== JSON.stringify(shown)) {
        fill(cards, ...items.map(toCard));
      }
      shown = items;
      remember(items.length);
      const next = page.cursor;
      return [...page.remarks(), next && moreButton("More recipes", () => extend(items, next, items.length + pageSize))];
    });

    remember(count);
    return extend([], undefined, Math.max(count || 0, pageSize));
  }

  function clear() {
    status.clear();
    fill(cards);
    [shown, address] = [[], `#/${route}`];
  }

  return { cards, status: status.element, load, clear, writeAddress };
}
