// What a level editor uses: searching, designing, and the parts of a level.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { Lockbase } from "../lockbase.js";

/** @param {string} name */
const load = async (name) =>
  Lockbase.load(await readFile(new URL(`../../../target/web/${name}`, import.meta.url)));
const lockbase = await load("lockbase.wasm");
const reader = await load("lockbase-reader.wasm");

const LIMIT = 8;
const pack = [
  { name: "hall", goal: "0028", deadends: ["0988", "0001"] },
  {
    name: "shut",
    labels: "ABC",
    wrap: false,
    goal: "B",
    start: "C",
    moves: [{ turn: [1], reversible: false }],
  },
  { name: "open", start: "0005", deadends: ["1***"] },
];

for (const [kind, table] of Object.entries({
  "a table in the reader": reader.open(lockbase.generate(pack).bytes()),
  "a search handle": lockbase.search(pack),
})) {
  test(`${kind} lists its levels and their parts`, () => {
    table.choose("hall");
    assert.deepEqual(table.levels(), [
      { name: "hall", start: "0000", par: 4 },
      { name: "shut", start: "C", par: "unreachable" },
      { name: "open", start: "0005", par: null },
    ]);
    assert.deepEqual(table.deadends(), ["0001", "0988"]);
    assert.deepEqual([table.codeAt([0, 0, 2, 8]), table.opposite(7)], ["0028", 6]);
    assert.throws(() => table.codeAt([0, 0, 2, 10]), /wheel 4/);
    assert.throws(() => table.codeAt([0, 0.5, 2, 1]), /positions\[1\]/);
    assert.deepEqual(table.routeRuns("0020"), [{ move: 7, times: 2, next: "0028" }]);
    assert.deepEqual([table.routeRuns("0028"), table.routeRuns("0001")], [[], null]);
    table.choose("shut");
    assert.equal(table.opposite(0), null);
    table.choose("open");
    assert.deepEqual([table.deadends().length, table.deadends().at(-1)], [1000, "1999"]);
    assert.deepEqual(table.hint("0006"), { move: 7, next: "0005" });
  });
}

test("twelve plates get their par, hints and routes with no table, within a bound", () => {
  // Each plate drags the next one the other way.
  const plates = [...Array(12).keys()];
  const moves = plates.map((move) => plates.map((at) => Number(at === move) - Number(at === move + 1)));
  const puzzle = { positions: 7, wrap: false, moves, start: "133333333335", goal: "333333333333" };
  const lock = lockbase.search(puzzle, { maxMemory: 1 << 22 });
  assert.equal(lock.turns(lock.start()), 22);
  assert.equal(lock.turns(lock.hint(lock.start()).next), 21);
  assert.equal(lock.simplestRuns(lock.start()).length, 11);
  assert.throws(() => lock.bytes(), /is a search handle/);

  const hasty = lockbase.search(puzzle, { maxExpanded: 10 });
  assert.throws(() => hasty.turns(hasty.start()), { status: LIMIT, message: /limit of 10 expanded codes/ });
  assert.throws(() => hasty.levels(), /: puzzle: the search reached its limit.*; raise maxExpanded$/);
  assert.equal(hasty.isDeadend(hasty.start()), false);
  assert.equal(hasty.turns("333333333334"), 1);
  const asGame = lockbase.search({ target: "0202" }, { game: true, maxExpanded: Infinity });
  assert.equal(asGame.turns(asGame.start()), 4);
});

test("design gives puzzles that carry their par, or says why not", () => {
  const plates = { wheels: 4, positions: 7, wrap: false, goal: "3333", meta: { act: 1 } };
  const levels = lockbase.design(plates, {
    par: [6, 12],
    randomLinks: 4,
    rising: true,
    count: 3,
    seed: 2n ** 63n,
  });
  assert.deepEqual(
    [levels.map((level) => level.expected), levels[2].meta, levels.notes],
    [[6, 9, 12], { act: 1 }, []],
  );
  assert.deepEqual(
    lockbase.generate(levels).levels(),
    levels.map(({ name, start, expected }) => ({ name, start, par: expected })),
  );

  const maze = lockbase.design(
    { start: "0001" },
    { par: [9, Infinity], randomDeadends: "60%", name: undefined },
  );
  assert.equal(maze[0].deadends.length, 6000);
  assert.match(maze.notes[0], /start or target is ignored/);
  assert.throws(() => lockbase.design({}, { par: 21 }), { status: 6, message: /the highest is 20/ });
  assert.throws(() => reader.design({}, { par: 2 }), /no generator/);
});

test("options are checked, and a memory limit holds", () => {
  assert.throws(() => lockbase.generate({ wheels: 6 }, { maxMemory: 9999 }), { status: LIMIT });
  assert.throws(() => lockbase.generateGame({ wheels: 6 }, { maxMemory: 9999 }), { status: LIMIT });
  assert.throws(
    () => lockbase.design({}, { par: 3, random_links: 2 }),
    /unknown field `random_links`.*randomLinks/,
  );
  assert.throws(() => lockbase.design({}, { par: 3, seed: Number.NaN }), /option seed: .*"NaN"/);
  assert.throws(() => lockbase.design({}, { par: 3, count: 1.5 }), /option count: /);
  assert.throws(() => lockbase.design({}, { par: 3, tries: 0 }), /option tries: /);
  assert.throws(() => lockbase.design({}, { parr: 3 }), /unknown field `parr`/);
  assert.throws(() => lockbase.design({}, {}), /needs the option par/);
  assert.throws(() => lockbase.search({}, 100), /options must be a plain object/);
  assert.equal(["0001", "0002"].map(lockbase.generate, lockbase).length, 2);
  assert.doesNotThrow(() => new Map([["easy", "0201"]]).forEach(lockbase.generateGame, lockbase));
});

test("a game's description keeps the targets beside its goal, and whether it has dead ends", () => {
  const puzzles = [
    { name: "both", goal: "0028", target: ["0001", "0002"] },
    { name: "one", target: "0028", deadends: ["0988"] },
  ];
  for (const table of [lockbase.generateGame(puzzles), lockbase.search(puzzles, { game: true })]) {
    assert.deepEqual([table.sets(), table.sets(1)], [["both", "one"], ["both"]]);
    table.choose("both");
    assert.deepEqual([table.describe().targets, table.describe().has_deadends], [["0001", "0002"], false]);
    table.choose("one");
    assert.deepEqual([table.describe().targets, table.describe().has_deadends], [[], true]);
  }
});

test("design takes each condition of the level designer", () => {
  const conditions = { keepStart: true, placeDeadends: 60, minDetour: 2, minRuns: 3, maxRoutes: Infinity };
  const [level] = lockbase.design({}, { par: [8, 12], allowStuck: false, ...conditions });
  assert.equal(level.start, "0000");
  assert.ok(level.expected >= Number(lockbase.search({}).turns(level.goals[0])) + 2);
  assert.ok(Number(lockbase.search(level).simplestRuns("0000")?.length) >= 3);
});
