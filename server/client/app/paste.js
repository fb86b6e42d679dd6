import { splitList } from "./format.js";

/** A spreadsheet's cell such as "2" or "500 g". */
const amountAlone = /^\p{N}[\p{N}\s.,/]*\p{L}{0,2}$/u;

/** The foods of one pasted row. An amount in a column of its own stays with its food. @param {string} row */
function foodsOf(row) {
  const cells = row.split("\t").map((cell) => cell.trim()).filter(Boolean);
  const oneFood = cells.filter((cell) => !amountAlone.test(cell)).length === 1;
  return (oneFood ? [cells.join(" ")] : cells).flatMap(splitList);
}

/** Keeps the foods of a pasted list apart, from each other and from what was typed. An input would run them together. @param {HTMLInputElement} input */
export function acceptPastedLists(input) {
  input.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    const foods = pasted.split(/[\r\n]+/).flatMap(foodsOf);
    if (foods.length < 2 && !/[\t\r\n]/.test(pasted)) return;
    event.preventDefault();
    const [before, after] = [input.value.slice(0, input.selectionStart ?? 0), input.value.slice(input.selectionEnd ?? 0)];
    // As typed text, so that it can be undone and the field reports its change.
    input.select();
    document.execCommand("insertText", false, [...splitList(before), ...foods, ...splitList(after)].join(", "));
  });
}
