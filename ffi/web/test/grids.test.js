// Boards, and solving a puzzle of any size in one call.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { Lockbase } from "../lockbase.js";

/** @param {string} name */
const load = async (name) =>
  Lockbase.load(await readFile(new URL(`../../../target/web/${name}`, import.meta.url)));
const lockbase = await load("lockbase.wasm");
const reader = await load("lockbase-reader.wasm");

test("solve returns the turns and the names of the moves, or -1", () => {
  const start = [new Uint8Array([1, 1, 0]), [1, 0, 0], [0, 0, 0]];
  assert.deepEqual(lockbase.solve({ grid: "3x3", start }), { turns: 1, moves: ["r1c1"] });
  assert.deepEqual(lockbase.solve({ grid: "1x2", start: "10" }), { turns: -1, moves: [] });
  assert.equal(
    lockbase.solve({ deadends: ["0201", "0101", "0102", "1212", "2002"], target: "0202" }).turns,
    6,
  );
  assert.throws(() => lockbase.solve({ grid: "2x2", start: ["11", "1"] }), /row 2 of the 2x2 board/);
});

test("a long solution comes back whole", () => {
  const { turns, moves } = lockbase.solve({ wheels: 1024, target: "5".repeat(1024) });
  assert.deepEqual([turns, moves.length, moves.at(-1)], [5120, 5120, "1024+"]);
});

test("inspect gives each puzzle's keys and questions, and the presses of a grid of any size", () => {
  const text = [
    '{"deadends": ["1***", 988], "target": "0009", "output": -1}',
    '{"grid": "2x3", "start": ["110", "001"], "positions": 3}',
    '{"grid": "12x12", "press": "x", "torus": true}',
  ].join("\n");
  const { puzzles, notes } = lockbase.inspect(text);
  const [classic, small, big] = puzzles;
  assert.deepEqual(classic, {
    keys: { name: "puzzle-1", wheels: 4, labels: "0123456789", wrap: true, start: "0000", goals: [] },
    targets: ["0009"],
    expected: [-1],
    deadend_count: 1001,
    presses: [],
  });
  assert.match(notes.join(), /read 988 as 0988/);
  assert.deepEqual(
    [small.keys.start, small.presses[0], small.presses[4]],
    ["110/001", [0, 1, 3], [1, 3, 4, 5]],
  );
  assert.deepEqual(big.presses[0], [0, 13, 23, 133, 143]);
  assert.equal(lockbase.solve(big.keys).turns, 0);
  assert.equal(lockbase.inspect(text, { most: 2 }).puzzles.length, 2);
  assert.deepEqual(lockbase.inspect({ grid: "1x2", press: "..#" }).puzzles[0].presses, [[1], []]);
});

test("a board too large for a table can be designed and solved", () => {
  const levels = lockbase.design({ grid: "19x19" }, { par: [10, 90], rising: true, count: 3 });
  assert.deepEqual(
    levels.map((level) => [level.grid, level.expected, lockbase.solve(level).turns]),
    [10, 50, 90].map((par) => ["19x19", par, par]),
  );
  assert.throws(() => lockbase.generate(levels), /use solve/);
});

test("the reader takes boards with slashes, and has no solve", () => {
  const table = reader.open(lockbase.generate({ grid: "3x3" }).bytes());
  assert.equal(table.turns("110/100/000"), 1);
  assert.throws(() => reader.solve({ grid: "3x3" }), /no generator/);
});
