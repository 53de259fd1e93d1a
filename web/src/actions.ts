// What a player can do in a game. Each action gives the change that it makes to the state.

import { isPlates, type Level } from "./level.ts";
import type { Game } from "./picture.ts";
import { currentLine, keptByStepBack, withLineNext } from "./solution.ts";
import { type Change, newRound, refuse, say } from "./state.ts";
import { idleWords } from "./words.ts";

export type Action = (game: Game) => Change;

/** Why a move cannot be played, if it cannot. */
export function obstacle({ level, outcomes }: Game, move: number): string | undefined {
  const outcome = outcomes[move];
  switch (outcome.kind) {
    case "free":
      return undefined;
    case "end":
      return `A ${level.grid ? "light" : isPlates(level) ? "plate" : "wheel"} is at its end.`;
    case "dead-end":
      return `${outcome.code} is a dead end.`;
    case "jammed":
      return "A dead end cannot be left.";
  }
}

/** A move's number means nothing to another level, which may have been chosen meanwhile. */
export function play(level: Level, move: number): Action {
  return (game) => {
    if (game.level !== level) return {};
    const why = obstacle(game, move);
    if (why) return refuse(why);
    const moves = [...game.moves, move];
    return game.solution ? { moves, route: withLineNext(level, game.solution, move) } : { moves };
  };
}

export const hint: Action = (game) => whyNoMove(game) ?? { showsHint: true };

export const solve: Action = (game) => {
  const isOnList = game.solution?.place !== undefined;
  return whyNoMove(game) ?? (isOnList ? {} : { solving: "either" });
};

/** Looks for the simplest route for as long as it takes. */
export const keepLooking: Action = (game) => whyNoMove(game) ?? { solving: "simplest" };

export const undo: Action = ({ moves }) => ({ moves: moves.slice(0, -1) });

export const scramble: Action = () => ({ scrambling: Math.floor(Math.random() * 1e9) });

export const unscramble: Action = () => ({ ...newRound(null), isUndoable: true });

/** A list that does not lead from the start is put away. */
export const reset: Action = ({ moves, codes, solution }) => {
  if (moves.length === 0) return {};
  const route = solution?.codes[0] === codes[0] ? solution.route : null;
  return { moves: [], route, ...say("The browser's Back undoes the reset."), isUndoable: true };
};

/** Plays what is left of the list's current line. */
export const stepForward: Action = ({ moves, solution }) => {
  const line = solution && currentLine(solution);
  return line ? { moves: [...moves, ...Array(line.left).fill(line.move)] } : {};
};

export const stepBack: Action = ({ moves, codes, solution }) => {
  const kept = solution && keptByStepBack(solution, codes);
  return kept === undefined ? {} : { moves: moves.slice(0, kept) };
};

export const KEYS: Record<string, Action | undefined> = {
  h: hint,
  s: solve,
  u: undo,
  r: reset,
  f: stepForward,
  b: stepBack,
};

function whyNoMove({ level, left, moves }: Game): Change | undefined {
  if (left === 0) return say(moves.length > 0 ? "It is solved." : idleWords(level, true));
  if (typeof left === "string") return refuse(idleWords(level, false));
  return undefined;
}
