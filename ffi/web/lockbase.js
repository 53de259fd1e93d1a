// lockbase in JavaScript: a thin wrapper over the C interface, built for WebAssembly.
// Codes are text, such as "0202". Moves are numbered as in `lockbase.h`.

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

const SHORT_BUFFER = 2;
const NOT_FOUND = 6;
const DEAD_END = -2n;
const MOST = 2 ** 32 - 1;

export class LockbaseError extends Error {
  /**
   * @param {number} status One of the statuses in `lockbase.h`.
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** One instance of the WebAssembly module. */
export class Lockbase {
  #exports;
  #memory;

  /** @param {WebAssembly.Exports} exports */
  constructor(exports) {
    this.#exports = /** @type {Record<string, (...values: (number | bigint)[]) => number>} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  }

  /** @param {BufferSource} [wasm] The bytes of either build. By default, the `lockbase.wasm` beside this file. */
  static async load(wasm) {
    return new Lockbase((await WebAssembly.instantiate(wasm ?? (await ownWasm()))).instance.exports);
  }

  /** @param {ArrayBufferLike | ArrayBufferView} file A table file. */
  open(file) {
    const bytes = bytesOf(file);
    return this.#table("open_bytes", [bytes, bytes.length]);
  }

  /**
   * @template T
   * @param {Puzzle | Unchecked<T>} puzzle
   */
  generate(puzzle) {
    return this.#table("generate", [textOf(puzzle)]);
  }

  /**
   * The same, but with no goal the table counts to the puzzle's target, or else to its start.
   * @template T
   * @param {Puzzle | Unchecked<T>} puzzle
   */
  generateGame(puzzle) {
    return this.#table("generate_game", [textOf(puzzle)]);
  }

  /**
   * @param {string} name
   * @param {Argument[]} values
   */
  #table(name, values) {
    return new Table(this, this.call(name, (out) => [...values, out], 4).getUint32(0, true));
  }

