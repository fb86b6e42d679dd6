import { foods } from "./api.js";
import { fill, h, newestOnly } from "./dom.js";
import { language } from "./filters.js";
import { splitList } from "./format.js";
import { acceptPastedLists } from "./paste.js";

const pauseMs = 120;

/**
 * Makes an input a combobox that completes the last food of a typed list. Returns the row for the completions.
 * That row always has its room, so that they never cover or move a button.
 * @param {HTMLInputElement} input @param {() => void} chosen Called once a choice is in the input.
 */
export function autocomplete(input, chosen) {
  const list = h("ul", { id: `${input.id}-options`, className: "options", role: "listbox", ariaLabel: "Foods", hidden: true });
  const nextSignal = newestOnly();
  /** @type {string[]} */
  let names = [];
  let active = -1;

  function render() {
    fill(list, ...names.map((name, i) =>
      h("li", { id: `${list.id}-${i}`, role: "option", ariaSelected: String(i === active), onclick: () => choose(name) }, name)));
    list.hidden = names.length === 0;
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", active < 0 ? "" : `${list.id}-${active}`);
    list.children[active]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {string[]} offered */
  function offer(offered) {
    [names, active] = [offered, -1];
    render();
  }

  function close() {
    nextSignal();
    offer([]);
  }

  /** @param {string} name */
  function choose(name) {
    input.value = [...splitList(input.value).slice(0, -1), name].join(", ");
    close();
    chosen();
  }

  input.oninput = () => {
    const prefix = splitList(input.value).at(-1);
    if (!prefix || prefix.length > 50) return close();
    const signal = nextSignal();
    offer(names);
    // Without completions, what is typed still counts, so a failure needs no message.
    setTimeout(() => foods(prefix, language(), signal).then((answer) => offer(answer.foods.map((food) => food.name)), () => {}), pauseMs);
  };
  input.onkeydown = (event) => {
    const name = names[active];
    if ((event.key === "ArrowDown" || event.key === "ArrowUp") && names.length) {
      event.preventDefault();
      active = event.key === "ArrowDown" ? (active + 1) % names.length : (active < 1 ? names.length : active) - 1;
      render();
    } else if (event.key === "Enter" && name) {
      event.preventDefault();
      choose(name);
    } else if (event.key === "Enter" || event.key === "Escape") {
      close();
    }
  };
  input.onblur = close;
  // Keeps the focus in the input, whose blur would close the list before the click lands.
  list.onmousedown = (event) => event.preventDefault();
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false", autocomplete: "off" });
  input.setAttribute("aria-controls", list.id);
  acceptPastedLists(input);
  return h("div", "completions", list, h("p", "hint", "Type or paste several, with commas."));
}
