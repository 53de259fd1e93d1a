// The answers that change the state.

import { FORMS } from "./forms.ts";
import type { Game } from "./picture.ts";
import { type Change, newRound, refuse, type State, say } from "./state.ts";

export function settlement(state: State, game: Game): Change | undefined {
  const { interrupted } = state;
  if (interrupted?.identity === game.level.identity && interrupted.round.moves !== state.moves) {
    return { ...interrupted.round, interrupted };
  }

  // Which route is found depends on the machine's speed, and finding it may have taken minutes.
  if (game.found) return { route: game.found.moves.length > 0 ? game.found : null, solving: null };

  if (game.newSeed === null) return refuse("Nothing was scrambled, because no other start can be solved.");
  if (game.newSeed !== undefined) {
    return { ...newRound(game.newSeed), ...say("The browser's Back undoes the scramble."), isUndoable: true };
  }

  // A form shows the start, so a scramble must change the form.
  if (state.start === null) return undefined;
  const form = Object.values(FORMS).find((form) => form.wrote(state.text));
  const text = form?.textOf(game);
  return text ? { text, ...newRound(null) } : undefined;
}