  /**
   * Calls `lockbase_NAME`, and gives the bytes that it wrote. Text and arrays are copied in.
   * @param {string} name
   * @param {(out: number) => Argument[]} values The arguments, given where results may go.
   * @param {number} size The bytes of room for results.
   * @param {number} [tolerated] A status that is no error.
   */
  call(name, values, size, tolerated) {
    /** @type {[number, number][]} */
    const held = [];
    const copy = (/** @type {Uint8Array} */ bytes) => {
      const at = this.#exports.lockbase_alloc(bytes.length) >>> 0;
      if (at === 0) throw new RangeError("there is not enough memory");
      held.push([at, bytes.length]);
      new Uint8Array(this.#memory.buffer).set(bytes, at);
      return at;
    };
    const lower = (/** @type {Argument} */ value) => {
      if (value instanceof Uint8Array) return copy(value);
      if (typeof value !== "string") return value;
      if (value.includes("\0")) throw new TypeError("text cannot hold a zero byte");
      return copy(new TextEncoder().encode(`${value}\0`));
    };
    try {
      const out = copy(new Uint8Array(size));
      const status = this.#exports[`lockbase_${name}`](...values(out).map(lower));
      if (status && status !== tolerated) {
        const rest = new Uint8Array(this.#memory.buffer, this.#exports.lockbase_error() >>> 0);
        throw new LockbaseError(status, new TextDecoder().decode(rest.subarray(0, rest.indexOf(0))));
      }
      return new DataView(this.#memory.buffer.slice(out, out + size));
    } finally {
      for (const [at, length] of held) this.#exports.lockbase_free(at, length);
    }
  }
}

/** An open file, and the set that is chosen in it. Close it when you are done. */
export class Table {
  #library;
  #handle;

  /**
   * @param {Lockbase} library
   * @param {number} handle
   */
  constructor(library, handle) {
    this.#library = library;
    this.#handle = handle;
  }

  close() {
    this.#call("close", [], 0);
    this.#handle = 0;
  }

  /** What the reader had to say of a generated table's text. */
  notes() {
    return this.#text("notes", []).split("\n").slice(0, -1);
  }

  /** The whole file, to save. */
  bytes() {
    return bytesOf(this.#array("bytes", [], 1, 0));
  }

  /** @param {number} [most] How many names to give at most. */
  sets(most = Infinity) {
    const length = Math.min(most, this.#call("set_count", [], 4).getUint32(0, true));
    return Array.from({ length }, (_, set) => this.#text("set_name", [set]));
  }

  /** @param {string} name */
  choose(name) {
    this.#call("choose", [text("name", name)], 0);
  }

  /** @returns {Description} */
  describe() {
    return JSON.parse(this.#text("describe", []));
  }

  /** How many positions each wheel has. */
  wheels() {
    const count = (/** @type {string} */ name, /** @type {number[]} */ values) =>
      this.#call(name, values, 4).getUint32(0, true);
    return Array.from({ length: count("wheel_count", []) }, (_, wheel) => count("position_count", [wheel]));
  }

  /**
   * Where each wheel stands in a code, from 0.
   * @param {string} code
   */
  positions(code) {
    return this.#numbers("positions", [this.#parse(code)]);
  }

  moveCount() {
    return this.#call("move_count", [], 4).getUint32(0, true);
  }

  /**
   * How far a move turns each wheel.
   * @param {number} move
   */
  offsets(move) {
    return this.#numbers("move_offsets", [whole("move", move)]);
  }

  start() {
    return this.#format(this.#call("start", [], 8));
  }

  /**
   * @param {string} code
   * @returns {number | "dead-end" | "unreachable"}
   */
  turns(code) {
    const turns = this.#call("turns", [this.#parse(code)], 8).getBigInt64(0, true);
    if (turns >= 0n) return Number(turns);
    return turns === DEAD_END ? "dead-end" : "unreachable";
  }

  /**
   * @param {Iterable<number | bigint | string>} codes Indexes in the lock, or codes.
   * @returns {BigInt64Array} Turns, or -1 for unreachable and -2 for a dead end.
   */
  turnsMany(codes) {
    if (typeof codes === "string" || !(Symbol.iterator in Object(codes)))
      throw new TypeError("codes must be an array");
    const indexes =
      codes instanceof BigUint64Array
        ? codes
        : BigUint64Array.from(codes, (code, at) =>
            typeof code === "string" ? this.#parse(code) : index(code, at),
          );
    return new BigInt64Array(
      this.#call("turns_many", [bytesOf(indexes), indexes.length], indexes.byteLength).buffer,
    );
  }

  /**
   * Where a move leads, or null if it would push a wheel past its end.
   * @param {string} code
   * @param {number} move
   */
  play(code, move) {
    return orNull(() => this.#format(this.#call("play", [this.#parse(code), whole("move", move)], 8)));
  }

  /**
   * The next move and where it leads, or null if the code is solved or has no route.
   * @param {string} code
   */
  hint(code) {
    return this.#step("hint", [this.#parse(code)]);
  }

  /**
   * The same, but it keeps to the move `last` for as long as that is a best one.
   * @param {string} code
   * @param {number} last
   */
  hintAfter(code, last) {
    return this.#step("hint_after", [this.#parse(code), whole("last", last)]);
  }

  /**
   * Every move that would do as a hint.
   * @param {string} code
   */
  bestMoves(code) {
    return this.#numbers("best_moves", [this.#parse(code)]);
  }

  /**
   * The moves of `route`, or null if there is none.
   * @param {string} code
   */
  routeMoves(code) {
    return orNull(() => this.#numbers("route_moves", [this.#parse(code)]));
  }

  /**
   * The moves of a shortest route with the fewest runs, or null. The reader's build lacks it.
   * @param {string} code
   */
  simplestMoves(code) {
    return orNull(() => this.#numbers("simplest_moves", [this.#parse(code)]));
  }

  /**
   * How many shortest routes a code has. The reader's build lacks it.
   * @param {string} code
   */
  countRoutes(code) {
    return BigInt(this.#text("count_routes", [this.#parse(code)]));
  }

  /**
   * One shortest route in playing order, both ends included, or null if there is none.
   * @param {string} code
   */
  route(code) {
    return orNull(() => {
      const codes = this.#array("route", [this.#parse(code)], 8, 0);
      return Array.from({ length: codes.byteLength / 8 }, (_, at) => this.#format(codes, 8 * at));
    });
  }

  /**
   * A code of that difficulty, or null if none fits.
   * @param {{ least: number, most?: number, minDetour?: number, seed?: number }} wanted
   */
  pick({ least, most = least, minDetour = 0, seed = 0 }) {
    const wanted = [
      whole("least", least),
      whole("most", Math.min(most, MOST)),
      whole("minDetour", minDetour),
    ];
    return orNull(() => this.#format(this.#call("pick", [...wanted, BigInt(seed)], 8)));
  }

  /**
   * @param {string} name
   * @param {Argument[]} values
   */
  #step(name, values) {
    return orNull(() => {
      const found = this.#library.call(name, (out) => [this.#handle, ...values, out + 8, out], 12);
      return { move: found.getUint32(8, true), next: this.#format(found) };
    });
  }

  /**
   * @param {string} name
   * @param {Argument[]} values
   */
  #numbers(name, values) {
    const found = this.#array(name, values, 4, 0);
    return [...new Int32Array(found.buffer, found.byteOffset, found.byteLength / 4)];
  }

  /**
   * @param {string} name
   * @param {Argument[]} values
   * @param {number} size
   */
  #call(name, values, size) {
    return this.#library.call(name, (out) => [this.#handle, ...values, out], size);
  }

  /**
   * Asks how long a result is, and then for the result.
   * @param {string} name
   * @param {Argument[]} values
   * @param {number} size The bytes in an item.
   * @param {number} spare The items of room that it needs besides.
   */
  #array(name, values, size, spare) {
    const given = [this.#handle, ...values];
    const count = this.#library
      .call(name, (out) => [...given, 0, 0, out], 4, SHORT_BUFFER)
      .getUint32(0, true);
    const room = size * (count + spare);
    const found = this.#library.call(name, (out) => [...given, out + 8, count + spare, out], 8 + room);
    return new DataView(found.buffer, 8, size * count);
  }

  /**
   * @param {string} name
   * @param {Argument[]} values
   */
  #text(name, values) {
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(this.#array(name, values, 1, 1));
  }

  /** @param {string} code */
  #parse(code) {
    return this.#call("parse", [text("code", code)], 8).getBigUint64(0, true);
  }

  /** @param {DataView} bytes */
  #format(bytes, at = 0) {
    return this.#text("format", [bytes.getBigUint64(at, true)]);
  }
}

/**
 * @template T
 * @param {() => T} find
 */
function orNull(find) {
  try {
    return find();
  } catch (error) {
    if (error instanceof LockbaseError && error.status === NOT_FOUND) return null;
    throw error;
  }
}

/** @returns {Promise<BufferSource>} */
async function ownWasm() {
  const url = new URL("./lockbase.wasm", import.meta.url);
  // Node cannot fetch a file, and bundlers stumble on an import of its modules.
  if (url.protocol === "file:") return Object(globalThis).process.getBuiltinModule("fs").readFileSync(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

// WebAssembly takes any value for a number, so each argument is checked first.

/** @type {(name: string, value: number) => number} */
function whole(name, value) {
  if (Number.isInteger(value) && value >= 0 && value <= MOST) return value;
  throw new RangeError(`${name} must be a whole number from 0 to ${MOST}`);
}

/** @type {(code: number | bigint, at: number) => bigint} */
function index(code, at) {
  const isExact = typeof code === "bigint" || Number.isSafeInteger(code);
  if (isExact && code >= 0 && code < 2n ** 64n) return BigInt(code);
  throw new RangeError(`codes[${at}] is neither a code nor an index`);
}

/** @type {(name: string, value: string) => string} */
function text(name, value) {
  if (typeof value === "string") return value;
  throw new TypeError(`${name} must be a string`);
}

/** @param {unknown} puzzle */
function textOf(puzzle) {
  if (typeof puzzle === "string") return puzzle;
  if (Array.isArray(puzzle) || Object.prototype.toString.call(puzzle) === "[object Object]") {
    // JSON would make an empty object of a Set, and a map of a typed array.
    return JSON.stringify(puzzle, (_, value) =>
      value instanceof Set || ArrayBuffer.isView(value) ? [...Object(value)] : value,
    );
  }
  throw new TypeError("a puzzle must be text, or an object of its keys");
}

/** @param {ArrayBufferLike | ArrayBufferView} data */
function bytesOf(data) {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (typeof data?.byteLength === "number") return new Uint8Array(data);
  throw new TypeError("a table file must be an ArrayBuffer, or a view of one");
}
