import { ApiError, call, session } from "./api.js";
import { field, fill, form, h, heading } from "./dom.js";
import { busy, failure, statusArea } from "./notice.js";
import { remembered } from "./storage.js";

const deviceUser = remembered("localStorage", "user", "");

const refusal = () => new ApiError(401, { detail: "That key or token was not accepted. Copy it again in full, or get a new token: each lasts an hour." });

/** Tells the API key from a token by asking for a token, which only the key may do. @param {string} credential */
async function openSession(credential) {
  // A header cannot carry anything else.
  if (!/^[ -~]+$/.test(credential)) throw refusal();
  if (!deviceUser.get()) deviceUser.set(`browser-${crypto.getRandomValues(new Uint32Array(4)).join("-")}`);
  try {
    await call("POST", "/v1/tokens", { credential, body: { user: deviceUser.get() } });
    session.set({ credential, user: deviceUser.get() });
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) throw refusal();
    if (!(error instanceof ApiError && error.status === 403)) throw error;
    session.set({ credential, user: "" });
  }
}

/** @param {() => void} signedIn */
export function signInScreen(signedIn) {
  const input = h("input", { id: "credential", type: "password", required: true, autocomplete: "off" });
  const status = statusArea();
  const whereFrom = "demo" in document.body.dataset
    ? "The demo printed a link that signs you in. Open that, or paste the key from it."
    : "The recipes here are not a public website. Paste a user's token from your app's back end, or the API key.";

  /** @param {string} typed */
  async function signIn(typed) {
    fill(status, busy("Signing in…"));
    try {
      await openSession(typed.trim().replace(/^(Authorization:\s*)?Bearer\s+/i, ""));
      input.value = "";
      fill(status);
      signedIn();
    } catch (error) {
      fill(status, failure(error, error instanceof ApiError && error.status === 401 ? undefined : () => signIn(typed)));
    }
  }

  return {
    element: form("panel stack signin", () => signIn(input.value), heading("Welcome to Larder"), h("p", "lede", whereFrom),
      field("Token or API key", input), h("button", "primary", "Sign in"), status,
      h("p", "hint", "Your sign-in lasts until you close this tab. ", h("a", { href: "/docs" }, "API docs"))),
    signIn,
    expired: () => fill(status, failure(new ApiError(401, { detail: "Your sign-in has expired. Paste a new token or key." }))),
  };
}
