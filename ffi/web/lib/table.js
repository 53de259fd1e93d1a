// The `Table` class, which answers queries from a table file or by searching.

import { LockbaseError, NOT_FOUND, NULL, SHORT_BUFFER } from "./error.js";
import { bytesOf, index, MOST, text, whole } from "./values.js";

/** @import { Lockbase } from "../lockbase.js" */
/** @import { Argument, Description, DesignedLevel, Level, Run, Turns } from "./types.js" */

const DEAD_END = -2n;
/** A list gets room for this many items at first, so that few are worked out twice. */
const FIRST_ROOM = 256;
/** The size of a `lockbase_run`. */
const RUN_BYTES = 16;

/**
 * The levels in a handle from `lockbase_design`, which no user of the package ever holds.
 * @type {(made: Table) => DesignedLevel[]}
 */
export let designedLevels;

/** A table file or puzzles to search, with one chosen set (a named puzzle). Close it when you are done. */
export class Table {
  #library;
  #handle;

  static {
    designedLevels = (made) => made.#lines("designed").map((line) => JSON.parse(line));
  }

  /**
   * @param {Lockbase} library
   * @param {number} handle
   */
  constructor(library, handle) {
    this.#library = library;
    this.#handle = handle;
  }

  close() {
    this.#library.call("close", () => [this.#handle], 0);
    this.#handle = 0;
  }

  /** The notes from parsing the puzzle, such as skipped lines. */
  notes() {
    return this.#lines("notes");
  }

  /**
   * Returns the bytes of the table file, so that you can save it.
   * @returns {ReturnType<Uint8Array["slice"]>} A `Uint8Array` whose buffer is not shared.
   */
  bytes() {
    const { buffer, byteOffset, byteLength } = this.#array("bytes", [], 1, 0);
    return new Uint8Array(/** @type {ArrayBuffer} */ (buffer), byteOffset, byteLength);
  }

