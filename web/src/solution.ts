// A route as a numbered list, and where the player stands on it.

import { isAnyOrder, type Level } from "./level.ts";
import type { Route } from "./state.ts";
import { codeWords, lineWords, turnWords } from "./words.ts";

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
  route: Route;
}

/**
 * @param codes The codes on the route, with both its ends.
 * @param shown The codes that the lock has shown, from the start on.
 */
export function solutionOf(route: Route, codes: string[], shown: string[]): Solution {
  const places = new Map(codes.map((code, place) => [code, place]));
  const place = places.get(shown[shown.length - 1]);
  // Off the route, the lines stay as the player left them.
  const done = shown.map((code) => places.get(code)).findLast((place) => place !== undefined) ?? 0;
  const lines: Line[] = [];
  for (const [at, move] of route.moves.entries()) {
    if (lines.at(-1)?.move !== move) {
      lines.push({ number: lines.length + 1, move, times: 0, left: 0, from: codes[at], to: codes[at] });
    }
    const line = lines[lines.length - 1];
    line.times += 1;
    line.to = codes[at + 1];
    if (at >= done) line.left += 1;
  }
  return { lines, codes, place, route };
}

/** The line to play next. There is none off the route, or at its end. */
export function currentLine({ lines, place }: Solution): Line | undefined {
  return place === undefined ? undefined : lines.find(({ left }) => left > 0);
}

/** The lines that may be played next: on a board all that are left, and otherwise the current one. */
export function playableLines(level: Level, { lines, place }: Solution): Line[] {
  const ahead = place === undefined ? [] : lines.filter(({ left }) => left > 0);
  return isAnyOrder(level) ? ahead : ahead.slice(0, 1);
}

/** The route with a playable line moved up to be the next, so that playing it keeps to the list. */
export function withLineNext(level: Level, solution: Solution, move: number): Route {
  const { route, place } = solution;
  if (!isAnyOrder(level) || !playableLines(level, solution).some((line) => line.move === move)) return route;
  const ahead = route.moves.slice(place).sort((a, b) => Number(b === move) - Number(a === move) || a - b);
  return { ...route, moves: [...route.moves.slice(0, place), ...ahead] };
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
    `Start: ${codeWords(level, codes[place])}`,
    `Goal: ${codeWords(level, codes[codes.length - 1])}`,
    `Total: ${turnWords(level, codes.length - 1 - place)}`,
    ...ahead.map((line) => `${line.number}. ${lineWords(level, { ...line, times: line.left })}`),
    "",
  ].join("\n");
}
