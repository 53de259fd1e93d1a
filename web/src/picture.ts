// What the views show: the state, together with the worker's answers about it.

import type { Turns } from "../../ffi/web/lockbase.js";
import type { Ask, Failure } from "./answers.ts";
import { isWayBack, type Level } from "./level.ts";
import { currentLine, type Solution, solutionOf } from "./solution.ts";
import type { Route, State } from "./state.ts";
import { counted } from "./words.ts";
import type { Contents, Question, QuestionName, Trail, Value } from "./worker/solver.ts";

/** A part is missing while its answer is awaited, and if that has failed. */
export interface Picture {
  contents?: Contents;
  /** The level's `identity`, which is known before the game is. */
  identity?: string;
  game?: Game;
  failure?: Failure;
}

export interface Game extends Trail {
  level: Level;
  /** The code that the lock shows. */
  code: string;
  left?: Turns;
  par?: Turns;
  hint?: number;
  solution?: Solution;
  /** The route that was sought, for the state to take over. It has no moves if there is none. */
  found?: Route;
  /** The seed of the scramble that was sought, or null if none changes the start. */
  newSeed?: number | null;
  /** What the page has to say of how it took the puzzle. */
  notes: string[];
  /** Where the text's own answers are wrong. */
  differences: string[];
}

/** Draws the start of a puzzle that has no goal. It is fixed, so that every visit gets the same. */
const FIRST_SEED = 1;

export function pictureOf(state: State, ask: Ask): Picture {
  let failure: Failure | undefined;
  const know: Know = (...question) => {
    const answer = ask(...question);
    failure ??= answer?.failure;
    return answer?.value;
  };
  const contents = know("contents");
  const number = contents ? Math.min(state.level, contents.levels.length - 1) : 0;
  const level = contents && know("level", number);
  const game = level && gameOf(state, number, level, know, ask);
  return { contents, identity: level?.identity, game, failure };
}

/** Gives the value of an answer, and leaves its failure for the picture to show. */
type Know = <Name extends QuestionName>(...question: Question<Name>) => Value<Name> | undefined;

function gameOf(state: State, number: number, level: Level, know: Know, ask: Ask): Game | undefined {
  const given = state.start ?? (isWayBack(level) ? FIRST_SEED : (level.targets[0] ?? level.start));
  const start = typeof given === "number" ? know("scramble", number, given) : given;
  if (start === undefined) return undefined;
  const trail = know("trail", number, start, state.moves);
  if (!trail) return undefined;

  // There is no game until these two are answered, so that the next action waits for them.
  const { route, scrambling } = state;
  if (route && !ask("trail", number, route.from, route.moves)) return undefined;
  if (scrambling !== null && !ask("newSeed", number, trail.codes[0], scrambling)) return undefined;
  const newSeed = scrambling === null ? undefined : know("newSeed", number, trail.codes[0], scrambling);

  const code = trail.codes[trail.codes.length - 1];
  const left = know("turns", number, code);
  const par = know("turns", number, trail.codes[0]);
  const notes = notesOn(state, level, trail);

  let solution: Solution | undefined;
  if (route) {
    const codes = checkedCodes(route, number, know);
    if (codes) solution = solutionOf(route, codes, trail.codes);
    if (codes === null) notes.push("This link's solution does not fit its puzzle, so it is left out.");
  }

  let hint: number | undefined;
  if (state.showsHint) {
    const line = solution && currentLine(solution);
    hint = line?.move ?? know("hint", number, code, trail.moves.at(-1) ?? null) ?? undefined;
  }

  let found: Route | undefined;
  const plain = state.solving && know("route", number, code);
  if (plain) {
    // The plain route also stands in if the simplest needs too much memory. The list says which it is.
    const simplest = state.solving === "plain" ? {} : ask("simplestRoute", number, code);
    if (simplest) found = { from: code, moves: simplest.value ?? plain, isSimplest: "value" in simplest };
  }
  const differences = know("differences", number) ?? [];
  return { ...trail, level, code, left, par, hint, solution, found, newSeed, notes, differences };
}

/** The codes on a route, or null if it is no shortest one. An address may have been edited. */
function checkedCodes({ from, moves }: Route, number: number, know: Know): string[] | null | undefined {
  const codes = know("trail", number, from, moves)?.codes;
  const atFirst = codes && know("turns", number, codes[0]);
  const atLast = codes && know("turns", number, codes[codes.length - 1]);
  if (atFirst === undefined || atLast === undefined) return undefined;
  return atFirst === moves.length && atLast === 0 ? codes : null;
}

/** Whether the game begins somewhere else than where the puzzle says. */
export function isScrambled({ start }: State, level: Level): boolean {
  return start !== null && !isWayBack(level) && !level.targets.some((target) => target === start);
}

function notesOn(state: State, level: Level, trail: Trail): string[] {
  const notes = [];
  const { round, identity } = state.interrupted ?? {};
  if (round?.moves.length && identity !== level.identity) {
    const moves = counted(round.moves.length, "move");
    notes.push(`New rules. For your game of ${moves}, change them back or go Back to it.`);
  }
  if (isWayBack(level)) {
    const advice = state.file === null ? " Add a target to solve for that instead." : "";
    notes.push(`There is no target or goal, so the game is to get back to the start.${advice}`);
  } else if (isScrambled(state, level)) {
    const lock = `The lock has been scrambled, and begins at ${trail.codes[0]}.`;
    notes.push(level.grid ? "The board has been scrambled." : lock);
  } else if (level.targets.length > 0 && !level.grid) {
    notes.push("There is a goal and a target, so the lock begins at the target.");
  }
  if (trail.moves.length < state.moves.length) {
    notes.push(`Move ${trail.moves.length + 1} of this link cannot be played, so the game stops before it.`);
  }
  return notes;
}
