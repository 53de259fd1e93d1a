// A puzzle as text for the library. JSON.stringify alone would turn an iterator, a Map, a Promise or a
// function into nothing, and so describe another puzzle.

import { isRecord, kindOf, optionsText } from "./values.js";

/**
 * The arguments of a function that takes a puzzle: its text, and the options as JSON.
 * @param {unknown} puzzle
 * @param {{ ignore?: readonly string[] }} options
 * @param {object} [more] Options of the wrapper's own.
 */
export function argumentsOf(puzzle, options, more) {
  if (typeof puzzle === "string") return [puzzle, optionsText(options, more)];
  // A typed array here is more likely a file's bytes than a list of dead ends.
  if (!(isList(puzzle) || isRecord(puzzle)) || ArrayBuffer.isView(puzzle))
    throw new TypeError("a puzzle must be text, an object of its keys, or a list");
  const json = optionsText(options, { ...more, decimalNumbers: true });
  return [JSON.stringify(plain(puzzle, "puzzle", [options.ignore ?? []].flat())), json];
}

/** @type {(value: unknown) => value is Iterable<unknown>} */
function isList(value) {
  const isIterable = typeof value === "object" && value !== null && Symbol.iterator in value;
  return isIterable && !["Map", "String"].includes(kindOf(value));
}

/** @type {(value: unknown) => boolean} */
function isScalar(value) {
  return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

/**
 * The same value in arrays and plain objects.
 * @param {any} value
 * @param {string} path Where it is, for an error.
 * @param {string[]} ignore The keys to leave out.
 * @returns {unknown}
 */
function plain(value, path, ignore) {
  if (isScalar(value) || value === null || value === undefined) return value;
  if (typeof value.toJSON === "function") return plain(value.toJSON(), path, ignore);
  if (isList(value))
    return itemsOf(value).map((item, at) => (isScalar(item) ? item : plain(item, `${path}[${at}]`, ignore)));
  if (!isRecord(value)) {
    const what = typeof value === "number" ? value : `of type ${kindOf(value)}`;
    throw new TypeError(
      `${path} is ${what}, and must be text, a number, a boolean, a list or a plain object`,
    );
  }
  const entries = [];
  for (const key of keysOf(value)) {
    if (key === "meta") entries.push([key, ownData(value[key])]);
    else entries.push([key, ignore.includes(key) ? null : plain(value[key], `${path}.${key}`, ignore)]);
  }
  // The prototype of a plain object has no prototype of its own.
  const isOfClass = Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) !== null;
  if (entries.length === 0 && isOfClass)
    throw new TypeError(`${path} is an instance of a class, and has no keys that can be read`);
  return Object.fromEntries(entries);
}

/**
 * An iterator can be read only once, but several puzzles or calls may share it.
 * @type {WeakMap<object, unknown[]>}
 */
const iterated = new WeakMap();

/** @param {Iterable<unknown>} list */
function itemsOf(list) {
  const items = iterated.get(list) ?? [...list];
  if (/Iterator|Generator/.test(kindOf(list))) iterated.set(list, items);
  return items;
}

/**
 * `meta` never changes an answer, so it may be anything that JSON.stringify takes.
 * @param {unknown} meta
 */
function ownData(meta) {
  const text = JSON.stringify(meta, (_, item) => (isList(item) ? itemsOf(item) : item));
  return text && JSON.parse(text);
}

/**
 * An object's keys, with those that it inherits and the getters of its class.
 * @param {object} object
 */
function keysOf(object) {
  const keys = [];
  for (const key in object) keys.push(key);
  // The last prototype is Object's, whose only getter is `__proto__`.
  let base = Object.getPrototypeOf(object);
  while (base && Object.getPrototypeOf(base)) {
    const properties = Object.entries(Object.getOwnPropertyDescriptors(base));
    for (const [key, { get }] of properties) if (get) keys.push(key);
    base = Object.getPrototypeOf(base);
  }
  return keys;
}
