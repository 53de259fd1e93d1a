// A route as a numbered list, and where the player stands on it.

import type { Level } from "./level.ts";
import type { Route } from "./state.ts";
import { counted, runWords } from "./words.ts";

/** One move, played some times in a row. */
export interface Line {
  /** From 1. */
  number: number;
  move: number;
  times: number;
  /** How many of those times are still to play. */
  left: number;
  from: string;
  to: string;
}

export interface Solution {
  lines: Line[];
  /** The codes on the route, with both its ends. */
  codes: string[];
  /** How many of the route's turns lie behind the player, who is off it if this is undefined. */
  place: number | undefined;
  isSimplest: boolean;
}

/**
 * @param codes The codes on the route, with both its ends.
 * @param shown The code that the lock shows.
 */
export function solutionOf({ moves, isSimplest }: Route, codes: string[], shown: string): Solution {
  const place = codes.includes(shown) ? codes.indexOf(shown) : undefined;
  const lines: Line[] = [];
  for (const [at, move] of moves.entries()) {
    if (lines.at(-1)?.move !== move) {
      lines.push({ number: lines.length + 1, move, times: 0, left: 0, from: codes[at], to: codes[at] });
    }
    const line = lines[lines.length - 1];
    line.times += 1;
    line.to = codes[at + 1];
    if (at >= (place ?? 0)) line.left += 1;
  }
  return { lines, codes, place, isSimplest };
}

/** The line to play next. There is none off the route, or at its end. */
export function currentLine({ lines, place }: Solution): Line | undefined {
  return place === undefined ? undefined : lines.find(({ left }) => left > 0);
}

/**
 * How many of the moves played are kept by a step back, if there is one to take. It leads to where
 * a line of the list last began, or from off the route, to where the player left it.
 * @param shown The codes that the lock has shown, from the start on.
 */
export function keptByStepBack({ lines, codes, place }: Solution, shown: string[]): number | undefined {
  const begun = lines.filter(({ left, times }) => left < times);
  const wanted = new Set(place === undefined ? codes : begun.map(({ from }) => from));
  const kept = shown.findLastIndex((code) => wanted.has(code));
  return kept < 0 ? undefined : kept;
}

/** What is left to play, from the code that the lock shows. */
export function solutionText(level: Level, { lines, codes, place = 0 }: Solution): string {
  const ahead = lines.filter(({ left }) => left > 0);
  return [
    `Start: ${codes[place]}`,
    `Goal: ${codes.at(-1)}`,
    `Total: ${counted(codes.length - 1 - place, "turn")}`,
    ...ahead.map(({ number, move, left, to }) => `${number}. ${runWords(level, move, left)}, to ${to}`),
    "",
  ].join("\n");
}
