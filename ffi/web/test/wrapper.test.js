// The JavaScript wrapper, over both builds of the module.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { Lockbase } from "../lockbase.js";

/** @param {string} path */
const read = (path) => readFile(new URL(`../../../${path}`, import.meta.url));

test("the reader is under 110 KiB and answers from a file", async () => {
  const wasm = await read("target/web/lockbase-reader.wasm");
  assert.ok(wasm.length < 110 * 1024, `${wasm.length} bytes`);
  const lockbase = await Lockbase.load(wasm);
  const table = lockbase.open(await read("data/classic.lockbase"));
  assert.deepEqual([table.turns("0202"), table.turns("0201")], [6, "dead-end"]);
  assert.deepEqual([...table.turnsMany(new BigUint64Array([9n, 201n, 10000n]))], [1n, -2n, -1n]);
  assert.deepEqual([table.route("0002"), table.route("0201")], [["0000", "0001", "0002"], null]);
  assert.equal(table.pick({ least: 6, minDetour: 2 }), "0202");
  assert.throws(() => table.turns("02x2"), /"x" on wheel 3/);
  assert.throws(() => lockbase.generate(""), /no generator/);
  table.close();
  table.close();
  for (const call of [() => table.start(), () => table.bytes(), () => table.hint("0000")])
    assert.throws(call, { status: 1, message: "the table is closed" });
});

test("the generator handles locks that natively take threads, and huge ones", async () => {
  const lockbase = await Lockbase.load(await read("target/web/lockbase.wasm"));
  assert.equal(lockbase.generate('wheels = 7\ndeadends = ["1******"]').turns("2000000"), 8);
  assert.equal(lockbase.generate("wheels = 19").turns("9".repeat(19)), 19);
  assert.throws(() => lockbase.generate('wheels = 12\ngoals = ["000000000001", "000000000002"]'), /memory/);
});

test("a lock of 63 linked wheels is made in the generator and played in the reader", async () => {
  // Each move flips a wheel and the next, so flipping the first alone takes them all.
  const wheels = [...Array(63).keys()];
  const moves = wheels.map((move) => wheels.map((wheel) => Number(wheel === move || wheel === move + 1)));
  const generator = await Lockbase.load(await read("target/web/lockbase.wasm"));
  const reader = await Lockbase.load(await read("target/web/lockbase-reader.wasm"));
  const table = reader.open(generator.generate({ positions: 2, moves }).bytes());
  const first = "1".padEnd(63, "0");
  assert.deepEqual([table.turns(first), table.route(first)?.length], [63, 64]);
  assert.deepEqual([...table.turnsMany([2n ** 62n, 1n])], [63n, 1n]);
});

test("arguments come in any usual form, or are refused", async () => {
  const lockbase = await Lockbase.load(await read("target/web/lockbase.wasm"));
  const made = lockbase.generate({ deadends: new Set(["0201", "0101", "0102", "1212", "2002"]) });
  const table = lockbase.open(made.bytes().slice().buffer);
  assert.ok(Number(table.turns(String(table.pick({ least: 5, most: Infinity })))) >= 5);
  for (const codes of [[202, 9], ["0202", 9n], new Uint32Array([202, 9])]) {
    assert.deepEqual([...table.turnsMany(codes)], [6n, 1n]);
  }
  assert.throws(() => table.turnsMany([1, 1.5]), /codes\[1\]/);
  assert.throws(() => table.play("0000", -1), /move must be/);
  assert.throws(() => table.turns(Object(202)), /must be a string/);
  assert.throws(() => lockbase.open(Object("file")), /ArrayBuffer/);
});

test("freeing the null of a refused allocation does nothing", async () => {
  const { exports } = (await WebAssembly.instantiate(await read("target/web/lockbase-reader.wasm"))).instance;
  const tooMany = 2 ** 32 - 8;
  assert.equal(exports.lockbase_alloc(tooMany), 0);
  exports.lockbase_free(0, tooMany);
  exports.lockbase_free(0, 8);
  assert.equal(new Lockbase(exports).open(await read("data/classic.lockbase")).turns("0202"), 6);
});

test("a game gives its shape, routes and notes", async () => {
  const lockbase = await Lockbase.load(await read("target/web/lockbase.wasm"));
  const game = lockbase.generateGame('deadends = [988], target = "0028"');
  assert.match(game.notes()[0], /0988/);
  assert.deepEqual(
    [game.wheels(), game.positions("0028")],
    [
      [10, 10, 10, 10],
      [0, 0, 2, 8],
    ],
  );
  assert.deepEqual([game.moveCount(), game.offsets(7)], [8, [0, 0, 0, -1]]);
  assert.deepEqual([game.bestMoves("0000"), game.bestMoves("0028")], [[4, 7], []]);
  assert.deepEqual(game.hintAfter("0009", 7), { move: 7, next: "0008" });
  assert.deepEqual(game.routeMoves("0020"), [7, 7]);
  assert.match(game.simplestMoves("0000").join(""), /^(4477|7744)$/);
  assert.equal(game.countRoutes("0000"), 6n);
  const gears = String(await read("data/gears.toml")).replace(/^goals.*/m, "");
  assert.equal(lockbase.generateGame(gears).turns("524"), 13);
});
