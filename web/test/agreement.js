// Whether all the views agree. The address is taken for the truth, and its game is played again here.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { Lockbase } from "../../ffi/web/lockbase.js";
import { root } from "./visitor.js";

/** @import { Table } from "../../ffi/web/lockbase.js" */

const lockbase = await Lockbase.load(await readFile(`${root}target/web/lockbase.wasm`));
/** The puzzle of an address that names none. */
const CLASSIC = { deadends: ["0201", "0101", "0102", "1212", "2002"], goal: "0202" };

/** @param {Record<string, any>} shown */
export function assertAgreement(shown) {
  const address = new URLSearchParams(shown.address);
  const text = address.get("puzzle");
  if (shown.text !== null) {
    assert.ok(text === null ? shown.text.includes('goal = "0202"') : shown.text === text, "the text");
    assert.equal(shown.lineNumbers.split("\n").length, shown.text.split("\n").length);
  }
  if (text === "") return assert.deepEqual([shown.error, shown.left], ["", null]);

  let table;
  try {
    table = lockbase.generateGame(text ?? CLASSIC);
  } catch (error) {
    assert.equal(shown.error, Object(error).message.replace(/^puzzle:(\d+)/, "Line $1"));
    return assert.deepEqual([shown.left, shown.total, shown.notes], [null, null, []]);
  }
  assert.equal(shown.error, "");
  const names = table.sets();
  const level = Math.min(Number(address.get("level") ?? 1), names.length) - 1;
  table.choose(names[level]);
  if (shown.form) {
    assertForm(shown.form, table);
    assert.ok(!address.has("seed") && !address.has("start"), "the game begins at the form's pins");
  }
  if (shown.code !== null) assert.equal(shown.level, names.length > 1 ? `${level}` : null);
  assertGame(shown, address, table);
  table.close();
}

/** @type {(form: any, table: Table) => void} */
function assertForm(form, table) {
  const { labels, goals } = table.describe();
  const plates = [...table.start()].map((start, plate) => ({ start, drags: table.offsets(2 * plate) }));
  assert.deepEqual(form, { holes: `${labels[0].length}`, goal: goals[0][0], plates });
}

/** @type {(shown: Record<string, any>, address: URLSearchParams, table: Table) => void} */
function assertGame(shown, address, table) {
  const { goals, targets } = table.describe();
  let start = address.get("start") ?? targets[0] ?? table.start();
  if (address.has("seed") || goals.length === 0) {
    start = table.pick({ least: 1, most: Infinity, seed: Number(address.get("seed") ?? 1) }) ?? start;
  }
  const moves = address.get("moves")?.split(".").map(Number) ?? [];
  let code = start;
  for (const move of moves) {
    code = table.play(code, move);
    assert.ok(!table.isDeadend(code));
  }

  const left = table.turns(code);
  const par = table.turns(start);
  if (typeof left === "number") assert.match(shown.left, left ? RegExp(`^${left} turns? left$`) : /^Open!$/);
  else assert.equal(shown.left, "No way through");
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
