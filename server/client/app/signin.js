import { ApiError, describeSession } from "./api.js";
import { field, fill, form, h, heading } from "./dom.js";
import { failure, requestArea } from "./notice.js";
import { session } from "./session.js";
import { remembered } from "./storage.js";

/** Who the person is when they hold the API key, which names nobody. */
const deviceUser = remembered("localStorage", "user", "");

const refusal = () => new ApiError(0, { detail: "That key was not accepted. Copy it again in full, or ask for a new sign-in link: each lasts an hour." }, true);

/** @param {string} credential @param {AbortSignal} signal */
async function openSession(credential, signal) {
  // A header cannot carry anything else.
  if (!/^[ -~]+$/.test(credential)) throw refusal();
  const described = await describeSession(credential, signal).catch((error) => {
    throw error instanceof ApiError && error.status === 401 ? refusal() : error;
  });
  if (!deviceUser.get()) deviceUser.set(`browser-${crypto.getRandomValues(new Uint32Array(4)).join("-")}`);
  session.set({ user: deviceUser.get(), ...described, credential });
}

/** @param {() => void} signedIn */
export function signInScreen(signedIn) {
  const input = h("input", { id: "credential", type: "password", required: true, autocomplete: "off" });
  const status = requestArea();
  const whereFrom = "demo" in document.body.dataset
    ? "The demo printed a link that signs you in. Open it, or paste it here."
    : "The recipes here are not a public website. Open your sign-in link, or paste it or your key here.";

  /** @param {string} typed A key or a token, alone or as it stands in a link or a header. */
  const signIn = (typed) => status.run("Signing in…", async (signal) => {
    const [, linked] = typed.split("#key=");
    await openSession((linked ? new URLSearchParams(`key=${linked}`).get("key") ?? "" : typed).trim().replace(/^(Authorization:\s*)?Bearer\s+/i, ""), signal);
    input.value = "";
    signedIn();
  });

  return {
    element: form("panel stack signin", () => signIn(input.value), heading("Welcome to Larder"), h("p", "lede", whereFrom),
      field("Sign-in link or key", input), h("button", "primary", "Sign in"), status.element,
      h("p", "hint", "Your sign-in lasts until you close this tab. ", h("a", { href: "docs" }, "API docs"))),
    signIn,
    expired: () => fill(status.element, failure(new ApiError(401, {}))),
  };
}
