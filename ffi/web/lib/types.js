// The types of puzzles and results.

/**
 * @typedef {object} Description
 * @property {string} name
 * @property {string[]} labels Each wheel's labels.
 * @property {boolean[]} wrap
 * @property {boolean} default_moves
 * @property {string[]} moves Each move's name.
 * @property {string[]} goals
 * @property {string[]} targets The codes to play from, if a game's puzzle has both a goal and targets.
 * @property {boolean} has_deadends
 */

/** @typedef {number | bigint | string | Uint8Array} Argument */

/**
 * @template T
 * @typedef {readonly T[] | (Iterable<T> & object) | (number extends T ? ArrayBufferView : never)} List
 */

/** @typedef {string | number | List<number>} Code A string of labels, a list of positions, or on a decimal lock a number. */

/** @typedef {Code | List<string> | List<List<number>>} Board A code, or on a grid its rows. */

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
 * @property {boolean | List<boolean> | null} [wrap]
 * @property {List<Move | List<number>> | null} [moves]
 * @property {boolean | null} [any_amount]
 * @property {string | null} [grid] Rows x columns, such as "5x5".
 * @property {string | List<string> | List<List<number>> | null} [press] "plus", "x", "square" or rows.
 * @property {boolean | null} [torus]
 * @property {Board | null} [start]
 * @property {Board | List<Board> | null} [goal]
 * @property {Board | List<Board> | null} [goals]
 * @property {Code | List<Code> | null} [deadends]
 * @property {Code | List<Code> | null} [allowed]
 * @property {Board | List<Board> | null} [target]
 * @property {Board | List<Board> | null} [targets]
 * @property {number | List<number> | null} [expected]
 * @property {unknown} [meta] Your own data, which is never read.
 */

/**
 * A string in any input format, a puzzle's keys, several puzzles, or a list of dead ends.
 * @typedef {string | PuzzleKeys | List<PuzzleKeys> | (Iterable<string | number> & object)} Puzzle
 */

/**
 * An object whose keys are not known until the program runs, such as a `Record<string, unknown>`.
 * @template T
 * @typedef {string extends keyof T ? T : never} Unchecked
 */

/** @typedef {number | "dead-end" | "unreachable"} Turns */

/**
 * The fewest turns, or -1 for no route, and the name of each move in playing order.
 * @typedef {{ turns: number, moves: string[] }} Solution
 */

/**
 * A set's name, start and par. The par is null if the set has no goal.
 * @typedef {{ name: string, start: string, par: Turns | null }} Level
 */

/**
 * One move played `times` times in a row, and the code that this leads to.
 * @typedef {{ move: number, times: number, next: string }} Run
 */

/**
 * @typedef {object} GenerateOptions
 * @property {readonly string[]} [ignore] Keys and columns of the puzzle to skip.
 * @property {number | bigint} [maxMemory] The memory limit in bytes, for this call and later ones.
 */

/**
 * @typedef {object} SearchOptions
 * @property {readonly string[]} [ignore] Keys and columns of the puzzle to skip.
 * @property {number | bigint} [maxExpanded] The most codes that one call may expand; by default 100,000.
 * @property {number | bigint} [maxMemory] The memory limit in bytes.
 * @property {boolean} [game] If true, puzzles get goals as in `generateGame`.
 */

/**
 * The flags of `lockbase design`.
 * @typedef {object} DesignOptions
 * @property {readonly string[]} [ignore] Keys and columns of the puzzle to skip.
 * @property {number | readonly number[]} par A number of turns, or the least and the most.
 * @property {boolean} [rising]
 * @property {boolean} [keepStart]
 * @property {number} [randomLinks]
 * @property {number | string} [randomDeadends] A count, or a percentage such as "60%".
 * @property {number} [placeDeadends]
 * @property {number} [minDetour]
 * @property {number | bigint} [maxRoutes]
 * @property {number} [minRuns]
 * @property {boolean} [allowStuck]
 * @property {number} [count]
 * @property {string} [name]
 * @property {number | bigint} [seed]
 * @property {number} [tries]
 * @property {number | bigint} [maxMemory]
 */

/**
 * A puzzle's name, lock, start and goals, as the library writes them. A board has slashes between its rows.
 * @typedef {object} WrittenKeys
 * @property {string} name
 * @property {number} wheels
 * @property {string | string[]} labels
 * @property {boolean | boolean[]} wrap
 * @property {{ name: string, turn: number[], reversible: boolean }[]} [moves]
 * @property {string} [grid]
 * @property {string} [press]
 * @property {boolean} [torus]
 * @property {boolean} [any_amount]
 * @property {string} start
 * @property {string[]} goals
 */

/**
 * A puzzle from `design`. `expected` is its par.
 * @typedef {WrittenKeys & { deadends: string[], expected: number, meta?: unknown }} DesignedLevel
 */

/**
 * A puzzle from `inspect`.
 * @typedef {object} Outline
 * @property {WrittenKeys} keys
 * @property {string[]} targets
 * @property {number[]} expected The answers that the text gives, with -1 for no route.
 * @property {number} deadend_count
 * @property {number[][]} presses For each cell of a grid, the cells that pressing it advances by one. Cells
 * are numbered from 0, in reading order.
 */

export {};
