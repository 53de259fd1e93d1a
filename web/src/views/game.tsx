// The game: the lock, and below it a dock that stays in view, with the score and the buttons.

import {
  type Action,
  hint,
  keepLooking,
  play,
  reset,
  scramble,
  solve,
  undo,
  unscramble,
} from "../actions.ts";
import { isTooLong } from "../address.ts";
import { reworded } from "../failure.ts";
import { handlesOf, isPlates } from "../level.ts";
import { type Game, isScrambled } from "../picture.ts";
import { type Change, newLevel, newRound } from "../state.ts";
import type { Store } from "../store.ts";
import { aimWords } from "../words.ts";
import type { PageProps } from "./app.tsx";
import { LightsInPlay } from "./lights.tsx";
import { type LockProps, MoveButtons } from "./moves.tsx";
import { Plates } from "./plates.tsx";
import { SolutionList, Stepper } from "./solution.tsx";
import { Score, Status } from "./status.tsx";
import { Wheels } from "./wheels.tsx";

export function GamePanel({ scene, store }: PageProps) {
  const { game } = scene.picture;
  const button = (id: string, label: string, action: Action, isUseless = false) => (
    <button type="button" id={id} disabled={isUseless} onClick={() => store.act(action)}>
      {label}
    </button>
  );
  return (
    <section id="game" aria-label="The lock" aria-busy={scene.isStale}>
      <Choices scene={scene} store={store} />
      {game && <Lock game={game} onPlay={(move) => store.act(play(game.level, move))} />}
      <div class="dock">
        {game && <Score game={game} />}
        <Status scene={scene} store={store} />
        {game?.solution && <Stepper game={game} solution={game.solution} store={store} />}
        {game && (
          <div class="actions">
            <SolveButton game={game} store={store} />
            {button("hint", "Hint", hint)}
            {button("undo", "Undo", undo, game.moves.length === 0)}
            {button("reset", "Reset", reset, game.moves.length === 0)}
          </div>
        )}
      </div>
      <Notes scene={scene} store={store} />
      {game?.solution && <SolutionList level={game.level} solution={game.solution} store={store} />}
      {game && (
        <div class="row">
          <p id="method" class="quiet">
            The answers come from {game.level.method}.
          </p>
          {isScrambled(scene.state, game.level) && button("unscramble", "Unscramble", unscramble)}
          {button("scramble", "Scramble", scramble)}
        </div>
      )}
      {game && <p class="quiet keys">{keyWords(game)}</p>}
    </section>
  );
}

/** Stands for the game under an editor, on a screen with no room for both. It grows upward, so Solve is last. */
export function GameSummary({ scene, store }: PageProps) {
  const { game } = scene.picture;
  const toSolution = () => {
    store.showTab("play");
    store.act(solve);
  };
  return (
    <section id="summary" class="dock" aria-label="The answer" aria-busy={scene.isStale}>
      <Choices scene={scene} store={store} />
      <Notes scene={scene} store={store} />
      <Status scene={scene} store={store} />
      {game && (
        <div class="row">
          <Score game={game} />
          <button type="button" id="solve" class="main" onClick={toSolution}>
            Solve
          </button>
        </div>
      )}
    </section>
  );
}

/** On a list there is nothing to solve, but a plain list can be bettered. */
function SolveButton({ game: { solution }, store }: { game: Game; store: Store }) {
  const isOnList = solution?.place !== undefined;
  if (isOnList && !solution.route.isSimplest) {
    return (
      <button type="button" id="keep-looking" onClick={() => store.act(keepLooking)}>
        Keep looking
      </button>
    );
  }
  return (
    <button
      type="button"
      id="solve"
      class={solution ? "" : "main"}
      disabled={isOnList}
      onClick={() => store.act(solve)}
    >
      Solve
    </button>
  );
}

function Lock({ game, onPlay }: LockProps) {
  const { level, left, moves } = game;
  const Parts = level.grid ? LightsInPlay : isPlates(level) ? Plates : Wheels;
  return (
    <div class={left === 0 && moves.length > 0 ? "stage open" : "stage"}>
      <p id="aim" class={level.grid && "mode"}>
        {level.grid && <strong>Play</strong>}
        {aimWords(level)}
      </p>
      <Parts game={game} onPlay={onPlay} />
      {!level.grid && !handlesOf(level) && <MoveButtons game={game} onPlay={onPlay} />}
    </div>
  );
}

/** The level to play, and the target to begin from, where there are several. */
function Choices({ scene, store }: PageProps) {
  const { contents, game } = scene.picture;
  const levels = contents?.levels ?? [];
  const targets = game?.level.targets ?? [];
  const { moves, route } = scene.state;
  // Back restores a game that had begun. Without one, looking through the list leaves no history.
  const choose = (change: Change) =>
    store.change({ ...change, isUndoable: moves.length > 0 || route !== null });
  const start = scene.state.start ?? targets[0];
  if (levels.length < 2 && targets.length < 2) return null;
  return (
    <div class="settings">
      {levels.length > 1 && (
        <label>
          Level
          <select
            id="level"
            value={Math.min(scene.state.level, levels.length - 1)}
            onChange={({ currentTarget }) => choose(newLevel(currentTarget.selectedIndex))}
          >
            {levels.map((name, number) => (
              <option value={number}>{name}</option>
            ))}
          </select>
        </label>
      )}
      {targets.length > 1 && (
        <label>
          From
          <select
            id="target"
            value={start}
            onChange={({ currentTarget }) => choose(newRound(currentTarget.value))}
          >
            {typeof start === "number" && (
              <option value={start} disabled>
                a scramble
              </option>
            )}
            {targets.map((code) => (
              <option value={code}>{code}</option>
            ))}
          </select>
        </label>
      )}
    </div>
  );
}

function Notes({ scene }: PageProps) {
  const { contents, game } = scene.picture;
  const notes = [...(contents?.notes.map(reworded) ?? []), ...(game?.notes ?? [])];
  if (isTooLong(scene.state)) {
    notes.push("This is too long for the address. A reload keeps it, but a link will not.");
  }
  return (
    <ul id="notes" class="quiet" aria-label="Notes">
      {game?.differences.map((difference) => (
        <li class="bad">{difference}</li>
      ))}
      {notes.map((note) => (
        <li>{note}</li>
      ))}
    </ul>
  );
}

function keyWords({ level }: Game): string {
  const letters = "S solve, H hint, U undo, R reset, F forward, B back.";
  if (level.grid) return `The arrow keys go from cell to cell, and Enter presses one. ${letters}`;
  if (!handlesOf(level)) return `The arrow keys go from move to move, and Enter plays one. ${letters}`;
  return `Click a ${isPlates(level) ? "plate" : "wheel"}, then use the arrow keys. ${letters}`;
}