  /** @param {number} [most] How many names to give at most. */
  sets(most = Infinity) {
    const length = Math.min(most, this.#call("set_count", [], 4).getUint32(0, true));
    return Array.from({ length }, (_, set) => this.#text("set_name", [set]));
  }

  /**
   * Returns every set with its start and its par, without changing the chosen set.
   * @returns {Level[]}
   */
  levels() {
    return this.sets().map((name, set) => ({
      name,
      start: this.#text("set_start", [set]),
      par: orNull(() => turnsIn(this.#call("set_par", [set], 8))),
    }));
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
   * Returns each wheel's position in a code, from 0.
   * @param {string} code
   */
  positions(code) {
    return this.#numbers("positions", [this.#parse(code)]);
  }

  /**
   * Returns the code that has these wheel positions, from 0.
   * @param {Iterable<number>} positions
   */
  codeAt(positions) {
    if (!(Symbol.iterator in Object(positions))) throw new TypeError("positions must be an array");
    const given = Uint32Array.from(positions, (position, at) => whole(`positions[${at}]`, position));
    return this.#format(this.#call("code_at", [bytesOf(given), given.length], 8));
  }

  /** The dead ends, in ascending order. */
  deadends() {
    return this.#codes("deadends", []);
  }

  /**
   * Whether a code is a dead end. It never searches.
   * @param {string} code
   */
  isDeadend(code) {
    return this.#call("is_deadend", [this.#parse(code)], 4).getInt32(0, true) !== 0;
  }

  moveCount() {
    return this.#call("move_count", [], 4).getUint32(0, true);
  }

  /**
   * Returns the steps that a move turns each wheel.
   * @param {number} move
   */
  offsets(move) {
    return this.#numbers("move_offsets", [whole("move", move)]);
  }

  /**
   * The move that undoes a move, or null if none does.
   * @param {number} move
   */
  opposite(move) {
    return orNull(() => this.#call("opposite", [whole("move", move)], 4).getUint32(0, true));
  }

  start() {
    return this.#format(this.#call("start", [], 8));
  }

  /**
   * @param {string} code
   * @returns {Turns}
   */
  turns(code) {
    return turnsIn(this.#call("turns", [this.#parse(code)], 8));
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
   * Returns the code that a move leads to, or null if it would push a wheel past its end.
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
   * Like `hint`, but prefers to repeat the move `last` if that is also a best move.
   * @param {string} code
   * @param {number} last
   */
  hintAfter(code, last) {
    return this.#step("hint_after", [this.#parse(code), whole("last", last)]);
  }

  /**
   * Returns every move that would be a valid hint.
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
   * The moves of a shortest route with the fewest runs, or null. The read-only module lacks it.
   * @param {string} code
   */
  simplestMoves(code) {
    return orNull(() => this.#numbers("simplest_moves", [this.#parse(code)]));
  }

  /**
   * The runs of `route`, or null if there is none.
   * @param {string} code
   */
  routeRuns(code) {
    return orNull(() => this.#runs("route_runs", code));
  }

  /**
   * The runs of `simplestMoves`, or null. The read-only module lacks it.
   * @param {string} code
   */
  simplestRuns(code) {
    return orNull(() => this.#runs("simplest_runs", code));
  }

  /**
   * How many shortest routes a code has. The read-only module lacks it.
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
    return orNull(() => this.#codes("route", [this.#parse(code)]));
  }

  /**
   * Returns a random code that takes from `least` to `most` turns, or null if none does.
   * @param {{ least: number, most?: number, minDetour?: number, seed?: number }} wanted
   */
  pick({ least, most = least, minDetour = 0, seed = 0, ...others }) {
    if (least === undefined) throw new TypeError("pick needs least, as in pick({ least: 3, most: 5 })");
    const [unknown] = Object.keys(others);
    if (unknown)
      throw new TypeError(`unknown option ${unknown}; the options are least, most, minDetour, seed`);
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
      const found = this.#library.call(name, (out) => [this.#open(), ...values, out + 8, out], 12);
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
    return this.#library.call(name, (out) => [this.#open(), ...values, out], size);
  }

  #open() {
    if (this.#handle === 0) throw new LockbaseError(NULL, "the table is closed");
    return this.#handle;
  }

  /**
   * Asks for a list, and asks again if it turns out to need more room.
   * @param {string} name
   * @param {Argument[]} values
   * @param {number} size The bytes in an item.
   * @param {number} spare The items of room that it needs besides.
   */
  #array(name, values, size, spare) {
    const given = [this.#open(), ...values];
    /** @type {(room: number, tolerated?: number) => DataView} */
    const ask = (room, tolerated) =>
      this.#library.call(name, (out) => [...given, out + 8, room, out], 8 + size * room, tolerated);
    let found = ask(FIRST_ROOM, SHORT_BUFFER);
    const count = found.getUint32(0, true);
    if (count + spare > FIRST_ROOM) found = ask(count + spare);
    return new DataView(found.buffer, 8, size * count);
  }

  /**
   * @param {string} name
   * @param {Argument[]} values
   */
  #codes(name, values) {
    const codes = this.#array(name, values, 8, 0);
    return Array.from({ length: codes.byteLength / 8 }, (_, at) => this.#format(codes, 8 * at));
  }

  /**
   * @param {string} name
   * @param {string} code
   * @returns {Run[]}
   */
  #runs(name, code) {
    const runs = this.#array(name, [this.#parse(code)], RUN_BYTES, 0);
    return Array.from({ length: runs.byteLength / RUN_BYTES }, (_, run) => ({
      move: runs.getUint32(RUN_BYTES * run, true),
      times: runs.getUint32(RUN_BYTES * run + 4, true),
      next: this.#format(runs, RUN_BYTES * run + 8),
    }));
  }

  /** @param {string} name */
  #lines(name) {
    return this.#text(name, []).split("\n").slice(0, -1);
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

/** @type {(bytes: DataView) => Turns} */
function turnsIn(bytes) {
  const turns = bytes.getBigInt64(0, true);
  if (turns >= 0n) return Number(turns);
  return turns === DEAD_END ? "dead-end" : "unreachable";
}
