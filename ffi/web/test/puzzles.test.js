// JavaScript's values as a puzzle: each is read as it is meant, or refused.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Lockbase } from "../lockbase.js";

const lockbase = await Lockbase.load(new URL("../../../target/web/lockbase.wasm", import.meta.url));
const DEAD = ["0101", "0201"];
const SEVENS = { wheels: 3, positions: 7 };

test("any iterable serves as a list", () => {
  function* generated() {
    yield* DEAD;
  }
  const byName = new Map(DEAD.map((code) => [`door ${code}`, code]));
  for (const list of [() => new Set(DEAD).values(), () => byName.values(), generated]) {
    for (const puzzle of [{ deadends: list() }, list(), new Set([{ deadends: list() }])]) {
      assert.deepEqual(lockbase.generate(puzzle).deadends(), DEAD);
    }
  }
  const moves = new Set([{ turn: [1, 0].values() }, new Int8Array([0, 1])]).values();
  assert.equal(lockbase.search({ moves, start: [1, 2].values() }).start(), "12");
});

test("an iterator gives the same list to every puzzle and call that shares it", () => {
  const deadends = DEAD.values();
  const pack = lockbase.generate([
    { name: "a", deadends },
    { name: "b", deadends },
  ]);
  pack.choose("b");
  assert.deepEqual([pack.deadends(), lockbase.search({ deadends }).deadends()], [DEAD, DEAD]);

  const page = Object.assign(["0101"], { next: "page 2" });
  lockbase.generate(page);
  page.push("0201");
  assert.deepEqual(lockbase.generate(page).deadends(), DEAD);
});

test("getters and inherited keys are keys too", () => {
  class Level {
    get deadends() {
      return DEAD;
    }
  }
  for (const puzzle of [new Level(), Object.create({ deadends: DEAD })]) {
    assert.deepEqual(lockbase.generate(puzzle).deadends(), DEAD);
  }
});

test("a value that JSON would drop is refused, with its place", () => {
  const dropped = [new Map([[0, "0201"]]), Promise.resolve(DEAD), () => DEAD, Symbol(), NaN, new WeakSet()];
  for (const value of [...dropped, (async function* () {})(), new ArrayBuffer(4), Object("0201")]) {
    assert.throws(() => lockbase.generate({ deadends: value }), {
      name: "TypeError",
      message: /^puzzle.deadends is/,
    });
    assert.throws(() => lockbase.search([{ goals: ["0001", value] }]), /puzzle\[0\].goals\[1\] is/);
    assert.throws(() => lockbase.design(value, { par: 3 }), TypeError);
  }
  for (const deadends of [
    Buffer.from("0201"),
    {},
    ["0005", { x: 0, y: 1 }],
    [{}],
    [{ id: 1, code: undefined }],
  ]) {
    assert.throws(() => lockbase.generate({ deadends }), /deadends must be a list of codes/);
  }
  assert.throws(() => lockbase.generate({ deadends: [undefined] }), /deadends must be a list/);
  assert.throws(() => lockbase.generate([new (class {})()]), /no keys that can be read/);
  assert.deepEqual(lockbase.generate({ deadends: [{ id: 7, code: "0201" }] }).deadends(), ["0201"]);
  assert.throws(() => lockbase.generate(Buffer.from("0201")), TypeError);
  const [level] = lockbase.design({ meta: { onOpen() {}, tags: new Set([1]) } }, { par: 3 });
  assert.deepEqual(level.meta, { tags: [1] });
});

test("an unknown key is refused unless it is ignored, and then may hold anything", () => {
  const puzzle = { goal: "0002", title: "Cellar", stars: 3 };
  assert.throws(() => lockbase.generate(puzzle), /unknown key "stars"/);
  const ignore = ["stars", "onOpen"];
  assert.equal(lockbase.search({ ...puzzle, onOpen() {} }, { ignore }).turns("0000"), 2);
  assert.equal(lockbase.generate("stars = 3\ngoal = 2", { ignore }).turns("0000"), 2);
});

test("options that would be dropped are refused", () => {
  assert.throws(() => lockbase.generate({}, new Map([["maxMemory", 1]])), /options must be/);
  assert.throws(() => lockbase.generateGame({}, Promise.resolve({})), /options must be/);
  assert.throws(() => lockbase.generate({}).pick({ least: 6, min_detour: 2 }), /unknown option min_detour/);
  assert.throws(() => lockbase.generate({}).pick(5), /pick needs least/);
});

test("a number is no code on a lock where it could be an index or digits", () => {
  for (const puzzle of [
    { ...SEVENS, goal: 333 },
    { ...SEVENS, start: 33 },
    { ...SEVENS, goals: [1, 2, 3] },
    { ...SEVENS, deadEnds: new Set(["001", 12]) },
    { ...SEVENS, allowed: new Uint16Array(3) },
    { wheels: 3, positions: 16, target: 333 },
    { wheels: 3, labels: "123456", goal: 333 },
    [{ name: "a" }, { name: "b", positions: [10, 7, 10], goal: 333 }],
    { ...SEVENS, levels: [{ goal: 333 }] },
  ]) {
    assert.throws(() => lockbase.generate(puzzle), /could be an index or a code's digits; write it as text/);
  }
  const positions = {
    ...SEVENS,
    name: 1,
    start: [0, 4, 0],
    goal: [3, 3, 3],
    deadends: [[0, 0, 1]],
    expected: 7,
  };
  const pack = lockbase.generate([positions, { name: 2, positions: 10, goal: 333 }]);
  assert.deepEqual(
    pack.levels().map(({ par }) => par),
    [7, 9],
  );
  for (const key of ["goal", "target"]) {
    assert.deepEqual(lockbase.generateGame({ positions: 7, [key]: [3, 3, 3] }).describe().goals, ["333"]);
    assert.throws(() => lockbase.generateGame({ ...SEVENS, [key]: [112, 113] }), { status: 3 });
  }
  assert.deepEqual(lockbase.generate("wheels = 3\npositions = 7\ngoal = 333").describe().goals, ["333"]);
});
