// WebKitGTK, driven through its WebDriver server on a screen of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { after } from "node:test";
import { eventually } from "./eventually.js";

/** @import { Driver } from "./visitor.js" */

/** @type {Record<string, string>} WebDriver's characters for the keys that have none. */
const KEYS = {
  Enter: "\uE007",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
};

const port = await freePort();
const server = spawn(
  "xvfb-run",
  ["-a", "-s", "-screen 0 1280x1100x24", "WebKitWebDriver", `--port=${port}`],
  {
    detached: true,
    stdio: "ignore",
  },
);
await once(server, "spawn");
after(() => process.kill(-Number(server.pid)));
await eventually(() => send("GET", "status"));

async function freePort() {
  const holder = createServer().listen(0, "127.0.0.1");
  await once(holder, "listening");
  const { port } = Object(holder.address());
  await once(holder.close(), "close");
  return port;
}

/** @type {(method: string, path: string, body?: object) => Promise<any>} */
async function send(method, path, body) {
  const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
  return value;
}

/** @returns {Promise<Driver>} */
export async function webkit() {
  const { sessionId } = await send("POST", "session", { capabilities: {} });
  /** @type {(path: string, body?: object) => Promise<any>} */
  const post = (path, body = {}) => send("POST", `session/${sessionId}/${path}`, body);
  /** @param {string} value */
  const find = async (value) => Object.values(await post("element", { using: "css selector", value }))[0];
  await post("window/rect", { width: 1100, height: 1000 });
  return {
    goto: (url) => post("url", { url }),
    reload: () => post("refresh"),
    // WebKit's own buttons skip the entries that were made by a script's events, as some are here.
    back: () => post("execute/sync", { script: "history.back()", args: [] }),
    forward: () => post("execute/sync", { script: "history.forward()", args: [] }),
    click: async (selector) => post(`element/${await find(selector)}/click`),
    upload: async (selector, text) => post(`element/${await find(selector)}/value`, { text }),
    press: (key) => {
      const actions = ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] ?? key }));
      return post("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    run: (script, value = null) =>
      post("execute/sync", { script: `return (${script})(arguments[0])`, args: [value] }),
    close: () => send("DELETE", `session/${sessionId}`),
  };
}
