// The npm package, installed elsewhere: the manual's examples under Node, strict tsc and bundlers.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import * as vite8 from "vite";
import * as vite7 from "vite7";
import { browser, serve } from "./browser.js";

const web = fileURLToPath(new URL("../", import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "lockbase-"));
after(() => rmSync(cwd, { recursive: true }));

/** @type {(program: string, ...words: string[]) => string} */
const run = (program, ...words) => execFileSync(program, words, { cwd, encoding: "utf8", stdio: "pipe" });
/** @type {(name: string, text: string) => void} */
const write = (name, text) => writeFileSync(join(cwd, name), text);
/** @type {(path: string) => string[]} */
const examplesIn = (path) =>
  Array.from(readFileSync(path, "utf8").matchAll(/```js\n(.*?)```/gs), (found) => found[1]);

const [hintsExample, example, editorExample, solveExample, readerForVite, readerForEsbuild] = examplesIn(
  `${web}../../docs/embedding.md`,
);
// CI tests the tarball of a release. Otherwise one is packed from the source.
if (process.env.LOCKBASE_TARBALL) cpSync(process.env.LOCKBASE_TARBALL, join(cwd, "lockbase.tgz"));
else run("npm", "pack", "--silent", web);
const [tarball] = readdirSync(cwd);
write("package.json", '{ "type": "module" }');
run("npm", "install", "--silent", "--offline", `./${tarball}`);

/** A line that shows that the module runs, in either build. */
const classic = JSON.stringify([...readFileSync(`${web}../../data/classic.lockbase`)]);
const ask = `console.log(lockbase.open(new Uint8Array(${classic})).turns("0202"));`;

/**
 * What a page logs first, or else the message of what it throws.
 * @param {string} url
 */
async function firstWordsOf(url) {
  const page = await browser.newPage();
  const words = new Promise((resolve) => {
    page.on("console", (message) => message.type() === "log" && resolve(message.text()));
    page.on("pageerror", (error) => resolve(error.message));
    setTimeout(resolve, 30_000, "nothing, for 30 seconds").unref();
  });
  await page.goto(url);
  return words.finally(() => page.close());
}

/** @param {string} script */
function writePage(script) {
  write("main.js", script);
  write("index.html", '<script type="module" src="./main.js"></script>');
}

test("it runs under Node, and has its README and its package.json", () => {
  cpSync(`${web}../../data`, join(cwd, "data"), { recursive: true });
  write("main.js", hintsExample);
  assert.match(run("node", "main.js"), /^14 turns left: play left\n(.*\n){12}1 turns left: .*\n$/);
  write("main.js", example);
  assert.equal(run("node", "main.js"), "6\n{ move: 0, next: '1000' }\n");
  write("main.js", example + editorExample);
  assert.match(run("node", "main.js"), /\n24\n/);
  write("main.js", example + solveExample);
  assert.match(run("node", "main.js"), /\n{ turns: 1, moves: \[ 'r1c1' \] }\n44\n$/);
  write("main.js", examplesIn(join(cwd, "node_modules/lockbase/README.md"))[0]);
  assert.equal(run("node", "main.js"), "20\n");
  assert.equal(createRequire(join(cwd, "main.js"))("lockbase/package.json").name, "lockbase");
});

test("its types pass strict tsc, with or without the DOM's, and catch a mistake", () => {
  const tsc = (/** @type {string} */ lib) =>
    run(
      `${web}node_modules/.bin/tsc`,
      "--strict",
      "--noEmit",
      "--module",
      "nodenext",
      "--lib",
      lib,
      "main.ts",
    );
  const uses = example + editorExample + solveExample + readFileSync(`${web}test/puzzles.ts.txt`, "utf8");
  write("main.ts", `${uses}new Blob([table.bytes()]);\nawait Lockbase.load(new URL(location.href));`);
  assert.equal(tsc("es2022,dom"), "");
  write("main.ts", `${uses}declare const console: { log(...values: unknown[]): void };`);
  assert.equal(tsc("es2022"), "");
});

