// The board of lights that its form shows, and that board as a puzzle's text.

import { type Level, positionsOf } from "./level.ts";

export interface Board {
  /** Each light's colour, from 0 for off. */
  rows: number[][];
  colours: number;
  /** The name of a pattern, or its rows. */
  press: string;
  torus: boolean;
}

/** The library allows 1,024 cells, which is a square of this side. */
export const MOST_SIDE = 32;
export const MOST_COLOURS = 6;

export const BLANK_BOARD = withSize({ rows: [], colours: 2, press: "plus", torus: false }, 5, 5);

export function boardText({ rows, colours, press, torus }: Board): string {
  return [
    `grid = "${rows.length}x${rows[0].length}"`,
    `positions = ${colours}`,
    `press = "${press}"`,
    `torus = ${torus}`,
    "start = [",
    ...rows.map((row) => `  "${row.join("")}",`),
    "]\n",
  ].join("\n");
}

/** The board of a text that is just as `boardText` writes it. The library reads any other. */
export function boardInText(text: string): Board | undefined {
  const found = /^grid = "\w+"\npositions = (\d)\npress = "([\w#./]+)"\ntorus = (true)?/.exec(text);
  if (!found) return undefined;
  const [, colours, press, torus] = found;
  const rows = [...text.matchAll(/^ {2}"(\d+)",$/gm)].map(([, row]) => [...row].map(Number));
  const board = { rows, colours: Number(colours), press, torus: torus !== undefined };
  return fitsForm(board) && boardText(board) === text ? board : undefined;
}

/** The same board as a level that the library has read, if the form can say all of its rules. */
export function boardInLevel(level: Level, start: string): Board | undefined {
  const { grid, goals, wheels } = level;
  if (grid?.press === undefined || goals.length !== 1) return undefined;
  const colours = wheels[0].labels.length;
  const isUsual = (position: number, cell: number) =>
    position === 0 && wheels[cell].labels.length === colours;
  if (!positionsOf(level, goals[0]).every(isUsual)) return undefined;
  const rows = inRows(positionsOf(level, start), grid.columns);
  const board = { rows, colours, press: grid.press.toLowerCase(), torus: grid.torus === true };
  return fitsForm(board) ? board : undefined;
}

export function fitsForm({ rows, colours }: Board): boolean {
  const isSide = (length: number) => length >= 1 && length <= MOST_SIDE;
  const fits = (row: number[]) => row.length === rows[0].length && row.every((light) => light < colours);
  return (
    isSide(rows.length) &&
    isSide(rows[0].length) &&
    rows.every(fits) &&
    colours >= 2 &&
    colours <= MOST_COLOURS
  );
}

export function inRows<T>(cells: T[], columns: number): T[][] {
  return Array.from({ length: cells.length / columns }, (_, row) =>
    cells.slice(row * columns, (row + 1) * columns),
  );
}

/** New lights are off. */
export function withSize(board: Board, height: number, width: number): Board {
  const row = (y: number) => Array.from({ length: width }, (_, x) => board.rows[y]?.[x] ?? 0);
  return { ...board, rows: Array.from({ length: height }, (_, y) => row(y)) };
}

/** A light whose colour is gone takes the last one. */
export function withColours(board: Board, colours: number): Board {
  return {
    ...board,
    colours,
    rows: board.rows.map((row) => row.map((light) => Math.min(light, colours - 1))),
  };
}

/** Gives one light its next colour. Cells are numbered in reading order. */
export function withNextColour(board: Board, cell: number): Board {
  const lights = board.rows.flat();
  const next = lights.with(cell, (lights[cell] + 1) % board.colours);
  return { ...board, rows: inRows(next, board.rows[0].length) };
}
