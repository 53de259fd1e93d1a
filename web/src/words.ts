// Moves, turns and goals, as they are said to a player.

import { firstAlike, handlesOf, isPlates, isWayBack, type Level } from "./level.ts";

// A plate slides under a pin that stands still, so its next hole comes by sliding left.
const PLATE_WAYS = { up: { arrow: "←", word: "left" }, down: { arrow: "→", word: "right" } };
const WHEEL_WAYS = { up: { arrow: "↑", word: "up" }, down: { arrow: "↓", word: "down" } };

/** A move that turns more wheels than this is said by its name alone. */
const MOST_EFFECTS = 6;
const MOST_GOALS = 4;

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function aimWords(level: Level): string {
  const verb = isPlates(level) ? "Slide the plates" : "Turn the lock";
  return `${verb} ${isWayBack(level) ? "back to" : "to"} ${goalWords(level)}`;
}

export function goalWords(level: Level): string {
  if (isWayBack(level)) return level.start;
  const others = level.goals.length > MOST_GOALS ? ["another goal"] : [];
  return [...level.goals.slice(0, MOST_GOALS), ...others].join(" or ");
}

/** Such as "← Slide plate 6 left", or "Play crank backward (1↓ 2↑)". */
export function moveWords(level: Level, move: number): string {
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

export function runWords(level: Level, move: number, times: number): string {
  const often = { 1: "once", 2: "twice" }[times] ?? `${times} times`;
  return `${moveWords(level, move)} ${often}`;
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
