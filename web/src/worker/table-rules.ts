// A level that is answered by a table or a search handle.

import type { Description, Outline, Table, Turns } from "../../../ffi/web/lockbase.js";
import { type Grid, hasOneWayMoves, type Level } from "../level.ts";
import { randomBelow } from "./random.ts";
import { identityOf, type Outcome, type Rules } from "./rules.ts";

/** Tables of this many codes in all are made in about a tenth of a second. Larger puzzles are searched. */
export const MOST_TABLED = 2 ** 20;
/** In a level's identity, a longer list of dead ends is only counted. */
const MOST_COMPARED = 10_000;
const SCRAMBLE_STEPS = 200;

export class TableRules implements Rules {
  readonly level: Level;
  #table: Table;

  /**
   * @param table It has the level chosen.
   * @param outline A table file has none.
   */
  constructor(table: Table, method: Level["method"], outline?: Outline) {
    const about = table.describe();
    const deadendsOf = ({ deadend_count: count }: Outline) =>
      count > MOST_COMPARED ? count : table.deadends();
    this.#table = table;
    this.level = {
      // A table file cannot be edited, so it needs no identity.
      identity: outline ? identityOf(outline, deadendsOf(outline)) : "",
      method,
      grid: gridOf(about),
      wheels: about.labels.map((labels, wheel) => ({ labels: [...labels], wraps: about.wrap[wheel] })),
      moves: about.moves.map((name, move) => ({
        name,
        offsets: table.offsets(move),
        opposite: table.opposite(move),
      })),
      hasDefaultMoves: about.default_moves,
      hasDeadends: about.has_deadends,
      start: table.start(),
      goals: about.goals,
      areGoalsDead: about.goals.length > 0 && about.goals.every((goal) => table.isDeadend(goal)),
      targets: about.targets,
    };
    // Such a table knows no way back to its start, and the library's refusal of a hint says so.
    if (about.goals.length === 0 && hasOneWayMoves(this.level)) table.hint(this.level.start);
  }

  parse(text: string): string {
    return this.#table.codeAt(this.#table.positions(text));
  }

  play(from: string, move: number): Outcome {
    if (this.#table.isDeadend(from)) return { kind: "jammed" };
    const code = this.#table.play(from, move);
    if (code === null) return { kind: "end" };
    return { kind: this.#table.isDeadend(code) ? "dead-end" : "free", code };
  }

  turns(code: string): Turns {
    return this.#table.turns(code);
  }

  hint(code: string, last: number | null): number | null {
    const hint = last === null ? this.#table.hint(code) : this.#table.hintAfter(code, last);
    return hint === null ? null : hint.move;
  }

  route(code: string, isSimplest: boolean): number[] {
    const runs = isSimplest ? this.#table.simplestRuns(code) : this.#table.routeRuns(code);
    const moves = (runs ?? []).flatMap(({ move, times }) => Array<number>(times).fill(move));
    if (this.level.goals.length > 0) return moves;
    // With no goals the library's routes lead out from the start, so the way back undoes one.
    return moves.reverse().map((move) => this.level.moves[move].opposite as number);
  }

  scramble(seed: number): string | null {
    const codes = this.level.wheels.reduce((count, { labels }) => count * labels.length, 1);
    const canPick = this.level.method === "a table" && codes <= MOST_TABLED;
    return canPick ? this.#table.pick({ least: 1, most: Infinity, seed }) : this.#wander(seed);
  }

  /** Plays random moves from a goal. That serves where there are too many codes to draw one from them all. */
  #wander(seed: number): string | null {
    const { goals, start, moves } = this.level;
    // Moves that can be undone leave a way back to a goal. With any others, each step is checked.
    const isOneWay = hasOneWayMoves(this.level);
    const mayShow = (code: string) =>
      isOneWay ? typeof this.turns(code) === "number" : !this.#table.isDeadend(code);

    const ends = goals.length > 0 ? goals : [start];
    let code = ends.find(mayShow);
    if (code === undefined) return null;
    const below = randomBelow(seed);
    for (let step = 0; step < SCRAMBLE_STEPS; step += 1) {
      const next = this.#table.play(code, below(moves.length));
      if (next !== null && mayShow(next)) code = next;
    }
    return ends.includes(code) ? null : code;
  }
}

/** A table has no field for a grid, but the last move has the name of the last cell, such as r5c5. */
function gridOf({ moves, labels }: Description): Grid | undefined {
  const [, rows, columns] = (/^r(\d+)c(\d+)$/.exec(moves[moves.length - 1]) ?? []).map(Number);
  return rows * columns === labels.length && moves.length === labels.length ? { columns } : undefined;
}
