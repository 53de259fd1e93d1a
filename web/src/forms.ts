// The two forms. Neither keeps anything: it reads the puzzle's text, and each tap writes that text anew.

import { BLANK_BOARD, boardInLevel, boardInText, boardText } from "./board.ts";
import type { Game } from "./picture.ts";
import { BLANK_PLATES, platesInLevel, platesInText, platesText } from "./plate-lock.ts";

export interface Form {
  /** The text of a form in which nothing has been entered. */
  blank: string;
  /** Whether a text is just as the form writes it. */
  wrote(text: string): boolean;
  /** The form's text for a game's level and start, if the form can say all of the rules. */
  textOf(game: Game): string | undefined;
}

export const FORMS: Record<"plates" | "board", Form> = {
  plates: {
    blank: platesText(BLANK_PLATES),
    wrote: (text) => platesInText(text) !== undefined,
    textOf({ level, codes }) {
      const lock = platesInLevel(level, codes[0]);
      return lock && platesText(lock);
    },
  },
  board: {
    blank: boardText(BLANK_BOARD),
    wrote: (text) => boardInText(text) !== undefined,
    textOf({ level, codes }) {
      const board = boardInLevel(level, codes[0]);
      return board && boardText(board);
    },
  },
};
