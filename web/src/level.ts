// A level's rules, and how the lock is drawn and worked.

export interface Level {
  /** Two texts give a level the same identity if they differ only in layout, comments or names. */
  identity: string;
  /** Where the answers come from. */
  method: "a table" | "a search" | "algebra";
  /** Present if the lock is drawn as a board of lights. */
  grid?: Grid;
  wheels: Wheel[];
  moves: Move[];
  hasDefaultMoves: boolean;
  hasDeadends: boolean;
  start: string;
  goals: string[];
  /** Whether there are goals, and each is a dead end. */
  areGoalsDead: boolean;
  /** Codes to play from, where a text has both a goal and targets. */
  targets: string[];
}

/** A grid has a wheel and a move for each cell. `press` and `torus` are known only if it is solved by algebra. */
export interface Grid {
  columns: number;
  press?: string;
  torus?: boolean;
}

export interface Wheel {
  labels: string[];
  wraps: boolean;
}

export interface Move {
  name: string;
  /** How far it turns each wheel. */
  offsets: number[];
  /** The number of the move that undoes it. */
  opposite: number | null;
}

/** The moves that turn one wheel, or slide one plate, to its next label and to the one before. */
export interface Handles {
  up: number;
  down: number;
}

/** A plate with more holes would not fit on a phone. */
const MOST_HOLES = 12;

export function positionsOf(level: Level, code: string): number[] {
  return [...code].map((label, wheel) => level.wheels[wheel].labels.indexOf(label));
}

export function hasOneWayMoves(level: Level): boolean {
  return level.moves.some((move) => move.opposite === null);
}

/** On wheels of two positions a move's two ways are the same, and the first stands for both. */
export function firstAlike({ moves, wheels }: Level, move: number): number {
  const { offsets, opposite } = moves[move];
  const undoesItself = wheels.every(({ wraps, labels }, wheel) =>
    wraps ? (2 * offsets[wheel]) % labels.length === 0 : offsets[wheel] === 0,
  );
  return undoesItself ? Math.min(move, opposite ?? move) : move;
}

/** Whether there is nothing to reach but the start. With one-way moves the library makes that a goal. */
export function isWayBack(level: Level): boolean {
  const { goals, start, targets } = level;
  if (goals.length === 0) return true;
  const isGoalImplied = !level.grid && hasOneWayMoves(level) && targets.length === 0;
  return isGoalImplied && goals.length === 1 && goals[0] === start;
}

/** Whether the presses of a solution may be played in any order. */
export function isAnyOrder({ grid, hasDeadends, wheels }: Level): boolean {
  return grid !== undefined && !hasDeadends && wheels.every(({ wraps }) => wraps);
}

/** Linked wheels that stop at their ends are drawn as sliding plates. */
export function isPlates({ grid, hasDefaultMoves, wheels }: Level): boolean {
  return (
    !grid && !hasDefaultMoves && wheels.every(({ wraps, labels }) => !wraps && labels.length <= MOST_HOLES)
  );
}

/**
 * Each wheel's handles, if its moves belong to it: the first two to the first wheel, and so on.
 * Any other lock gets a button for each move.
 */
export function handlesOf(level: Level): Handles[] | undefined {
  if (level.moves.length !== 2 * level.wheels.length) return undefined;
  if (!level.hasDefaultMoves && !isPlates(level)) return undefined;
  const handles = [];
  for (const wheel of level.wheels.keys()) {
    const forward = 2 * wheel;
    const backward = forward + 1;
    const { offsets, opposite } = level.moves[forward];
    if (opposite !== backward || Math.abs(offsets[wheel]) !== 1) return undefined;
    handles.push(offsets[wheel] > 0 ? { up: forward, down: backward } : { up: backward, down: forward });
  }
  return handles;
}
