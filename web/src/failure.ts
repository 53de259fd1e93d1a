// The library's errors, in the page's terms.

import type { Failure } from "./answers.ts";

/** The library calls a text "puzzle", and may go on with a line and a column. */
const PLACE = /^puzzle(?::(\d+))?(?::(\d+))?: /;

export function lineOf({ message }: Failure): number | undefined {
  const line = PLACE.exec(message)?.[1];
  return line === undefined ? undefined : Number(line);
}

/** An error or a note, with "puzzle:2: " as "Line 2: ". */
export function reworded(message: string): string {
  const place = (_: string, line?: string, column?: string) => {
    if (line === undefined) return "";
    return column === undefined ? `Line ${line}: ` : `Line ${line}, column ${column}: `;
  };
  return message.replace(PLACE, place);
}
