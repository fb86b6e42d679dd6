import { byId, fill, iconButton } from "./dom.js";
import { endSession, session, sessionEvents } from "./session.js";
import { signInScreen } from "./signin.js";

const signIn = signInScreen(signedIn);

/** The screens are loaded only once it is known whose they are. @type {typeof import("./screens.js") | undefined} */
let screens;
/** Whose screens, or whose address, this page holds. */
let owner = session.get().user;

function signedIn() {
  const { user } = session.get();
  if (owner !== user && (owner || screens)) return startAfresh();
  owner = user;
  route();
}

/** A new page is the one sure way to leave nothing of the last person. */
function startAfresh() {
  history.replaceState(null, "", location.pathname);
  document.body.hidden = true;
  location.reload();
}

async function route() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key !== null) {
    history.replaceState(null, "", location.pathname);
    endSession();
    signIn.signIn(key);
  }
  if (session.get().credential) screens ??= await import("./screens.js");
  const open = session.get().credential !== "";
  document.body.classList.toggle("signed-in", open);
  signIn.element.hidden = open;
  if (open) return screens?.show();
  screens?.hide();
  document.title = "Sign in · Larder";
  signIn.element.querySelector("h1")?.focus();
}

sessionEvents.addEventListener("expired", () => {
  endSession();
  signIn.expired();
  route();
});
addEventListener("hashchange", route);
// The Back button can wake a page that was put away before its person signed out.
addEventListener("pageshow", (event) => event.persisted && session.get().user !== owner && startAfresh());
history.scrollRestoration = "manual";

byId("tools").append(iconButton("leave", "Sign out", () => {
  endSession();
  session.set({ credential: "", user: "" });
  startAfresh();
}));
signIn.element.hidden = session.get().credential !== "";
fill(byId("screens"), signIn.element);
route();
