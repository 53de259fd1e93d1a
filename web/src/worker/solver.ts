// The questions that the page asks about a puzzle. Each is a method, and a level is given by its number.

import type { Lockbase, Outline, Table, Turns } from "../../../ffi/web/lockbase.js";
import type { Level } from "../level.ts";
import { counted } from "../words.ts";
import { BoardRules, isPlainGrid } from "./board-rules.ts";
import { differencesIn } from "./expected.ts";
import { randomBelow } from "./random.ts";
import { labelsOf, MOST_MEMORY, type Outcome, type Rules } from "./rules.ts";
import { MOST_TABLED, TableRules } from "./table-rules.ts";

/** A puzzle's text, or a table file. */
export type Puzzle = string | Blob;

export type QuestionName = Exclude<keyof Solver, "close">;
export type Question<Name extends QuestionName> = [Name, ...Parameters<Solver[Name]>];
export type AnyQuestion = [QuestionName, ...unknown[]];
export type Value<Name extends QuestionName> = ReturnType<Solver[Name]>;

export interface Contents {
  /** What to call each level. */
  levels: string[];
  notes: string[];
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

const MOST_LEVELS = 1000;
const MOST_DIFFERENCES = 5;
/** Even with only one other start to draw, this many tries almost always find it. */
const SCRAMBLE_TRIES = 30;
/** The page ends the worker when a search is no longer wanted, so a search needs no bound on its time. */
const SEARCH = { maxExpanded: Infinity, maxMemory: MOST_MEMORY };

export class Solver {
  #lockbase: Lockbase;
  #text = "";
  /** A table file has none. */
  #outlines: Outline[] = [];
  #names: string[];
  #notes: string[] = [];
  /** A text's table or search handle is made when a level first needs it. */
  #table: Table | undefined;
  #isTabled = true;
  #chosen: { number: number; rules: Rules } | undefined;

  constructor(lockbase: Lockbase, puzzle: string | ArrayBuffer) {
    this.#lockbase = lockbase;
    if (typeof puzzle === "string") {
      const { puzzles, notes } = lockbase.inspect(puzzle, { most: MOST_LEVELS + 1, maxMemory: MOST_MEMORY });
      const codes = puzzles.reduce((sum, outline) => sum + codeCount(outline), 0);
      this.#text = puzzle;
      this.#outlines = puzzles;
      this.#names = puzzles.map(({ keys }) => keys.name);
      this.#notes = notes;
      this.#isTabled = codes <= MOST_TABLED && puzzles.length <= MOST_LEVELS;
    } else {
      this.#table = lockbase.open(puzzle);
      this.#names = this.#table.sets(MOST_LEVELS + 1);
    }
    if (this.#names.length > MOST_LEVELS)
      this.#notes.push(`Only the first ${MOST_LEVELS} levels are listed.`);
  }

  close() {
    this.#table?.close();
  }

  contents(): Contents {
    const names = this.#names.slice(0, MOST_LEVELS);
    return { levels: names.map((_, number) => this.#title(number)), notes: this.#notes };
  }

  level(number: number): Level {
    return this.#rules(number).level;
  }

  /** Compares the answers that a text gives with the true ones: in every level if that is quick. */
  differences(number: number): string[] {
    const notes = [];
    let search: Table | undefined;
    try {
      for (const [at, outline] of this.#outlines.entries()) {
        if (outline.expected.length === 0 || (at !== number && !this.#isTabled)) continue;
        let answers: Rules | Table;
        if (isPlainGrid(outline)) {
          answers = new BoardRules(this.#lockbase, outline);
        } else {
          // A game counts to the nearest of several targets, where the text has an answer for each.
          answers = search ??= this.#lockbase.search(this.#text, SEARCH);
          answers.choose(outline.keys.name);
        }
        const where = this.#outlines.length > 1 ? `In level ${at + 1}, the text` : "The text";
        for (const wrong of differencesIn(outline, (code) => answers.turns(code)))
          notes.push(`${where} ${wrong}.`);
      }
    } finally {
      search?.close();
    }
    const others = notes.splice(MOST_DIFFERENCES).length;
    return others === 0
      ? notes
      : [...notes, `${counted(others, "more answer is", "more answers are")} wrong.`];
  }

  /** The start that a seed draws. */
  scramble(number: number, seed: number): string {
    const rules = this.#rules(number);
    return rules.scramble(seed) ?? rules.level.start;
  }

  /** A seed that draws another start than `start`, or null if there is none. */
  newSeed(number: number, start: string, firstSeed: number): number | null {
    const below = randomBelow(firstSeed);
    for (let tries = 0; tries < SCRAMBLE_TRIES; tries += 1) {
      const seed = below(1e9);
      const code = this.#rules(number).scramble(seed);
      if (code !== null && code !== start) return seed;
    }
    return null;
  }

  trail(number: number, start: string, wanted: number[]): Trail {
    const rules = this.#rules(number);
    const { moves } = rules.level;
    let code = rules.parse(start);
    const codes = [code];
    for (const move of wanted) {
      const outcome = move < moves.length ? rules.play(code, move) : undefined;
      if (outcome?.kind !== "free") break;
      code = outcome.code;
      codes.push(code);
    }
    const outcomes = moves.map((_, move) => rules.play(code, move));
    return { moves: wanted.slice(0, codes.length - 1), codes, outcomes };
  }

  turns(number: number, code: string): Turns {
    return this.#rules(number).turns(code);
  }

  hint(number: number, code: string, last: number | null): number | null {
    return this.#rules(number).hint(code, last);
  }

  route(number: number, code: string): number[] {
    return this.#rules(number).route(code, false);
  }

  simplestRoute(number: number, code: string): number[] {
    return this.#rules(number).route(code, true);
  }

  /** The library names a level that has no name "puzzle-2". The page calls it "2: target 0009". */
  #title(number: number): string {
    const name = this.#names[number];
    const outline = this.#outlines.at(number);
    if (!outline || !/^puzzle-\d+$/.test(name)) return name;
    const { keys, targets } = outline;
    const about =
      (keys.grid && `${keys.grid} board`) ??
      (targets[0] && `target ${targets[0]}`) ??
      (keys.goals[0] && `goal ${keys.goals[0]}`);
    return about ? `${number + 1}: ${about}` : `${number + 1}`;
  }

  #rules(number: number): Rules {
    if (this.#chosen?.number !== number) {
      // The table's choice may change even if the new level is then refused.
      this.#chosen = undefined;
      this.#chosen = { number, rules: this.#open(number) };
    }
    return this.#chosen.rules;
  }

  #open(number: number): Rules {
    const outline = this.#outlines.at(number);
    if (outline && isPlainGrid(outline)) return new BoardRules(this.#lockbase, outline);
    this.#table ??= this.#isTabled
      ? this.#lockbase.generateGame(this.#text)
      : this.#lockbase.search(this.#text, { ...SEARCH, game: true });
    this.#table.choose(this.#names[number]);
    return new TableRules(this.#table, this.#isTabled ? "a table" : "a search", outline);
  }
}

function codeCount(outline: Outline): number {
  return labelsOf(outline).reduce((count, labels) => count * labels.length, 1);
}
