// Times a search handle on locks of 8 to 16 plates, with the answers checked. It reads them from
// ../shared, or from LOCKBASE_SHARED. Run build.sh first.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Lockbase } from "./lockbase.js";

const root = new URL("../../", import.meta.url);
const shared = process.env.LOCKBASE_SHARED ?? new URL("../shared", root).pathname;
const lines = readFileSync(`${shared}/linked/plates.jsonl`, "utf8").trim().split("\n");
const puzzles = lines.map((line) => JSON.parse(line));
const lockbase = await Lockbase.load(readFileSync(new URL("target/web/lockbase.wasm", root)));

const ROUNDS = 5;

/**
 * The milliseconds from a puzzle to its par, a hint and a route, with the handle closed again.
 * @param {{ expected: number }} puzzle
 */
function time(puzzle) {
  const began = performance.now();
  const lock = lockbase.search(puzzle);
  const start = lock.start();
  const par = lock.turns(start);
  const hint = lock.hint(start);
  const route = lock.route(start);
  lock.close();
  const took = performance.now() - began;

  assert.equal(par, puzzle.expected < 0 ? "unreachable" : puzzle.expected);
  assert.equal(route?.length ?? 0, puzzle.expected + 1);
  assert.equal(hint?.next, route?.[1]);
  return took;
}

/** @type {(times: number[]) => number} */
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
/** @type {(time: number) => string} */
const shown = (time) => `${time.toFixed(2)} ms`;

const rounds = Array.from({ length: ROUNDS }, () => puzzles.map(time));
const times = puzzles.map((_, at) => median(rounds.map((round) => round[at])));
console.log(`| the median lock | ${shown(median(times))} |`);
console.log(`| the slowest lock | ${shown(Math.max(...times))} |`);
console.log(`| the first lock after loading | ${shown(rounds[0][0])} |`);
