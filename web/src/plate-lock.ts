// The lock of plates that its form shows, and that lock as a puzzle's text.

import { handlesOf, isPlates, type Level, positionsOf } from "./level.ts";

export interface PlateLock {
  positions: number;
  /** The position, from 0, that every plate must reach. */
  goal: number;
  plates: Plate[];
}

export interface Plate {
  start: number;
  /** How each plate moves with this one: 1 for the same way, -1 for the other way, or 0. */
  drags: number[];
}

export const PLATE_COUNTS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
export const POSITION_COUNTS = [2, 3, 4, 5, 6, 7, 8, 9];
const LABELS = "123456789";

export const BLANK_PLATES = withPlateCount({ positions: 7, goal: 3, plates: [] }, 6);

export function platesText({ positions, goal, plates }: PlateLock): string {
  const moves = plates.map(
    ({ drags }, plate) => `  { name = "P${plate + 1}", turn = [${drags.join(", ")}] },`,
  );
  return [
    `wheels = ${plates.length}`,
    `labels = "${LABELS.slice(0, positions)}"`,
    "wrap = false",
    `start = "${plates.map(({ start }) => LABELS[start]).join("")}"`,
    `goal = "${LABELS[goal].repeat(plates.length)}"`,
    "moves = [",
    ...moves,
    "]\n",
  ].join("\n");
}

/** The lock of a text that is just as `platesText` writes it. The library reads any other. */
export function platesInText(text: string): PlateLock | undefined {
  const found = /^wheels = \d+\nlabels = "(\d+)"\nwrap = false\nstart = "(\d+)"\ngoal = "(\d)/.exec(text);
  if (!found) return undefined;
  const [, labels, starts, goal] = found;
  const plates = [...text.matchAll(/turn = \[(.*?)\]/g)].map(([, drags], plate) => ({
    start: LABELS.indexOf(starts[plate]),
    drags: drags.split(",").map(Number),
  }));
  const lock = { positions: labels.length, goal: LABELS.indexOf(goal), plates };
  return fitsForm(lock) && platesText(lock) === text ? lock : undefined;
}

/** The same lock as a level that the library has read, if the form can say all of its rules. */
export function platesInLevel(level: Level, start: string): PlateLock | undefined {
  const handles = handlesOf(level);
  if (!handles || !isPlates(level) || level.hasDeadends || level.goals.length !== 1) return undefined;
  const sizes = level.wheels.map(({ labels }) => labels.length);
  const goals = positionsOf(level, level.goals[0]);
  if (new Set(sizes).size > 1 || new Set(goals).size > 1) return undefined;
  const starts = positionsOf(level, start);
  const plates = handles.map(({ up }, plate) => ({ start: starts[plate], drags: level.moves[up].offsets }));
  const lock = { positions: sizes[0], goal: goals[0], plates };
  return fitsForm(lock) ? lock : undefined;
}

function fitsForm({ positions, goal, plates }: PlateLock): boolean {
  const isPosition = (position: number) => position >= 0 && position < positions;
  const fits = ({ start, drags }: Plate, plate: number) =>
    isPosition(start) &&
    drags.length === plates.length &&
    drags[plate] === 1 &&
    drags.every((drag) => [-1, 0, 1].includes(drag));
  const hasSize = PLATE_COUNTS.includes(plates.length) && POSITION_COUNTS.includes(positions);
  return hasSize && isPosition(goal) && plates.every(fits);
}

/** A new plate stands at the goal, and drags nothing. */
export function withPlateCount(lock: PlateLock, length: number): PlateLock {
  const plates = Array.from({ length }, (_, plate) => ({
    start: lock.plates[plate]?.start ?? lock.goal,
    drags: Array.from({ length }, (_, other) => lock.plates[plate]?.drags[other] ?? Number(other === plate)),
  }));
  return { ...lock, plates };
}

/** A goal in the middle stays in the middle. Any other stays where it is, and so do pins that were set. */
export function withPositions(lock: PlateLock, positions: number): PlateLock {
  const isInMiddle = Math.abs(lock.goal - (lock.positions - 1) / 2) < 1;
  const last = positions - 1;
  const goal = isInMiddle ? Math.floor(last / 2) : Math.min(lock.goal, last);
  const arePinsSet = lock.plates.some(({ start }) => start !== lock.goal);
  const plates = lock.plates.map((plate) => ({
    ...plate,
    start: arePinsSet ? Math.min(plate.start, last) : goal,
  }));
  return { positions, goal, plates };
}

export function withPlate(lock: PlateLock, number: number, change: Partial<Plate>): PlateLock {
  const plates = lock.plates.map((plate, at) => (at === number ? { ...plate, ...change } : plate));
  return { ...lock, plates };
}

export function cleared(lock: PlateLock): PlateLock {
  return withPlateCount({ ...lock, plates: [] }, lock.plates.length);
}
