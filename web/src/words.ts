// Moves, turns and goals, as they are said to a player.

import { inRows } from "./board.ts";
import { firstAlike, handlesOf, isPlates, isWayBack, type Level, positionsOf } from "./level.ts";
import type { Line } from "./solution.ts";

// A plate slides under a pin that stands still, so its next hole comes by sliding left.
const PLATE_WAYS = { up: { arrow: "←", word: "left" }, down: { arrow: "→", word: "right" } };
const WHEEL_WAYS = { up: { arrow: "↑", word: "up" }, down: { arrow: "↓", word: "down" } };

/** A move that turns more wheels than this is said by its name alone. */
const MOST_EFFECTS = 6;
const MOST_GOALS = 4;

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

export function turnWords(level: Level, count: number): string {
  return level.grid ? counted(count, "press", "presses") : counted(count, "turn");
}

/** A board has slashes between its rows. */
export function codeWords({ grid }: Level, code: string): string {
  return grid
    ? inRows([...code], grid.columns)
        .map((row) => row.join(""))
        .join("/")
    : code;
}

/** Whether a board's only goal has every light off. */
function isLightsOut(level: Level): boolean {
  const { grid, goals } = level;
  return grid !== undefined && goals.length === 1 && positionsOf(level, goals[0]).every((at) => at === 0);
}

export function aimWords(level: Level): string {
  if (isLightsOut(level)) return "Tap to press. Turn every light off.";
  const verb = level.grid
    ? "Tap to press. Change the board"
    : isPlates(level)
      ? "Slide the plates"
      : "Turn the lock";
  if (isWayBack(level)) return `${verb} back to ${codeWords(level, level.start)}`;
  const goals = level.goals.slice(0, MOST_GOALS).map((goal) => codeWords(level, goal));
  if (level.goals.length > MOST_GOALS) goals.push("another goal");
  return `${verb} to ${goals.join(" or ")}`;
}

/** What is said when there is nothing to play, because the game begins at its goal or has no route. */
export function idleWords(level: Level, isAtGoal: boolean): string {
  if (isAtGoal) return isLightsOut(level) ? "No light is on yet." : "It starts at its goal.";
  if (level.grid) return "Check the lights and the settings.";
  return "No route leads from here.";
}

/** Such as "row 2, column 3". */
export function cellWords(columns: number, cell: number): string {
  return `row ${Math.floor(cell / columns) + 1}, column ${(cell % columns) + 1}`;
}

/** Such as "← Slide plate 6 left", or "Play crank backward (1↓ 2↑)". */
export function moveWords(level: Level, move: number): string {
  if (level.grid) return `Press ${cellWords(level.grid.columns, move)}`;
  const wheel = move >> 1;
  const handles = handlesOf(level)?.[wheel];
  if (!handles) {
    const first = firstAlike(level, move);
    const effect = effectWords(level, first);
    return `Play ${moveName(level, first)}${effect && ` (${effect})`}`;
  }
  const { arrow, word } = waysOf(level)[move === handles.up ? "up" : "down"];
  if (!isPlates(level)) return `${arrow} Turn wheel ${wheel + 1} ${word}`;
  const name = ownName(level, move);
  const aside = /^P?\d+$/.test(name) ? "" : ` (${name})`;
  return `${arrow} Slide plate ${wheel + 1}${aside} ${word}`;
}

export function oftenWords(times: number): string {
  return { 1: "once", 2: "twice" }[times] ?? `${times} times`;
}

/** A line's move and how often to play it. A line that is half played says what is left of it. */
export function runWords(level: Level, { move, times, left }: Line): string {
  const words = moveWords(level, move);
  const often = left === 0 || left === times ? oftenWords(times) : `${oftenWords(left)} more`;
  if (!level.grid) return `${words} ${often}`;
  return times === 1 ? words : `${words} (${often})`;
}

/** Like `runWords`, but with the code that the line leads to. A board is too long for that. */
export function lineWords(level: Level, line: Line): string {
  return level.grid ? runWords(level, line) : `${runWords(level, line)}, to ${line.to}`;
}

/** Such as "crank", "crank backward" or "move 3". */
export function moveName(level: Level, move: number): string {
  // The library calls the amounts of `any_amount` 2*1, 2*2 and so on.
  const name = ownName(level, move)
    .replace(/^\d+(\*\d+)?$/, "move $&")
    .replace(/\*(\d+)$/, " by $1");
  return isReversible(level, move) && level.moves[move].name.endsWith("-") ? `${name} backward` : name;
}

/** Which way each wheel goes, such as "1↑ 3↓↓". */
export function effectWords(level: Level, move: number): string {
  const effects = [];
  for (const [wheel, offset] of level.moves[move].offsets.entries()) {
    const { arrow } = waysOf(level)[offset > 0 ? "up" : "down"];
    const steps = Math.abs(offset);
    if (steps > 3) effects.push(`${wheel + 1}${arrow}×${steps}`);
    else if (steps > 0) effects.push(`${wheel + 1}${arrow.repeat(steps)}`);
  }
  return effects.length > MOST_EFFECTS ? "" : effects.join(" ");
}

function waysOf(level: Level) {
  return isPlates(level) ? PLATE_WAYS : WHEEL_WAYS;
}

/** The name without the + or - that the library gives to the two ways of a reversible move. */
function ownName(level: Level, move: number): string {
  const { name } = level.moves[move];
  return isReversible(level, move) ? name.slice(0, -1) : name;
}

function isReversible({ moves }: Level, move: number): boolean {
  const { name, opposite } = moves[move];
  if (opposite === null || opposite === move) return false;
  return /[+-]$/.test(name) && name.slice(0, -1) === moves[opposite].name.slice(0, -1);
}
