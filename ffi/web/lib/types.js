// The types of puzzles and results.

/**
 * @typedef {object} Description
 * @property {string} name
 * @property {string[]} labels Each wheel's labels.
 * @property {boolean[]} wrap
 * @property {boolean} default_moves
 * @property {string[]} moves Each move's name.
 * @property {string[]} goals
 */

/** @typedef {number | bigint | string | Uint8Array} Argument */

/**
 * @template T
 * @typedef {readonly T[] | ReadonlySet<T> | (number extends T ? ArrayBufferView : never)} List
 */

/** @typedef {string | number | List<number>} Code Its labels, as text or a number; or its positions. */

/**
 * @typedef {object} Move
 * @property {List<number>} turn An offset for each wheel.
 * @property {string | number | null} [name]
 * @property {boolean | null} [reversible]
 */

/**
 * The keys of a puzzle file. Every one is optional.
 * @typedef {object} PuzzleKeys
 * @property {string | number | null} [name]
 * @property {number | null} [wheels]
 * @property {number | List<number> | null} [positions]
 * @property {string | List<string> | null} [labels]
 * @property {boolean | readonly boolean[] | null} [wrap]
 * @property {List<Move | List<number>> | null} [moves]
 * @property {boolean | null} [any_amount]
 * @property {Code | null} [start]
 * @property {Code | List<Code> | null} [goal]
 * @property {Code | List<Code> | null} [goals]
 * @property {Code | List<Code> | null} [deadends]
 * @property {Code | List<Code> | null} [allowed]
 * @property {Code | List<Code> | null} [target]
 * @property {number | List<number> | null} [expected]
 * @property {unknown} [meta] Your own data, which is never read.
 */

/**
 * Text in any form, a puzzle's keys, several puzzles, or an array of dead ends.
 * @typedef {string | PuzzleKeys | readonly PuzzleKeys[] | readonly (string | number)[]} Puzzle
 */

/**
 * An object whose keys are not known until the program runs, such as a `Record<string, unknown>`.
 * @template T
 * @typedef {string extends keyof T ? T : never} Unchecked
 */

export {};
