/** @typedef {Node | string | false | 0 | null | undefined} Child */

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * Makes an element. A string child becomes a text node, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties A string is the class.
 * @param {...Child} children
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  element.append(...present(children));
  return element;
}

/** @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  element.replaceChildren(...present(children));
}

/** @param {string} id An id that the page's HTML has. */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} name One of the icons in index.html. */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("class", "icon");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.ariaHidden = "true";
  svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `#icon-${name}`);
  return svg;
}

/** @param {string} className @param {() => void} onclick @param {...Child} children */
export const button = (className, onclick, ...children) =>
  h("button", { type: "button", className, onclick: () => onclick() }, ...children);

/** @param {string} name @param {string} label @param {() => void} onclick */
export const iconButton = (name, label, onclick) =>
  Object.assign(button("round", onclick, icon(name)), { ariaLabel: label, title: label });

/** @param {string} label @param {() => void} remove */
export const removableChip = (label, remove) =>
  h("li", "chip plain", h("span", { dir: "auto" }, label), vanishing(iconButton("close", `Remove ${label}`, remove)));

/** @param {string} className @param {() => void} submit @param {...Child} children */
export function form(className, submit, ...children) {
  const element = h("form", className, ...children);
  element.onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return element;
}

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => h("label", "field", h("span", {}, label), control);

/**
 * A menu that reports the chosen value.
 * @param {string} name @param {[string | number, string][]} options Values and their labels. @param {(value: string) => void} chosen
 */
export function menu(name, options, chosen) {
  const select = h("select", { name }, ...options.map(([value, label]) => new Option(label, String(value))));
  select.onchange = () => chosen(select.value);
  return select;
}

const doubleTap = { ms: 500, pixels: 24 };

/** For a button that vanishes when tapped: the second half of a double tap must not hit what slides into its place. @param {HTMLElement} element */
export function vanishing(element) {
  element.addEventListener("click", (first) => addEventListener("click", (second) => {
    if (!second.detail || Math.hypot(second.x - first.x, second.y - first.y) > doubleTap.pixels) return;
    second.preventDefault();
    second.stopPropagation();
  }, { capture: true, signal: AbortSignal.timeout(doubleTap.ms) }));
  return element;
}

/** The heading that takes the focus when its screen opens. @param {string} text */
export const heading = (text) => h("h1", { tabIndex: -1, dir: "auto" }, text);

/** Scrolls to a list that starts out of sight: below the form on a phone, or above a long form's button. @param {Element} list */
export function bringIntoView(list) {
  const { top } = list.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) list.scrollIntoView();
}

/** Returns a function that gives a new signal and aborts the one before, so that only the newest request lands. */
export function newestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