for (const [name, vite] of Object.entries({ vite7, vite8 })) {
  const config = { root: cwd, configFile: false, logLevel: "silent", cacheDir: `node_modules/.${name}` };

  /** @param {string} script */
  const inDevelopment = async (script) => {
    writePage(script);
    process.env.NODE_ENV = "development";
    const server = await vite.createServer({
      ...config,
      optimizeDeps: { force: true },
      server: { host: "127.0.0.1", port: 0 },
    });
    await server.listen();
    return firstWordsOf(server.resolvedUrls.local[0]).finally(() => server.close());
  };

  /** @param {string} script */
  const whenBuilt = async (script) => {
    writePage(script);
    process.env.NODE_ENV = "production";
    await vite.build(config);
    return firstWordsOf(`${await serve(join(cwd, "dist"))}/index.html`);
  };

  test(`Vite ${vite.version} serves it, and builds it with the module as a file`, async () => {
    assert.equal(await inDevelopment(example), "6");
    assert.equal(await whenBuilt(example), "6");
    assert.ok(readdirSync(join(cwd, "dist/assets")).some((asset) => asset.endsWith(".wasm")));
  });

  test(`Vite ${vite.version} follows the recipe for the reader`, async () => {
    assert.equal(await inDevelopment(readerForVite + ask), "6");
    assert.equal(await whenBuilt(readerForVite + ask), "6");
  });

  test(`Vite ${vite.version} builds a worker with either form`, async () => {
    const start = `new Worker(new URL("./worker.js", import.meta.url), { type: "module" })`;
    for (const form of ["lockbase", "lockbase/embedded"]) {
      const work = `Lockbase.load().then((lockbase) => postMessage(lockbase.search({}).turns("0202")));`;
      write("worker.js", `import { Lockbase } from "${form}"; ${work}`);
      assert.equal(await whenBuilt(`${start}.onmessage = ({ data }) => console.log(data);`), "4");
    }
  });

  test(`under Vite ${vite.version}, a wrong URL is explained`, async () => {
    const words = await inDevelopment(example.replace("load()", 'load("/absent.wasm")'));
    assert.match(words, /absent.wasm gave .*the URL of "lockbase\/lockbase.wasm"/);
  });
}

/**
 * Bundles a script into a folder of its own, and gives that.
 * @param {string} script
 * @param {esbuild.BuildOptions} [options]
 */
async function bundle(script, options) {
  const outdir = mkdtempSync(join(cwd, "out-"));
  writePage(script);
  await esbuild.build({
    absWorkingDir: cwd,
    entryPoints: ["main.js"],
    bundle: true,
    format: "esm",
    outdir,
    ...options,
  });
  writeFileSync(join(outdir, "index.html"), readFileSync(join(cwd, "index.html")));
  return outdir;
}

/** @param {string} folder */
const inBrowser = async (folder) => firstWordsOf(`${await serve(folder)}/index.html`);

test("esbuild bundles it for a browser and for Node", async () => {
  assert.equal(await inBrowser(await bundle(example, { minify: true })), "6");
  assert.match(run("node", join(await bundle(example, { platform: "node" }), "main.js")), /^6\n/);
  assert.equal(await inBrowser(await bundle(example, { conditions: ["development"] })), "6");
  const withNoAwait = 'import { Lockbase } from "lockbase"; Lockbase.load().then((lockbase) => {';
  assert.equal(await inBrowser(await bundle(`${withNoAwait} ${ask} });`, { format: "iife" })), "6");
});

test("esbuild follows the recipe for the reader, and leaves the larger module out", async () => {
  const folder = await bundle(readerForEsbuild + ask, { loader: { ".wasm": "binary" } });
  assert.equal(await inBrowser(folder), "6");
  assert.ok(statSync(join(folder, "main.js")).size < 300_000);
});

test("a bundle that leaves the module behind says what to do, and that works", async () => {
  const options = { conditions: ["production"] };
  assert.match(await inBrowser(await bundle(example, options)), /404.*import from "lockbase\/embedded"/);
  assert.equal(
    await inBrowser(await bundle(example.replace('"lockbase"', '"lockbase/embedded"'), options)),
    "6",
  );
});
