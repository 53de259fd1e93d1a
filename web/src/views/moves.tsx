// The buttons that play moves, and the arrow keys that go with them.

import type { ComponentChildren } from "preact";
import { obstacle } from "../actions.ts";
import { firstAlike } from "../level.ts";
import type { Game } from "../picture.ts";
import { currentLine } from "../solution.ts";
import { effectWords, moveName, moveWords } from "../words.ts";

export interface LockProps {
  game: Game;
  onPlay: (move: number) => void;
}

interface MoveButtonProps extends LockProps {
  move: number;
  /** The Tab key passes over a handle, since the arrow keys work it from its wheel. */
  isHandle?: boolean;
  children: ComponentChildren;
}

/** A move that cannot be played is faint, and pressing it says why. */
export function MoveButton({ game, onPlay, move, isHandle, children }: MoveButtonProps) {
  const advised = game.hint ?? (game.solution && currentLine(game.solution)?.move);
  const isAdvised = advised !== undefined && move === (isHandle ? advised : firstAlike(game.level, advised));
  return (
    <button
      type="button"
      class={`move ${isAdvised ? "advised" : ""} ${obstacle(game, move) ? "blocked" : ""}`}
      aria-label={moveWords(game.level, move)}
      tabIndex={isHandle ? -1 : 0}
      onClick={() => onPlay(move)}
    >
      {children}
    </button>
  );
}

/** For a lock whose moves do not belong to its wheels. */
export function MoveButtons({ game, onPlay }: LockProps) {
  const moves = [...game.level.moves.keys()].filter((move) => firstAlike(game.level, move) === move);
  const onKeyDown = arrowKeys({ ArrowLeft: () => focusBeside(-1), ArrowRight: () => focusBeside(1) });
  return (
    <div id="moves" role="toolbar" aria-label="Moves" onKeyDown={onKeyDown}>
      {moves.map((move) => (
        <MoveButton game={game} onPlay={onPlay} move={move}>
          {moveName(game.level, move)} <small>{effectWords(game.level, move)}</small>
        </MoveButton>
      ))}
    </div>
  );
}

/** Arrow keys act only on a part of the lock that has the focus. Anywhere else they scroll the page. */
export function arrowKeys(acts: Record<string, (() => void) | undefined>) {
  return (event: KeyboardEvent) => {
    const act = acts[event.key];
    if (!act || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  };
}

/** Moves the focus to the next wheel, plate or move, or to the one before. */
export function focusBeside(step: 1 | -1) {
  const part = document.activeElement?.closest('[tabindex="0"]');
  const parts = [...(part?.parentElement?.children ?? [])];
  if (part) (parts.at((parts.indexOf(part) + step) % parts.length) as HTMLElement).focus();
}
