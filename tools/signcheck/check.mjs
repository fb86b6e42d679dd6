// Has Cloudflare's verifier check the requests that a running Larder sends.
// Usage: node check.mjs PATH_TO_LARDER
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { verify } from "web-bot-auth";
import { verifierFromJWK } from "web-bot-auth/crypto";

const recipe = { "@type": "Recipe", name: "Hummus", recipeIngredient: ["400g chickpeas"], recipeInstructions: "Blend." };

/** @type {Request[]} */
const received = [];
const publisher = createServer((request, response) => {
  const path = request.url.split("?")[0];
  if (path === "/search") {
    return response.end(JSON.stringify({ results: [{ url: `${origin}/hummus` }] }));
  }
  received.push(new Request(origin + request.url, { headers: request.headers }));
  if (path === "/moved") response.writeHead(302, { location: "/hummus" });
  response.end(path === "/robots.txt" ? "" : `<script type="application/ld+json">${JSON.stringify(recipe)}</script>`);
});
await once(publisher.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${publisher.address().port}`;

const data = mkdtempSync(join(tmpdir(), "larder-signcheck-"));
const larder = spawn(
  process.argv[2],
  ["serve", "--listen=127.0.0.1:0", `--data=${data}`, "--api-key=key", "--admin-key=key", "--allow-network=127.0.0.1",
    "--public-url=https://larder.example", `--searxng-url=${origin}`],
  { stdio: ["ignore", "ignore", "pipe"], timeout: 60_000 },
);

async function listeningURL() {
  for await (const line of createInterface(larder.stderr)) {
    const url = line.match(/msg=listening url=(\S+)/)?.[1];
    if (url) return url;
  }
  throw new Error("Larder did not start");
}

try {
  const url = await listeningURL();
  const post = async (path, body) => {
    const response = await fetch(url + path, { method: "POST", headers: { authorization: "Bearer key" }, body: JSON.stringify(body) });
    assert.ok(response.ok, await response.text());
  };
  await post("/v1/imports", { user: "someone", url: `${origin}/moved` });
  await post("/v1/suggestions", { dishes: ["hummus"] });
  const fromFeeds = once(publisher, "request", { signal: AbortSignal.timeout(20_000) });
  await post("/admin/v1/feeds", { url: `${origin}/feed` });
  await fromFeeds;

  const directory = await (await fetch(`${url}/.well-known/http-message-signatures-directory`)).json();
  const verifier = await verifierFromJWK(directory.keys[0]);
  for (const request of received) {
    await verify(request, verifier);
    console.log("verified", request.headers.get("user-agent").split("/")[0], new URL(request.url).pathname);
  }
  assert.equal(new Set(received.map((request) => request.headers.get("user-agent"))).size, 3, "all three agents");
  await assert.rejects(verify(new Request("http://another.example/", { headers: received[0].headers }), verifier));
} finally {
  larder.kill();
  await once(larder, "exit");
  publisher.close();
  rmSync(data, { recursive: true });
}
