// A program that uses every name that the third release added to the JavaScript wrapper.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { Lockbase } from "../../../ffi/web/lockbase.js";

const root = new URL("../../../", import.meta.url);
const lockbase = await Lockbase.load(new URL("target/web/lockbase.wasm", root));

test("a table and a searching handle keep their methods", () => {
  const puzzle = { deadends: ["0988"], target: "0028" };
  const maxMemory = 9e6;
  assert.equal(lockbase.generate(puzzle, { maxMemory }).levels()[0].par, null);
  const searching = lockbase.search(puzzle, { maxExpanded: 1000, maxMemory, game: true });
  for (const table of [lockbase.generateGame(puzzle, { maxMemory }), searching]) {
    assert.deepEqual(table.levels(), [{ name: "puzzle", start: "0000", par: 4 }]);
    assert.deepEqual(
      [table.deadends(), table.codeAt([0, 0, 2, 0]), table.opposite(2)],
      [["0988"], "0020", 3],
    );
    assert.deepEqual([table.isDeadend("0988"), table.isDeadend("0020")], [true, false]);
    assert.deepEqual(table.routeRuns("0020"), [{ move: 7, times: 2, next: "0028" }]);
    assert.deepEqual(table.simplestRuns("0020"), table.routeRuns("0020"));
  }
  assert.throws(() => lockbase.search(puzzle, { maxExpanded: 2 }).turns("5555"), { status: 8 });
});

test("a game's description keeps the targets beside its goal, and whether it has dead ends", () => {
  const puzzles = [
    { name: "both", goal: "0028", target: ["0001", "0002"] },
    { name: "one", target: "0028", deadends: ["0988"] },
  ];
  for (const table of [lockbase.generateGame(puzzles), lockbase.search(puzzles, { game: true })]) {
    table.choose("both");
    assert.deepEqual([table.describe().targets, table.describe().has_deadends], [["0001", "0002"], false]);
    table.choose("one");
    assert.deepEqual([table.describe().targets, table.describe().has_deadends], [[], true]);
  }
});

test("design keeps its options, and the levels of a seed", () => {
  const levels = lockbase.design(
    {},
    {
      par: [8, 12],
      rising: true,
      keepStart: true,
      randomLinks: 2,
      randomDeadends: "0%",
      placeDeadends: 60,
      minDetour: 2,
      maxRoutes: Infinity,
      minRuns: 3,
      allowStuck: false,
      count: 2,
      name: "crypt",
      seed: 0n,
      tries: 1000,
      maxMemory: 9e7,
    },
  );
  assert.deepEqual(
    levels.map(({ name, goals, expected }) => [name, goals[0], expected]),
    [
      ["crypt-1", "2080", 8],
      ["crypt-2", "3979", 12],
    ],
  );
  assert.deepEqual(levels.notes, []);
  assert.throws(() => lockbase.design({}, { par: 21 }), { status: 6 });
});

test("the package keeps its entry points", async () => {
  const { exports } = JSON.parse(String(await readFile(new URL("ffi/web/package.json", root))));
  for (const entry of ["./embedded", "./slim", "./package.json"]) assert.ok(entry in exports, entry);
});
