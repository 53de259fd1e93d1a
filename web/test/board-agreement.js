// Whether the views of a board agree with its address. Presses are worked out here, without the library.

import assert from "node:assert/strict";
import { lockbase } from "./files.js";

/** @import { WrittenKeys } from "../../ffi/web/lockbase.js" */

/** @type {Record<string, (down: number, across: number) => boolean>} */
const PATTERNS = {
  plus: (down, across) => down + across <= 1,
  x: (down, across) => down === across,
  square: () => true,
};

/**
 * The board after pressing some cells, or with a `step` of -1, before that.
 * @type {(keys: WrittenKeys, board: string, presses: number[], step?: number) => string}
 */
function pressed({ grid, press, torus, labels }, board, presses, step = 1) {
  const [rows, columns] = grid.split("x").map(Number);
  const place = (at, side) => (torus ? (at + side) % side : at >= 0 && at < side ? at : Number.NaN);
  const lights = [...board].map(Number);
  for (const cell of presses) {
    const reached = new Set();
    for (const down of [-1, 0, 1]) {
      for (const across of [-1, 0, 1].filter((across) => PATTERNS[press](Math.abs(down), Math.abs(across)))) {
        reached.add(
          place(Math.floor(cell / columns) + down, rows) * columns +
            place((cell % columns) + across, columns),
        );
      }
    }
    reached.delete(Number.NaN);
    for (const light of reached) lights[light] = (lights[light] + step + labels.length) % labels.length;
  }
  return lights.join("");
}

/** @type {(shown: Record<string, any>, address: URLSearchParams, keys: WrittenKeys) => void} */
export function assertBoard(shown, address, keys) {
  const moves = address.get("moves")?.split(".").map(Number) ?? [];
  assert.match(shown.played, RegExp(`^${moves.length} played`));
  let start = keys.start.replaceAll("/", "");
  if (address.has("seed")) {
    if (shown.code === null) return;
    start = pressed(keys, shown.code, moves, -1);
  }
  const { grid, press, torus, labels } = keys;
  if (shown.board) assert.deepEqual(shown.board, { grid, positions: labels.length, press, torus, start });

  const code = pressed(keys, start, moves);
  const [par, left] = [start, code].map((start) => lockbase.solve({ ...keys, start }).turns);
  const ending = moves.length > 0 ? /^Solved!$/ : /^0 presses needed$/;
  assert.match(
    shown.left,
    { [-1]: /^No solution \(-1\)$/, 0: ending }[left] ?? RegExp(`^${left} press(es)? left$`),
  );
  assert.equal(shown.played, `${moves.length} played${par < 0 ? "" : `, par ${par}`}`);
  if (shown.code === null) return;

  assert.equal(shown.code, code);
  assert.equal(shown.total !== null, address.has("from"));
  if (shown.total === null || shown.current === "You are off the list.") return;
  const marked = [...shown.marks].flatMap((times, cell) => Array(Number(times)).fill(cell));
  assert.equal(marked.length, left);
  assert.match(pressed(keys, code, marked), /^0+$/);
  const listed = shown.ahead.flatMap((line) => {
    const [, row, column, often = "once"] = line.match(/^Press row (\d+), column (\d+)(?: \((\w+))?/);
    return Array({ once: 1, twice: 2 }[often] ?? Number(often)).fill(
      (row - 1) * grid.split("x")[1] + (column - 1),
    );
  });
  assert.deepEqual(
    listed.sort((a, b) => a - b),
    marked,
  );
}
