// Random numbers from a seed, which Math.random does not take.

/** Returns a function that draws a whole number below a limit, by a linear congruential generator. */
export function randomBelow(seed: number): (limit: number) => number {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}
