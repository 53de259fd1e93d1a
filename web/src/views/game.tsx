// The game: the lock, and below it a dock that stays in view, with the score and the buttons.

import { type Action, hint, keepLooking, play, reset, scramble, solve, undo } from "../actions.ts";
import { isTooLong } from "../address.ts";
import { reworded } from "../failure.ts";
import { handlesOf, isPlates } from "../level.ts";
import { type Game, isScrambled } from "../picture.ts";
import { type Change, newLevel, newRound } from "../state.ts";
import type { Store } from "../store.ts";
import { aimWords } from "../words.ts";
import type { PageProps } from "./app.tsx";
import { MoveButtons } from "./moves.tsx";
import { Plates } from "./plates.tsx";
import { SolutionList, Stepper } from "./solution.tsx";
import { Score, Status } from "./status.tsx";
import { Wheels } from "./wheels.tsx";

export function GamePanel({ scene, store }: PageProps) {
  const { contents, game } = scene.picture;
  const button = (id: string, label: string, action: Action, isUseless = false) => (
    <button type="button" id={id} disabled={isUseless} onClick={() => store.act(action)}>
      {label}
    </button>
  );
  return (
    <section id="game" aria-label="The lock" aria-busy={scene.isStale}>
      <Choices scene={scene} store={store} />
      {game && <Board game={game} onPlay={(move) => store.act(play(game.level, move))} />}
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
      {game?.solution && <SolutionList level={game.level} solution={game.solution} store={store} />}
      <Notes scene={scene} store={store} />
      {game && (
        <div class="row">
          <p id="method" class="quiet">
            The answers come from {contents?.hasTable ? "a table" : "a search"}.
          </p>
          {isScrambled(scene.state, game.level) && button("unscramble", "Unscramble", () => newRound(null))}
          <button type="button" id="scramble" onClick={() => store.act(scramble, "push")}>
            Scramble
          </button>
        </div>
      )}
      {game && <p class="quiet keys">{keyWords(game)}</p>}
    </section>
  );
}

/** Stands for the game under an editor, on a screen with no room for both. */
export function GameSummary({ scene, store }: PageProps) {
  const { game } = scene.picture;
  const toSolution = () => {
    store.push({ tab: "play" });
    store.act(solve);
  };
  return (
    <section id="summary" class="dock" aria-label="The answer" aria-busy={scene.isStale}>
      <Choices scene={scene} store={store} />
      {game && (
        <div class="row">
          <Score game={game} />
          <button type="button" id="solve" class="main" onClick={toSolution}>
            Solve
          </button>
        </div>
      )}
      <Status scene={scene} store={store} />
      <Notes scene={scene} store={store} />
    </section>
  );
}

/** On a list there is nothing to solve, but a plain list can be bettered. */
function SolveButton({ game: { solution }, store }: { game: Game; store: Store }) {
  const isOnList = solution?.place !== undefined;
  if (isOnList && !solution.isSimplest) {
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

function Board({ game, onPlay }: { game: Game; onPlay: (move: number) => void }) {
  const Lock = isPlates(game.level) ? Plates : Wheels;
  return (
    <div class={game.left === 0 ? "board open" : "board"}>
      <p id="aim">{aimWords(game.level)}</p>
      <Lock game={game} onPlay={onPlay} />
      {!handlesOf(game.level) && <MoveButtons game={game} onPlay={onPlay} />}
    </div>
  );
}

/** The level to play, and the target to begin from, where there are several. */
function Choices({ scene, store }: PageProps) {
  const { contents, game } = scene.picture;
  const levels = contents?.levels ?? [];
  const targets = game?.level.targets ?? [];
  // Back restores a game that had begun. Without one, looking through the list leaves no history.
  const choose = (change: Change) => (game?.moves.length ? store.push(change) : store.replace(change));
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
            {typeof start === "number" && <option value={start}>a scramble</option>}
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
      {notes.map((note) => (
        <li>{note}</li>
      ))}
    </ul>
  );
}

function keyWords({ level }: Game): string {
  const part = isPlates(level) ? "plate" : "wheel";
  const how = handlesOf(level)
    ? `Click a ${part}, then use the arrow keys.`
    : "The arrow keys go from move to move, and Enter plays one.";
  return `${how} S solve, H hint, U undo, R reset, F forward, B back.`;
}
