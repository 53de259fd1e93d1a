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

const SHORT_BUFFER = 2;
const NOT_FOUND = 6;
const DEAD_END = -2n;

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

  /** @param {BufferSource} wasm The bytes of `lockbase.wasm` or `lockbase-reader.wasm`. */
  static async load(wasm) {
    return new Lockbase((await WebAssembly.instantiate(wasm)).instance.exports);
  }

  /** @param {Uint8Array} bytes A table file. */
  open(bytes) {
    return this.#table("open_bytes", [bytes, bytes.length]);
  }

  /** @param {string} puzzle A list of dead ends, or a puzzle in TOML. */
  generate(puzzle) {
    return this.#table("generate", [puzzle]);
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

  /** @param {number} [most] How many names to give at most. */
  sets(most = Infinity) {
    const length = Math.min(most, this.#call("set_count", [], 4).getUint32(0, true));
    return Array.from({ length }, (_, set) => this.#text("set_name", [set]));
  }

  /** @param {string} name */
  choose(name) {
    this.#call("choose", [name], 0);
  }

  /** @returns {Description} */
  describe() {
    return JSON.parse(this.#text("describe", []));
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
   * @param {BigUint64Array} codes Indexes in the lock.
   * @returns {BigInt64Array} Turns, or -1 for unreachable and -2 for a dead end.
   */
  turnsMany(codes) {
    const bytes = new Uint8Array(codes.buffer, codes.byteOffset, codes.byteLength);
    return new BigInt64Array(this.#call("turns_many", [bytes, codes.length], bytes.length).buffer);
  }

  /**
   * Where a move leads, or null if it would push a wheel past its end.
   * @param {string} code
   * @param {number} move
   */
  play(code, move) {
    return orNull(() => this.#format(this.#call("play", [this.#parse(code), move], 8)));
  }

  /**
   * The next move and where it leads, or null if the code is solved or has no route.
   * @param {string} code
   */
  hint(code) {
    return orNull(() => {
      const found = this.#library.call("hint", (out) => [this.#handle, this.#parse(code), out + 8, out], 12);
      return { move: found.getUint32(8, true), next: this.#format(found) };
    });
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
    return orNull(() => this.#format(this.#call("pick", [least, most, minDetour, BigInt(seed)], 8)));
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
    return this.#call("parse", [code], 8).getBigUint64(0, true);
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
