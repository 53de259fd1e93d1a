// A board that is written as bare rows of digits, such as "110/100/000" or the same on three lines.

import { BLANK_BOARD, type Board, boardText, fitsForm } from "./board.ts";

export interface BareRows {
  board: Board;
  /** Whether the rows are read as a board. Otherwise they are left to the library, as a list of dead ends. */
  isBoard: boolean;
  /** The same rows as dead ends of the classic lock, if they could be that. */
  deadends?: string[];
}

/** No board is this long, so a longer text need not be split. */
const LONGEST = 10_000;
/** A code of the classic lock, which may have lost its leading zeros. */
const CODE = /^(\d{4}|[1-9]\d{0,2})$/;
/** A row's digits are all together, or all apart. */
const ROW = /^(\d+|\d([ \t,]+\d)+)$/;

export function bareRowsIn(text: string): BareRows | undefined {
  if (text.length > LONGEST) return undefined;
  const lines = text.trim().split(/\s*[\n/]\s*/);
  if (lines.length < 2 || !lines.every((line) => ROW.test(line))) return undefined;
  const rows = lines.map((line) => [...line.replace(/\D/g, "")].map(Number));
  const board = { ...BLANK_BOARD, rows, colours: Math.max(1, ...rows.flat()) + 1 };
  if (rows[0].length < 2 || !fitsForm(board)) return undefined;

  if (text.includes("/") || !lines.every((line) => CODE.test(line))) return { board, isBoard: true };
  return { board, isBoard: board.colours === 2 && rows.length === rows[0].length, deadends: lines };
}

/** The text for the library to read. */
export function withRowsAsGrid(text: string): string {
  const rows = bareRowsIn(text);
  return rows?.isBoard ? boardText(rows.board) : text;
}
