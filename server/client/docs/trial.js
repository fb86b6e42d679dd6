import { field, fill, form, h } from "../app/dom.js";

/** Typed once for all routes, and never stored. */
export const keyInput = h("input", { id: "key", type: "password", autocomplete: "off" });

/** Asks for the key on the spot, since the page's own field may be far above. @param {string} path */
function askForKey(path) {
  const input = h("input", { type: "password", autocomplete: "off", value: keyInput.value, oninput: () => (keyInput.value = input.value) });
  const [name, file] = /^\/(admin|metrics)/.test(path) ? ["admin key", "admin-key"] : ["API key", "api-key"];
  return [
    h("div", "notice problem",
      h("p", {}, h("b", {}, keyInput.value.trim() ? "That key was refused. " : "No key was sent. "), `This route needs the ${name}. It is the server's `,
        h("code", {}, `--${file}`), ", or else in the file ", h("code", {}, file), " of its data folder. The demo prints it as it starts.")),
    field(`Paste the ${name} and press Enter`, input),
  ];
}

/** @param {Response} response */
async function bodyOf(response) {
  const type = response.headers.get("Content-Type") ?? "";
  if (type.includes("json")) return JSON.stringify(await response.json(), null, 2);
  if (!type || type.startsWith("text/")) return response.text();
  await response.body?.cancel();
  return `(${type}: download it with curl)`;
}

/** A form that sends a request to this server. @param {string} method @param {string} path @param {string | undefined} example */
export function trial(method, path, example) {
  const target = h("input", { value: path, spellcheck: false, autocapitalize: "none" });
  const body = h("textarea", { value: example ?? "", rows: 5, spellcheck: false });
  const outcome = h("div", { className: "stack", role: "status" });

  /** @param {string} text */
  const complain = (text) => fill(outcome, h("p", "notice problem", text));

  async function send() {
    const blank = /\{\w+\}/.exec(target.value);
    if (blank) return complain(`Put a value in place of ${blank[0]}.`);
    fill(outcome, h("p", "hint", "Sending…"));
    try {
      // Relative to this page, since a proxy may have put the server under a path.
      const response = await fetch(target.value.trim().replace(/^\/*/, "./"), {
        method,
        headers: { Authorization: `Bearer ${keyInput.value.trim()}`, Accept: "application/json", "Content-Type": "application/json" },
        body: example === undefined ? undefined : body.value,
      });
      fill(outcome, ...(response.status === 401 ? askForKey(path) : []),
        h("p", {}, h("b", {}, `Status ${response.status}.`)), h("pre", { tabIndex: 0 }, await bodyOf(response)));
    } catch {
      complain("The request got no answer. Check the path, the key and your connection.");
    }
  }

  return form("trial stack", send, field("Path and query", target), example !== undefined && field("Body", body),
    h("button", "primary", `Send ${method}`), outcome);
}
