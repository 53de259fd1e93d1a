// Puzzles for the page's tests.

/** Five plates of seven holes. It takes 24 turns. */
export const PLATES = {
  positions: 7,
  wrap: false,
  start: "35563",
  goal: "33333",
  moves: [
    [1, 0, 0, 0, 0],
    [-1, 1, 0, -1, -1],
    [0, 0, 1, 0, 0],
    [-1, 0, 1, 1, -1],
    [0, 0, 0, 0, 1],
  ],
};

/**
 * Plates that each drag the next one the other way.
 * @param {number} count
 */
export function chain(count) {
  const plates = [...Array(count).keys()];
  const moves = plates.map((move) => plates.map((at) => Number(at === move) - Number(at === move + 1)));
  const start = `1${"3".repeat(count - 2)}5`;
  return JSON.stringify({ positions: 7, wrap: false, moves, start, goal: "3".repeat(count) });
}

/** Sixteen wheels, with 32 dead ends that each hold one 2 or one 8. The simplest route takes minutes. */
export const FENCED = JSON.stringify({
  wheels: 16,
  goal: "0".repeat(16),
  start: "5".repeat(16),
  deadends: [...Array(16).keys()].flatMap((wheel) =>
    ["2", "8"].map((label) => `${"0".repeat(wheel)}${label}`.padEnd(16, "0")),
  ),
});

/** The search must go round a wall that it cannot foresee. It runs for many seconds, and then out of memory. */
export const WALLED = 'wheels = 9\ngoal = "255555555"\ndeadends = ["1********"]';
