// lockbase in JavaScript: a thin wrapper over the C interface, built for WebAssembly.
// Codes are text, such as "0202". Moves are numbered as in `lockbase.h`.

import { LockbaseError, SHORT_BUFFER } from "./lib/error.js";
import { argumentsOf } from "./lib/puzzle.js";
import { read } from "./lib/read.js";
import { designedLevels, Table } from "./lib/table.js";
import { bytesOf, MOST } from "./lib/values.js";
import { ownWasm } from "./wasm.js";

/** @import { Argument, DesignedLevel, DesignOptions, GenerateOptions, Outline, Puzzle, SearchOptions, Solution, Unchecked } from "./lib/types.js" */

export * from "./lib/types.js";
export { LockbaseError, Table };

const IF_LEFT_BEHIND =
  'If a bundler left it behind, import from "lockbase/embedded", or give Lockbase.load the bytes or ' +
  'the URL of "lockbase/lockbase.wasm".';
const IF_GIVEN =
  'It needs the bytes or the URL of "lockbase/lockbase.wasm" or "lockbase/lockbase-reader.wasm".';

/** The bytes of room for a text result at first, so that few results are worked out twice. */
const TEXT_ROOM = 1 << 14;

/** One instance of the WebAssembly module. */
export class Lockbase {
  #exports;
  #memory;

  /** @param {object} exports Those of an instance of the module. */
  constructor(exports) {
    this.#exports = /** @type {Record<string, (...values: (number | bigint)[]) => number>} */ (exports);
    this.#memory = /** @type {{ memory: WebAssembly.Memory }} */ (exports).memory;
  }

  /**
   * @param {ArrayBuffer | ArrayBufferView | string | { href: string }} [wasm] The bytes or the URL of
   * either build. By default, the package's own `lockbase.wasm`.
   */
  static async load(wasm) {
    try {
      const given = wasm ?? (await ownWasm());
      const bytes = typeof given === "string" || "href" in given ? await read(given) : given;
      const { instance } = await WebAssembly.instantiate(/** @type {BufferSource} */ (bytes));
      return new Lockbase(instance.exports);
    } catch (cause) {
      const why = /** @type {Error} */ (cause).message;
      const advice = wasm ? IF_GIVEN : IF_LEFT_BEHIND;
      throw new Error(`lockbase could not load its WebAssembly module: ${why}. ${advice}`, { cause });
    }
  }

  /** @param {ArrayBufferLike | ArrayBufferView} file A table file. */
  open(file) {
    const bytes = bytesOf(file);
    return this.#table("open_bytes", [bytes, bytes.length]);
  }

  /**
   * @template T
   * @param {Puzzle | Unchecked<T>} puzzle
   * @param {GenerateOptions | number | string} [options] An index or a key, as `forEach` passes, is ignored.
   */
  generate(puzzle, options) {
    return this.#table("generate_with", argumentsOf(puzzle, ifObject(options)));
  }

  /**
   * Like `generate`, but a puzzle with no goal gets one: its target, or else its start.
   * @template T
   * @param {Puzzle | Unchecked<T>} puzzle
   * @param {GenerateOptions | number | string} [options]
   */
  generateGame(puzzle, options) {
    return this.#table("generate_with", argumentsOf(puzzle, ifObject(options), { game: true }));
  }

  /**
   * Returns a `Table` that answers by searching, so nothing is generated first. It lacks `bytes` and
   * `pick`. When several routes or hints are equally short, it may choose differently from a table.
   * @template T
   * @param {Puzzle | Unchecked<T>} puzzle
   * @param {SearchOptions} [options]
   */
  search(puzzle, options = {}) {
    return this.#table("search", argumentsOf(puzzle, options));
  }

  /**
   * Solves one puzzle for its target, or else from its start to a goal. The puzzle may be a grid that is
   * too large for a table.
   * @template T
   * @param {Puzzle | Unchecked<T>} puzzle
   * @param {GenerateOptions | number | string} [options] An index or a key, as `map` passes, is ignored.
   * @returns {Solution}
   */
  solve(puzzle, options) {
    const values = argumentsOf(puzzle, ifObject(options));
    const { found, text } = this.#text("solve", (out) => [...values, out]);
    return { turns: Number(found.getBigInt64(0, true)), moves: text.split("\n").slice(0, -1) };
  }

  /**
   * Parses puzzles of any size without solving them.
   * @template T
   * @param {Puzzle | Unchecked<T>} puzzle
   * @param {GenerateOptions & { most?: number }} [options] With `most`, it stops after that many puzzles.
   * @returns {{ puzzles: Outline[], notes: string[] }}
   */
  inspect(puzzle, options = {}) {
    const values = argumentsOf(puzzle, options);
    return JSON.parse(this.#text("inspect", () => values).text);
  }

  /**
   * Makes levels on a puzzle's lock, as `lockbase design` does. It throws if it finds too few. The
   * array's `notes` are the notes from parsing the puzzle.
   * @template T
   * @param {Puzzle | Unchecked<T>} puzzle
   * @param {DesignOptions} options
   * @returns {DesignedLevel[] & { notes: string[] }}
   */
  design(puzzle, options) {
    const made = this.#table("design", argumentsOf(puzzle, options));
    try {
      return Object.defineProperty(Object(designedLevels(made)), "notes", { value: made.notes() });
    } finally {
      made.close();
    }
  }

  /**
   * @param {string} name
   * @param {Argument[]} values
   */
  #table(name, values) {
    return new Table(this, this.call(name, (out) => [...values, out], 4).getUint32(0, true));
  }

  /**
   * Calls a function whose last arguments are a buffer for text, its capacity and the text's length.
   * @param {string} name
   * @param {(out: number) => Argument[]} values The other arguments, given where 8 bytes of results may go.
   */
  #text(name, values) {
    const call = (/** @type {number} */ room) =>
      this.call(name, (out) => [...values(out), out + 12, room, out + 8], 12 + room, SHORT_BUFFER);
    let found = call(TEXT_ROOM);
    const length = found.getUint32(8, true);
    if (length >= TEXT_ROOM) found = call(length + 1);
    return { found, text: new TextDecoder().decode(new Uint8Array(found.buffer, 12, length)) };
  }

  /**
   * Calls `lockbase_NAME`, and gives the bytes that it wrote. Text and arrays are copied in.
   * @param {string} name
   * @param {(out: number) => Argument[]} values The arguments, given where results may go.
   * @param {number} size The bytes of room for results.
   * @param {number} [tolerated] A status that is no error.
   * @returns {DataView}
   */
  call(name, values, size, tolerated) {
    /** @type {[number, number][]} */
    const held = [];
    const take = (/** @type {number} */ length) => {
      const at = length <= MOST ? this.#exports.lockbase_alloc(length) >>> 0 : 0;
      if (at === 0) throw new RangeError("there is not enough memory");
      held.push([at, length]);
      return at;
    };
    const copy = (/** @type {Uint8Array} */ bytes) => {
      const at = take(bytes.length);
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
      const out = take(size);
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

/** @type {(options: unknown) => object} */
function ifObject(options) {
  return typeof options === "object" && options !== null ? options : {};
}
