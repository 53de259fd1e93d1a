// Whether all the views agree. The address is taken for the truth, and its game is played again here.

import assert from "node:assert/strict";
import { assertBoard } from "./board-agreement.js";
import { lockbase } from "./files.js";

/** @import { Table } from "../../ffi/web/lockbase.js" */

/** The puzzle of an address that names none. */
const CLASSIC = { deadends: ["0201", "0101", "0102", "1212", "2002"], goal: "0202" };

/** The only bare rows in the random visits, and what they stand for. */
export const ROWS = "110\n101\n011";
const ROWS_PUZZLE = { grid: "3x3", start: ROWS };

/** @param {Record<string, any>} shown */
export function assertAgreement(shown) {
  const address = new URLSearchParams(shown.address);
  const text = address.get("puzzle");
  if (shown.text !== null) {
    assert.ok(text === null ? shown.text.includes('goal = "0202"') : shown.text === text, "the text");
    assert.equal(shown.numberedLines, shown.text.split("\n").length);
  }
  // A blank form has only a message beside it.
  if (shown.error === null) return assertBlankForm(shown);
  if (text?.trim() === "") return assert.deepEqual([shown.error, shown.left], ["", null]);

  const puzzle = text?.trim() === ROWS ? ROWS_PUZZLE : (text ?? CLASSIC);
  let puzzles;
  try {
    puzzles = lockbase.inspect(puzzle).puzzles;
  } catch (error) {
    const [cause] = Object(error)
      .message.replace(/^puzzle:(\d+)/, "Line $1")
      .split(";");
    assert.ok(shown.error.startsWith(cause), shown.error);
    return assert.deepEqual([shown.left, shown.total, shown.notes], [null, null, []]);
  }
  assert.equal(shown.error, "");
  const level = Math.min(Number(address.get("level") ?? 1), puzzles.length) - 1;
  assert.equal(shown.level, puzzles.length > 1 ? `${level}` : null);
  const { keys } = puzzles[level];
  if (keys.grid) return assertBoard(shown, address, keys);

  const table = lockbase.generateGame(puzzle);
  table.choose(keys.name);
  assertGame(shown, address, table);
  table.close();
}

/** @param {Record<string, any>} shown */
function assertBlankForm({ form, board, left }) {
  assert.equal(left, null);
  assert.ok(form ? form.plates.every(({ start }) => start === form.goal) : /^0+$/.test(board.start));
}

/** @type {(form: any, table: Table, start: string) => void} */
function assertForm(form, table, start) {
  const { labels, goals } = table.describe();
  const holes = (/** @type {string} */ code) => table.positions(code).map((position) => `${position + 1}`);
  const plates = holes(start).map((start, plate) => ({ start, drags: table.offsets(2 * plate) }));
  assert.deepEqual(form, { holes: `${labels[0].length}`, goal: holes(goals[0])[0], plates });
}

/** @type {(shown: Record<string, any>, address: URLSearchParams, table: Table) => void} */
function assertGame(shown, address, table) {
  const { goals, targets } = table.describe();
  let start = address.get("start") ?? targets[0] ?? table.start();
  if (address.has("seed") || goals.length === 0) {
    start = table.pick({ least: 1, most: Infinity, seed: Number(address.get("seed") ?? 1) }) ?? start;
  }
  if (shown.form) assertForm(shown.form, table, start);
  const moves = address.get("moves")?.split(".").map(Number) ?? [];
  let code = start;
  for (const move of moves) {
    code = table.play(code, move);
    assert.ok(!table.isDeadend(code));
  }

  const left = table.turns(code);
  const par = table.turns(start);
  if (typeof left !== "number")
    assert.equal(shown.left, left === par ? "No solution (-1)" : "No way through");
  else if (left > 0) assert.match(shown.left, RegExp(`^${left} turns? left$`));
  else assert.equal(shown.left, moves.length > 0 ? "Open!" : "0 turns needed");
  assert.equal(shown.played, `${moves.length} played${typeof par === "number" ? `, par ${par}` : ""}`);
  // On a phone, an editor takes the place of the rest.
  if (shown.code === null) return assert.notEqual(shown.tab, "tab-play");

  assert.equal(shown.code, code);
  assert.equal(shown.total?.split(" ")[1] ?? null, address.get("from"));
  if (shown.current === "You are off the list.") assert.ok(!shown.buttons.includes("copy"));
  else if (shown.total !== null) assertList(shown, table, code);
}

/**
 * The lines that are not struck out lead from the code shown to a goal, in the fewest turns.
 * @type {(shown: Record<string, any>, table: Table, from: string) => void}
 */
function assertList(shown, table, from) {
  let code = from;
  let turns = 0;
  for (const line of shown.ahead) {
    const [, words, often, to] = line.match(/^(.*) (once|twice|\d+ times)(?: more)?, to (\S+)$/);
    if (turns === 0) {
      assert.ok(shown.current.includes(`${words} ${often}`), "the current line");
      assert.deepEqual(shown.advised, [words]);
    }
    const times = { once: 1, twice: 2 }[often] ?? Number.parseInt(often, 10);
    for (let time = 0; time < times; time += 1) code = table.play(code, moveSaid(words, table));
    assert.equal(code, to);
    turns += times;
  }
  assert.deepEqual([turns, table.turns(code)], [table.turns(from), 0]);
}

/** @type {(words: string, table: Table) => number} */
function moveSaid(words, table) {
  const own = words.match(/^Play (\S+)/);
  if (own) return table.describe().moves.indexOf(own[1]);
  const [, number] = words.match(/(?:wheel|plate) (\d+)/);
  return 2 * (Number(number) - 1) + (/ (up|left)$/.test(words) ? 0 : 1);
}
