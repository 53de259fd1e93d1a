// The npm package, installed elsewhere: the manual's example under Node, strict tsc and Vite.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

const web = fileURLToPath(new URL("../", import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "lockbase-"));
after(() => rmSync(cwd, { recursive: true }));

/** @type {(program: string, ...words: string[]) => string} */
const run = (program, ...words) => execFileSync(program, words, { cwd, encoding: "utf8" });

const example = readFileSync(`${web}../../docs/embedding.md`, "utf8").split("```js\n")[1].split("```")[0];
run("npm", "pack", "--silent", web);
const [tarball] = readdirSync(cwd);
writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
writeFileSync(join(cwd, "main.js"), example);
run("npm", "install", "--silent", "--offline", `./${tarball}`);

test("it runs under Node", () => {
  assert.equal(run("node", "main.js"), "6\n{ move: 0, next: '1000' }\n");
});

test("its types pass strict tsc, and catch a mistake", () => {
  const puzzles = readFileSync(`${web}test/puzzles.ts.txt`, "utf8");
  writeFileSync(join(cwd, "main.ts"), `${example}// @ts-expect-error\ntable.turns(5);\n${puzzles}`);
  assert.equal(
    run(`${web}node_modules/.bin/tsc`, "--strict", "--noEmit", "--module", "nodenext", "main.ts"),
    "",
  );
});

test("Vite bundles it with its wasm", () => {
  writeFileSync(join(cwd, "index.html"), '<script type="module" src="./main.js"></script>');
  run(`${web}node_modules/.bin/vite`, "build");
  assert.ok(readdirSync(join(cwd, "dist/assets")).some((name) => name.endsWith(".wasm")));
});
