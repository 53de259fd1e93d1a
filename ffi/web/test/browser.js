// A headless Chromium, and a server of files for it to visit.

import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** @type {Record<string, string>} */
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? String(execSync("command -v chromium")).trim(),
});
after(() => browser.close());

/**
 * Serves a folder for as long as the tests run, and gives its address.
 * @param {string} folder
 */
export async function serve(folder) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "/", "http://localhost").pathname;
    const body = await readFile(`${folder}${path}`).catch(() => null);
    response
      .writeHead(body ? 200 : 404, { "content-type": types[extname(path)] ?? "application/octet-stream" })
      .end(body);
  }).listen(0, "127.0.0.1");
  await once(server.unref(), "listening");
  return `http://127.0.0.1:${Object(server.address()).port}`;
}
