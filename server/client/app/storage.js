/**
 * A value kept in the browser. Where storage is blocked or full, it lasts until the page closes.
 * @template T
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} name
 * @param {T} initial
 */
export function remembered(area, name, initial) {
  const key = `larder.${name}`;
  let value = initial;
  try {
    value = JSON.parse(window[area].getItem(key) ?? "null") ?? initial;
  } catch {
    // The initial value stands.
  }
  return {
    get: () => value,
    /** @param {T} next */
    set(next) {
      value = next;
      try {
        window[area].setItem(key, JSON.stringify(next));
      } catch {
        // It is still held in memory.
      }
    },
  };
}
