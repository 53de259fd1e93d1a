// What the worker needs to know of one level. `table-rules.ts` and `board-rules.ts` are the two kinds.

import type { Outline, Turns } from "../../../ffi/web/lockbase.js";
import type { Level } from "../level.ts";

export type Outcome = { kind: "free" | "dead-end"; code: string } | { kind: "end" } | { kind: "jammed" };

export interface Rules {
  readonly level: Level;
  /** A code in the lock's own spelling, such as BARK for bark. It throws if the text is no code. */
  parse(text: string): string;
  play(code: string, move: number): Outcome;
  turns(code: string): Turns;
  /** A best move, which is `last` for as long as that is one. */
  hint(code: string, last: number | null): number | null;
  /** The moves of a shortest route. There are none if the code is open, or has no route. */
  route(code: string, isSimplest: boolean): number[];
  /** A code that can be opened, or null if none was found. The same seed gives the same code. */
  scramble(seed: number): string | null;
}

/** Past this a browser may well close the page, with no word of why. */
export const MOST_MEMORY = 2 ** 30;

/** A level's `identity`. `deadends` is their list, or their count if the list is too long to compare. */
export function identityOf({ keys, targets }: Outline, deadends: string[] | number): string {
  return JSON.stringify([{ ...keys, name: "" }, targets, deadends]);
}

/** Each wheel's labels. The library writes them only once if all the wheels have the same. */
export function labelsOf({ keys: { labels, wheels } }: Outline): string[][] {
  const each = typeof labels === "string" ? Array<string>(wheels).fill(labels) : labels;
  return each.map((wheel) => [...wheel]);
}
