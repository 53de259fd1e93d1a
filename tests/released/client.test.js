// A program that uses every name of the first release's JavaScript wrapper.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { Lockbase, LockbaseError, Table } from "../../ffi/web/lockbase.js";

/** @param {string} path */
const read = (path) => readFile(new URL(`../../${path}`, import.meta.url));

test("every released name still works", async () => {
  const wasm = await read("target/web/lockbase.wasm");
  const lockbase = await Lockbase.load(wasm);
  const table = lockbase.generate("deadends = [0201, 0101, 0102, 1212, 2002], goal = 0202");
  assert.ok(table instanceof Table);
  assert.deepEqual([table.start(), table.turns("0000"), table.turns("0201")], ["0000", 6, "dead-end"]);
  assert.deepEqual(table.turnsMany(new BigUint64Array([0n, 201n])), new BigInt64Array([6n, -2n]));
  assert.deepEqual([table.play("0000", 1), table.hint("0000")], ["9000", { move: 0, next: "1000" }]);
  assert.deepEqual([table.route("0203"), table.route("0201")], [["0203", "0202"], null]);
  assert.equal(table.pick({ least: 20, most: 20, minDetour: 0, seed: 1 }), "5757");
  const { name, labels, wrap, default_moves, moves, goals } = table.describe();
  assert.deepEqual(
    [name, labels[3], wrap[3], default_moves, moves[1], goals],
    ["puzzle", "0123456789", true, true, "1-", ["0202"]],
  );
  assert.throws(
    () => table.turns("x"),
    (error) => error instanceof LockbaseError && error.status === 3,
  );
  table.close();

  const raw = new Lockbase((await WebAssembly.instantiate(wasm)).instance.exports);
  const handle = raw.call("generate", (out) => ["0001", out], 4).getUint32(0, true);
  assert.equal(new Table(raw, handle).turns("0002"), 4);

  const reader = await Lockbase.load(await read("target/web/lockbase-reader.wasm"));
  const pack = reader.open(await read("tests/golden/dense.lockbase"));
  assert.deepEqual([pack.sets().length, pack.sets(3).length], [4, 3]);
  pack.choose(pack.sets()[2]);
  assert.equal(pack.start(), "βAD");
  assert.equal(new LockbaseError(4, "why").message, "why");
});
