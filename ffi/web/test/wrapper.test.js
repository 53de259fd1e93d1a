// The JavaScript wrapper, over both builds of the module.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { Lockbase } from "../lockbase.js";

/** @param {string} path */
const read = (path) => readFile(new URL(`../../../${path}`, import.meta.url));

test("the reader is under 100 KiB and answers from a file", async () => {
  const wasm = await read("target/web/lockbase-reader.wasm");
  assert.ok(wasm.length < 100 * 1024, `${wasm.length} bytes`);
  const lockbase = await Lockbase.load(wasm);
  const table = lockbase.open(await read("data/classic.lockbase"));
  assert.deepEqual([table.turns("0202"), table.turns("0201")], [6, "dead-end"]);
  assert.deepEqual([...table.turnsMany(new BigUint64Array([9n, 201n, 10000n]))], [1n, -2n, -1n]);
  assert.deepEqual([table.route("0002"), table.route("0201")], [["0000", "0001", "0002"], null]);
  assert.equal(table.pick({ least: 6, minDetour: 2 }), "0202");
  assert.throws(() => table.turns("02x2"), /"x" on wheel 3/);
  assert.throws(() => lockbase.generate(""), /no generator/);
  table.close();
  assert.throws(() => table.start(), /null/);
});

test("the generator handles locks that natively take threads, and huge ones", async () => {
  const lockbase = await Lockbase.load(await read("target/web/lockbase.wasm"));
  assert.equal(lockbase.generate('wheels = 7\ndeadends = ["1******"]').turns("2000000"), 8);
  assert.equal(lockbase.generate("wheels = 19").turns("9".repeat(19)), 19);
  assert.throws(() => lockbase.generate('wheels = 12\ngoals = ["000000000001", "000000000002"]'), /memory/);
});

test("the example in the manual runs", async () => {
  const manual = String(await read("docs/embedding.md"));
  const snippet = manual
    .split("```js\n")[1]
    .split("```")[0]
    .replace(/^import .*\n/, "");
  /** @type {unknown[][]} */
  const printed = [];
  const fetch = async (/** @type {string} */ name) => new Response(await read(`target/web/${name}`));
  const run = new Function("Lockbase", "fetch", "console", `return (async () => {${snippet}})()`);
  await run(Lockbase, fetch, { log: (/** @type {unknown[]} */ ...values) => printed.push(values) });
  assert.deepEqual(printed, [[6], [{ move: 0, next: "1000" }]]);
});
