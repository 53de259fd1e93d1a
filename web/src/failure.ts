// The library's errors, in the page's terms.

import type { Failure } from "./answers.ts";

/** The library calls a text "puzzle", and may go on with a line and a column. */
const PLACE = /^puzzle(?::(\d+))?(?::(\d+))?: /;

/** The library's advice to a programmer, and what to tell someone who has only the page. */
const ADVICE: [RegExp, string][] = [
  [/ or name it in ignore/, ""],
  [/; generate a table for every start or search from this one/, "; write the puzzles as JSON or TOML"],
  [/; raise maxMemory.*/, ". That is too large for a browser, but the command line can use more memory."],
  [
    /a table or a search needs .*; use solve.*/,
    "this lock has 2^64 codes or more. The page can play it only if every level is a grid with no any_amount.",
  ],
  [
    /^finding the shortest route would compare.*/,
    "This board can be solved, but it has too many solutions to find the shortest.",
  ],
];

export function lineOf({ message }: Failure): number | undefined {
  const line = PLACE.exec(message)?.[1];
  return line === undefined ? undefined : Number(line);
}

/** An error or a note, with "puzzle:2: " as "Line 2: ", and with advice that can be followed here. */
export function reworded(message: string): string {
  const place = (_: string, line?: string, column?: string) => {
    if (line === undefined) return "";
    return column === undefined ? `Line ${line}: ` : `Line ${line}, column ${column}: `;
  };
  let text = message.replace(PLACE, place);
  for (const [advice, replacement] of ADVICE) text = text.replace(advice, replacement);
  return text;
}
