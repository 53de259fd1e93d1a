// Some answers are written into the state, so that a reload or a link need not find them again.

import type { Game } from "./picture.ts";
import { platesInLevel, platesInText, platesText } from "./plate-lock.ts";
import { type Change, editedText, type State } from "./state.ts";

export function settlement(state: State, game: Game): Change | undefined {
  // Which route is found depends on the machine's speed, and finding it may have taken minutes.
  if (game.found) return { route: game.found.moves.length > 0 ? game.found : null, solving: null };

  // The form's pins are the start, so a scramble must move them.
  const isMoved = state.start !== null && platesInText(state.text);
  const lock = isMoved && platesInLevel(game.level, game.codes[0]);
  return lock ? editedText(platesText(lock)) : undefined;
}
