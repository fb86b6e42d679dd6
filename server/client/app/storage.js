/** @typedef {"localStorage" | "sessionStorage"} Area The first is shared by all tabs, and the second ends with this one. */

/**
 * A value kept in the browser. It is read anew each time, so that no tab writes over another's change.
 * Where storage is blocked or full, it lasts until the page closes.
 * @template T
 * @param {Area} area @param {string} name @param {T} initial
 */
export function remembered(area, name, initial) {
  const key = `larder.${name}`;
  /** @type {(() => void)[]} */
  const watchers = [];
  const changed = () => watchers.forEach((watcher) => watcher());
  /** @type {T | undefined} */
  let unsaved;
  addEventListener("storage", (event) => event.key === key && changed());
  return {
    /** @returns {T} */
    get() {
      try {
        return unsaved ?? JSON.parse(window[area].getItem(key) ?? "null") ?? initial;
      } catch {
        return initial;
      }
    },
    /** @param {T} next */
    set(next) {
      try {
        window[area].setItem(key, JSON.stringify(next));
        unsaved = undefined;
      } catch {
        unsaved = next;
      }
      changed();
    },
    /** Calls back after each change, in this tab or another. @param {() => void} watcher */
    watch: (watcher) => void watchers.push(watcher),
  };
}
