// A program that uses every name that the second release added to the JavaScript wrapper.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { Lockbase } from "../../../ffi/web/lockbase.js";

/** @param {string} path */
const read = (path) => readFile(new URL(`../../../${path}`, import.meta.url));

test("every name of the second release still works", async () => {
  const lockbase = await Lockbase.load(await read("target/web/lockbase.wasm"));
  const game = lockbase.generateGame({ deadends: new Set([988]), target: "0028" });
  assert.equal(game.notes().length, 1);
  assert.deepEqual(game.wheels(), [10, 10, 10, 10]);
  assert.deepEqual(game.positions("0028"), [0, 0, 2, 8]);
  assert.equal(game.moveCount(), 8);
  assert.deepEqual(game.offsets(7), [0, 0, 0, -1]);
  assert.deepEqual(game.bestMoves("0000"), [4, 7]);
  assert.deepEqual(game.hintAfter("0009", 7), { move: 7, next: "0008" });
  assert.deepEqual(game.routeMoves("0000"), [4, 4, 7, 7]);
  assert.deepEqual(game.simplestMoves("0020"), [7, 7]);
  assert.equal(game.routeMoves("0988"), null);
  assert.equal(game.countRoutes("0000"), 6n);
  assert.deepEqual(game.turnsMany(["0000", 988, 10000n]), new BigInt64Array([4n, -2n, -1n]));
  assert.equal(game.pick({ least: 20, most: Infinity }), "5573");

  const bytes = game.bytes();
  assert.ok(bytes instanceof Uint8Array);
  assert.equal(lockbase.open(bytes.slice().buffer).turns("0000"), 4);
  assert.deepEqual(lockbase.generate([{ name: "a" }, { name: "b" }]).sets(), ["a", "b"]);
  assert.throws(() => game.play("0000", -1), RangeError);
  assert.throws(() => game.turns(202), TypeError);
});

test("the package keeps its entry points", async () => {
  const { name, exports } = JSON.parse(String(await read("ffi/web/package.json")));
  assert.equal(name, "lockbase");
  for (const entry of [".", "./lockbase.wasm", "./lockbase-reader.wasm"]) assert.ok(entry in exports, entry);
});
