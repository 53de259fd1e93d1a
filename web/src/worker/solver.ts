// The questions that the page asks about a puzzle. Each is a method, and a level is given by its number.

import type { Lockbase, Run, Table, Turns } from "../../../ffi/web/lockbase.js";
import { hasOneWayMoves, type Level } from "../level.ts";
import { wander } from "./wander.ts";

/** A puzzle's text, or a table file. */
export type Puzzle = string | Blob;

export type QuestionName = Exclude<keyof Solver, "close">;
export type Question<Name extends QuestionName> = [Name, ...Parameters<Solver[Name]>];
export type AnyQuestion = [QuestionName, ...unknown[]];
export type Value<Name extends QuestionName> = ReturnType<Solver[Name]>;

export interface Contents {
  /** The levels' names. */
  levels: string[];
  notes: string[];
  hasTable: boolean;
}

/** A game so far. */
export interface Trail {
  /** The moves, up to the first that cannot be played. */
  moves: number[];
  /** The start, and the code after each move. */
  codes: string[];
  /** What each of the lock's moves would come to next. */
  outcomes: Outcome[];
}

export type Outcome = { kind: "free" | "dead-end"; code: string } | { kind: "end" } | { kind: "jammed" };

/** Tables of this many codes in all are made in about a tenth of a second. Larger puzzles are searched. */
const MOST_TABLED = 2 ** 20;
const MOST_LEVELS = 1000;
/** Past this a browser may well close the page, with no word of why. */
const MOST_MEMORY = 2 ** 30;

export class Solver {
  #table: Table;
  #hasTable: boolean;
  #names: string[];
  #chosen: number | undefined;

  static async open(lockbase: Lockbase, puzzle: Puzzle): Promise<Solver> {
    if (typeof puzzle !== "string") return new Solver(lockbase.open(await puzzle.arrayBuffer()), true);
    // The page ends the worker when a search is no longer wanted, so it needs no bound on its time.
    const searching = lockbase.search(puzzle, { game: true, maxExpanded: Infinity, maxMemory: MOST_MEMORY });
    if (!isSmall(searching)) return new Solver(searching, false);
    searching.close();
    return new Solver(lockbase.generateGame(puzzle), true);
  }

  private constructor(table: Table, hasTable: boolean) {
    this.#table = table;
    this.#hasTable = hasTable;
    this.#names = table.sets(MOST_LEVELS + 1);
  }

  close() {
    this.#table.close();
  }

  contents(): Contents {
    const notes = this.#table.notes();
    if (this.#names.length > MOST_LEVELS) notes.push(`Only the first ${MOST_LEVELS} levels are listed.`);
    return { levels: this.#names.slice(0, MOST_LEVELS), notes, hasTable: this.#hasTable };
  }

  level(number: number): Level {
    const table = this.#choose(number);
    const about = table.describe();
    const level = {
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
    if (level.goals.length === 0 && hasOneWayMoves(level)) table.hint(level.start);
    return level;
  }

  /** A code that can be opened, and is the same for the same seed. */
  scramble(number: number, seed: number): string {
    const table = this.#choose(number);
    if (this.#hasTable && codeCount(table) <= MOST_TABLED) {
      return table.pick({ least: 1, most: Infinity, seed }) ?? table.start();
    }
    return wander(table, this.level(number), seed);
  }

  trail(number: number, start: string, wanted: number[]): Trail {
    const table = this.#choose(number);
    const moveCount = table.moveCount();
    // A link may spell its start in another case, as bark for BARK.
    let code = table.codeAt(table.positions(start));
    const codes = [code];
    for (const move of wanted) {
      const outcome = move < moveCount ? outcomeOf(table, code, move) : undefined;
      if (outcome?.kind !== "free") break;
      code = outcome.code;
      codes.push(code);
    }
    const outcomes = Array.from({ length: moveCount }, (_, move) => outcomeOf(table, code, move));
    return { moves: wanted.slice(0, codes.length - 1), codes, outcomes };
  }

  turns(number: number, code: string): Turns {
    return this.#choose(number).turns(code);
  }

  /** A best move, which is the last one played for as long as that will do. */
  hint(number: number, code: string, last: number | null): number | null {
    const table = this.#choose(number);
    const hint = last === null ? table.hint(code) : table.hintAfter(code, last);
    return hint === null ? null : hint.move;
  }

  /** The moves of a shortest route. There are none if the code is open, or has no route. */
  route(number: number, code: string): number[] {
    const table = this.#choose(number);
    return movesOf(table, table.routeRuns(code) ?? []);
  }

  simplestRoute(number: number, code: string): number[] {
    const table = this.#choose(number);
    return movesOf(table, table.simplestRuns(code) ?? []);
  }

  #choose(number: number): Table {
    if (number !== this.#chosen) this.#table.choose(this.#names[number]);
    this.#chosen = number;
    return this.#table;
  }
}

function codeCount(table: Table): number {
  return table.wheels().reduce((count, positions) => count * positions);
}

function isSmall(table: Table): boolean {
  const names = table.sets(MOST_LEVELS + 1);
  let codes = 0;
  for (const name of names) {
    table.choose(name);
    codes += codeCount(table);
    if (codes > MOST_TABLED) return false;
  }
  return names.length <= MOST_LEVELS;
}

function outcomeOf(table: Table, from: string, move: number): Outcome {
  if (table.isDeadend(from)) return { kind: "jammed" };
  const code = table.play(from, move);
  if (code === null) return { kind: "end" };
  return { kind: table.isDeadend(code) ? "dead-end" : "free", code };
}

function movesOf(table: Table, runs: Run[]): number[] {
  const moves = runs.flatMap(({ move, times }) => Array<number>(times).fill(move));
  if (table.describe().goals.length > 0) return moves;
  // With no goals the library's routes lead out from the start, so the way back undoes one.
  return moves.reverse().map((move) => table.opposite(move) as number);
}
