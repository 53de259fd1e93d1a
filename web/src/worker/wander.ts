// Scrambles a lock by random moves. That serves where it has too many codes to draw one from them all.

import type { Table } from "../../../ffi/web/lockbase.js";
import { hasOneWayMoves, type Level } from "../level.ts";

const STEPS = 200;

export function wander(table: Table, level: Level, seed: number): string {
  // Moves that can be undone leave a way back to a goal. With any others, each step is checked.
  const isOneWay = hasOneWayMoves(level);
  const mayShow = (code: string) =>
    isOneWay ? typeof table.turns(code) === "number" : !table.isDeadend(code);

  let code = level.goals.find(mayShow) ?? level.start;
  let random = seed;
  for (let step = 0; step < STEPS; step += 1) {
    // A linear congruential generator, since Math.random takes no seed.
    random = (Math.imul(random, 1664525) + 1013904223) >>> 0;
    const next = table.play(code, Math.floor((random / 2 ** 32) * level.moves.length));
    if (next !== null && mayShow(next)) code = next;
  }
  return code;
}
