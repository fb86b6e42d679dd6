// Has the browser keep the page itself, so that it can be reloaded in a shop. worker.js does the keeping.

/** @typedef {{createPolicy: (name: string, rules: {createScriptURL: () => string}) => {createScriptURL: (url: string) => string}}} TrustedTypes */

const script = "app/worker.js";
let asked = false;

export function keepPageOffline() {
  if (asked) return;
  asked = true;
  // The page's policy takes a script's address only from here, and this gives no other.
  const { trustedTypes } = /** @type {{trustedTypes?: TrustedTypes}} */ (globalThis);
  const trusted = trustedTypes?.createPolicy("worker", { createScriptURL: () => script }).createScriptURL(script);
  // Browsers refuse on plain HTTP, and some in a private window. The list then lasts until a reload.
  navigator.serviceWorker?.register(trusted ?? script, { scope: "app" }).catch(() => {});
}
