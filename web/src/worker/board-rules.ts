// A grid of any size, such as Lights Out. The library says what each press changes, and solves each board.

import type { Lockbase, Outline, Turns, WrittenKeys } from "../../../ffi/web/lockbase.js";
import type { Level } from "../level.ts";
import { randomBelow } from "./random.ts";
import { identityOf, labelsOf, MOST_MEMORY, type Outcome, type Rules } from "./rules.ts";

/** Whether a puzzle is a grid on which every cell can always be pressed, once a turn. */
export function isPlainGrid({ keys, deadend_count }: Outline): boolean {
  return keys.grid !== undefined && keys.wrap === true && !keys.any_amount && deadend_count === 0;
}

export class BoardRules implements Rules {
  readonly level: Level;
  #lockbase: Lockbase;
  #keys: WrittenKeys;
  #presses: number[][];

  constructor(lockbase: Lockbase, outline: Outline) {
    const { keys, targets, presses } = outline;
    const { grid = "", press, torus } = keys;
    const columns = Number(grid.split("x")[1]);
    this.#lockbase = lockbase;
    this.#keys = keys;
    this.#presses = presses;
    this.level = {
      identity: identityOf(outline, []),
      method: "algebra",
      grid: { columns, press, torus },
      wheels: labelsOf(outline).map((labels) => ({ labels, wraps: true })),
      // No view shows a press's offsets, and a large board would have a million.
      moves: presses.map((_, cell) => ({
        name: `r${Math.floor(cell / columns) + 1}c${(cell % columns) + 1}`,
        offsets: [],
        opposite: null,
      })),
      hasDefaultMoves: false,
      hasDeadends: false,
      start: withoutSlashes(keys.start),
      goals: keys.goals.map(withoutSlashes),
      areGoalsDead: false,
      targets,
    };
  }

  parse(start: string): string {
    return withoutSlashes(this.#lockbase.inspect({ ...this.#keys, start }).puzzles[0].keys.start);
  }

  play(code: string, move: number): Outcome {
    return { kind: "free", code: this.#pressed(code, [move]) };
  }

  turns(code: string): Turns {
    return this.#solve(code)?.length ?? "unreachable";
  }

  hint(code: string, last: number | null): number | null {
    const moves = this.route(code);
    return moves.find((move) => move === last) ?? moves[0] ?? null;
  }

  /** Each cell's presses stand together, in reading order. */
  route(code: string): number[] {
    const numbers = new Map(this.level.moves.map(({ name }, move) => [name, move]));
    return (this.#solve(code) ?? []).map((name) => numbers.get(name) as number).sort((a, b) => a - b);
  }

  scramble(seed: number): string | null {
    const { goals, wheels } = this.level;
    const below = randomBelow(seed);
    const moves = wheels.flatMap(({ labels }, cell) => Array<number>(below(labels.length)).fill(cell));
    const code = this.#pressed(goals[0], moves);
    return goals.includes(code) ? null : code;
  }

  #pressed(code: string, moves: number[]): string {
    const cells = [...code];
    for (const cell of moves.flatMap((move) => this.#presses[move])) {
      const { labels } = this.level.wheels[cell];
      cells[cell] = labels[(labels.indexOf(cells[cell]) + 1) % labels.length];
    }
    return cells.join("");
  }

  /** The names of the fewest presses, or null if the board has no solution. */
  #solve(start: string): string[] | null {
    // The library refuses a grid that has too many solutions, even when the board is blank.
    if (this.level.goals.includes(start)) return [];
    const { turns, moves } = this.#lockbase.solve({ ...this.#keys, start }, { maxMemory: MOST_MEMORY });
    return turns < 0 ? null : moves;
  }
}

function withoutSlashes(board: string): string {
  return board.replaceAll("/", "");
}
