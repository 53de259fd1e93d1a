// The score, and whatever else there is to say: progress, an error, a hint or a remark.

import { reworded } from "../failure.ts";
import type { Game } from "../picture.ts";
import { fileName, type Remark } from "../state.ts";
import type { Scene } from "../store.ts";
import { idleWords, moveWords, turnWords } from "../words.ts";
import type { QuestionName } from "../worker/solver.ts";
import type { PageProps } from "./app.tsx";

const WORK: Record<QuestionName, string> = {
  contents: "Reading the puzzle",
  level: "Reading the level",
  scramble: "Scrambling",
  newSeed: "Scrambling",
  differences: "Checking the text's answers",
  trail: "Playing",
  turns: "Searching",
  hint: "Finding a hint",
  route: "Finding a route",
  simplestRoute: "Seeking fewer lines",
};

export function Score({ game }: { game: Game }) {
  const par = typeof game.par === "number" ? `, par ${game.par}` : "";
  return (
    <p class="score" aria-live="polite">
      <strong id="left" class={game.left === 0 && game.moves.length > 0 ? "good" : ""}>
        {leftWords(game)}
      </strong>{" "}
      <span id="played" class="quiet">
        {game.moves.length} played{par}
      </span>
    </p>
  );
}

export function Status({ scene, store }: PageProps) {
  const { state, picture, slowWork } = scene;
  const failure = slowWork ? undefined : picture.failure;
  const file = state.file !== null && !failure?.mayPass ? `${fileName(state.file)}: ` : "";
  const remark = remarkOn(scene);
  // A move waits only for a new worker to read the puzzle, and without its answer there is no lock to draw.
  const canCancel = slowWork !== undefined && slowWork !== "trail";
  return (
    <div class="status">
      <p id="error" class="bad" role="alert">
        {failure && file + reworded(failure.message)}
      </p>
      {failure?.mayPass && (
        <button type="button" id="retry" onClick={() => store.retry()}>
          Try again
        </button>
      )}
      <p id="message" class={remark?.isBad ? "bad" : ""} role="status">
        {remark?.text}
      </p>
      {slowWork && <progress aria-label="Working" />}
      {canCancel && (
        <button type="button" id="cancel" onClick={() => store.cancel()}>
          Cancel
        </button>
      )}
    </div>
  );
}

function leftWords({ level, left, par, moves }: Game): string {
  if (left === undefined) return level.grid ? "? presses left" : "? turns left";
  // Programming problems give -1 for a puzzle that is impossible from its start.
  if (typeof left !== "number") return typeof par === "number" ? "No way through" : "No solution (-1)";
  if (left > 0) return `${turnWords(level, left)} left`;
  if (moves.length === 0) return `${turnWords(level, 0)} needed`;
  return level.grid ? "Solved!" : "Open!";
}

function remarkOn({ state, picture, isWaiting, slowWork }: Scene): Remark | undefined {
  const { game, failure } = picture;
  const plainly = (text: string) => ({ text, isBad: false });
  if (game?.left === "unreachable" && game.level.grid && !state.remark?.isBad) {
    return { text: `${idleWords(game.level, false)} ${state.remark?.text ?? ""}`.trim(), isBad: true };
  }
  if (state.remark) return state.remark;
  if (slowWork) return plainly(`${WORK[slowWork]}…`);
  if (!game)
    return failure || isWaiting ? undefined : plainly("Paste a problem, or enter plates or a board.");
  if (game.hint !== undefined) return plainly(`Hint: ${moveWords(game.level, game.hint)}`);
  if (game.solution?.route.isSimplest === false) return plainly("There may be a list of fewer lines.");
  if (game.left === "dead-end") return plainly("The start is a dead end.");
  if (game.level.areGoalsDead) return plainly("The goal is a dead end.");
  if (game.left === 0 && game.moves.length === 0) return plainly(idleWords(game.level, true));
  return undefined;
}
