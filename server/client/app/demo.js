// The demo's panel: the sample publishers' side of things. It is no part of a real app.
import { ApiError, call } from "./api.js";
import { button, byId, fill, h, icon, iconButton } from "./dom.js";
import { counted } from "./format.js";
import { failure, notice, statusArea } from "./notice.js";
import { session } from "./session.js";
import { onWithdrawal, pollWithdrawals } from "./withdrawals.js";

/**
 * @typedef {{host: string, url: string, name: string, about: string, disallow: boolean}} Publisher
 * @typedef {{at: string, host: string, path: string, user_agent: string, signed: boolean, status: number}} Visit
 * @typedef {{publishers: Publisher[], requests: Visit[], example_import_url: string}} State
 */

const refreshMs = 1500;
const shownVisits = 40;

const publishers = h("ul", "publishers");
const visits = h("ol", "visits");
const status = statusArea();
const trouble = statusArea();
const withdrawn = h("p", { className: "hint", role: "status" });
const example = h("a", {}, "Save a sample page");
const toggle = button("small", () => setOpen(Boolean(panel.hidden)), icon("eye"), h("span", {}, "Behind the scenes"));
const title = h("h2", { tabIndex: -1 }, "Behind the scenes");
const panel = h("aside", { className: "demo stack", hidden: true, ariaLabel: "Behind the scenes" },
  h("header", {}, title, iconButton("close", "Close the panel", () => setOpen(false))),
  h("ol", "tour",
    h("li", {}, h("b", {}, "Fetch. "), "Find recipes, and watch the requests arrive."),
    h("li", {}, h("b", {}, "Copy. "), "Ask again: no page is fetched twice."),
    h("li", {}, h("b", {}, "Withdrawal. "), "Disallow a publisher, and its recipes go."),
    h("li", {}, h("b", {}, "Import. "), example, " for yourself.")),
  trouble, h("h3", "eyebrow", "Requests that the publishers received"), visits,
  h("h3", "eyebrow", "Sample publishers and their robots.txt"), publishers, status, withdrawn);
let withdrawals = 0;
let shown = "";

/** Whether Larder reread the file. It does once a minute, and only for a site of which it holds copies. @param {string} host */
async function recheck(host) {
  try {
    /** @type {{robots: {read: boolean}[]}} */
    const { robots } = await call("POST", `/publishers/${host}/recheck`, { body: {} });
    return robots.some((file) => file.read);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return false;
  }
}

/** @param {Publisher} publisher @param {HTMLInputElement} box */
async function switchRobots({ host, name }, box) {
  const disallow = box.checked;
  try {
    await call("PUT", `/demo/publishers/${host}/robots`, { body: { disallow } });
  } catch (error) {
    box.checked = !disallow;
    return fill(status, failure(error));
  }
  const when = (await recheck(host)) ? "has reread it." : "will go by it within two minutes.";
  fill(status, notice(h("p", {}, `The robots.txt of ${name} now ${disallow ? "forbids" : "allows"} bots. Larder ${when}`)));
  refresh();
}

/** @param {Publisher} publisher */
function publisherRow(publisher) {
  const box = h("input", { type: "checkbox", role: "switch", name: publisher.host, checked: publisher.disallow, ariaLabel: `Disallow bots at ${publisher.name}` });
  box.onchange = () => switchRobots(publisher, box);
  return h("li", {},
    h("details", {}, h("summary", {}, publisher.name),
      h("p", "hint", `${publisher.about} `, h("a", { href: publisher.url, target: "_blank", rel: "noopener" }, "Visit"), " · ",
        h("a", { href: `publishers/${publisher.host}`, target: "_blank" }, "What Larder holds"))),
    h("label", "switch", "Disallow", box));
}

/** @param {Visit} visit */
const visitRow = (visit) => h("li", {},
  h("code", {}, h("b", {}, visit.host), visit.path),
  h("span", "hint", [new Date(visit.at).toLocaleTimeString(), visit.user_agent.split("/")[0], visit.signed && "signed", visit.status].filter(Boolean).join(" · ")));

async function refresh() {
  if (panel.hidden || document.hidden || !session.get().credential) return;
  try {
    /** @type {State} */
    const state = await call("GET", "/demo/publishers");
    const latest = state.requests.slice(0, shownVisits);
    fill(trouble);
    example.href = `#/saved?${new URLSearchParams({ url: state.example_import_url })}`;
    if (!publishers.children.length) fill(publishers, ...state.publishers.map(publisherRow));
    if (shown !== JSON.stringify(latest)) fill(visits, ...latest.map(visitRow), !latest.length && h("li", "hint", "None yet. Larder visits only when you ask."));
    shown = JSON.stringify(latest);
    await pollWithdrawals();
  } catch (error) {
    if (!trouble.children.length) fill(trouble, failure(error));
  }
}

/** @param {boolean} open */
function setOpen(open) {
  panel.hidden = !open;
  toggle.ariaExpanded = String(open);
  (open ? title : toggle).focus();
  refresh();
}

onWithdrawal(() => (withdrawn.textContent = `${counted(++withdrawals, "recipe")} withdrawn so far.`));
panel.addEventListener("keydown", (event) => {
  if (event.key === "Escape") setOpen(false);
});
toggle.ariaExpanded = "false";
document.head.append(h("link", { rel: "stylesheet", href: "app/demo.css", onload: () => byId("tools").prepend(toggle) }));
document.body.append(panel);
setInterval(refresh, refreshMs);
