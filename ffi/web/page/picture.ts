// What the views show: the state, together with the worker's answers about it.

import type { Turns } from "../lockbase.js";
import type { Ask, Failure } from "./answers.ts";
import { isWayBack, type Level } from "./level.ts";
import { currentLine, type Solution, solutionOf } from "./solution.ts";
import type { State } from "./state.ts";
import type { Contents, Question, QuestionName, Trail, Value } from "./worker/solver.ts";

/** A part is missing while its answer is awaited, and if that has failed. */
export interface Picture {
  contents?: Contents;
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
  /** What the page has to say of how it took the puzzle. */
  notes: string[];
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
  const game = contents && gameOf(state, contents, know, ask);
  return { contents, game, failure };
}

/** Gives the value of an answer, and leaves its failure for the picture to show. */
type Know = <Name extends QuestionName>(...question: Question<Name>) => Value<Name> | undefined;

function gameOf(state: State, contents: Contents, know: Know, ask: Ask): Game | undefined {
  const number = Math.min(state.level, contents.levels.length - 1);
  const level = know("level", number);
  if (!level) return undefined;
  const given = state.start ?? (isWayBack(level) ? FIRST_SEED : (level.targets[0] ?? level.start));
  const start = typeof given === "number" ? know("scramble", number, given) : given;
  if (start === undefined) return undefined;
  const trail = know("trail", number, start, state.moves);
  if (!trail) return undefined;

  const code = trail.codes[trail.codes.length - 1];
  const left = know("turns", number, code);
  const par = know("turns", number, trail.codes[0]);

  let solution: Solution | undefined;
  const from = state.solvedFrom;
  const plain = from === null ? undefined : know("route", number, from);
  if (from !== null && plain?.length) {
    // The plain route stands in if the simplest fails or is cancelled, and the list then says so.
    const simplest = state.route === "plain" ? {} : ask("simplestRoute", number, from);
    if (simplest?.value) solution = solutionOf(from, simplest.value, "simplest", code);
    else if (simplest) solution = solutionOf(from, plain, "plain", code);
  }

  let hint: number | undefined;
  if (state.showsHint) {
    const line = solution && currentLine(solution);
    hint = line?.move ?? know("hint", number, code, trail.moves.at(-1) ?? null) ?? undefined;
  }
  return { ...trail, level, code, left, par, hint, solution, notes: notesOn(state, level, trail) };
}

/** Whether the game begins somewhere else than where the puzzle says. */
export function isScrambled({ start }: State, level: Level): boolean {
  return start !== null && !isWayBack(level) && !level.targets.some((target) => target === start);
}

function notesOn(state: State, level: Level, trail: Trail): string[] {
  const notes = [];
  if (isWayBack(level)) {
    const advice = state.file === null ? " Add a target to solve for that instead." : "";
    notes.push(`There is no target or goal, so the game is to get back to the start.${advice}`);
  } else if (isScrambled(state, level)) {
    notes.push(`The lock has been scrambled, and begins at ${trail.codes[0]}.`);
  } else if (level.targets.length > 0) {
    notes.push("There is a goal and a target, so the lock begins at the target.");
  }
  if (trail.moves.length < state.moves.length) {
    notes.push(`Move ${trail.moves.length + 1} of this link cannot be played, so the game stops before it.`);
  }
  return notes;
}
