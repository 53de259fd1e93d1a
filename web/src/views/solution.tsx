// The solution: its current line with the buttons that step through it, and the whole list.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { solve, stepBack, stepForward } from "../actions.ts";
import { isAnyOrder, type Level } from "../level.ts";
import type { Game } from "../picture.ts";
import { currentLine, keptByStepBack, type Solution, solutionText } from "../solution.ts";
import { say } from "../state.ts";
import type { Store } from "../store.ts";
import { counted, lineWords, runWords, turnWords } from "../words.ts";

export function Stepper({ game, solution, store }: { game: Game; solution: Solution; store: Store }) {
  const line = currentLine(solution);
  const isOff = solution.place === undefined;
  const canGoBack = keptByStepBack(solution, game.codes) !== undefined;
  // Solve is disabled once there is a list, and would drop the focus.
  useLayoutEffect(() => {
    if (document.activeElement?.id === "solve")
      document.getElementById("forward")?.focus({ preventScroll: true });
  }, [isOff]);
  return (
    <div class="stepper">
      <p id="current" class={isOff ? "bad" : ""} aria-live="polite">
        {isOff && "You are off the list."}
        {!isOff && !line && "That was the last line."}
        {line && (
          <>
            <span class="quiet">
              {line.number} of {solution.lines.length}
            </span>{" "}
            {runWords(game.level, line)}
          </>
        )}
      </p>
      <button type="button" id="back" disabled={!canGoBack} onClick={() => store.act(stepBack)}>
        {isOff ? "Back to the list" : "Step back"}
      </button>
      <button
        type="button"
        id="forward"
        class="main"
        disabled={!isOff && !line}
        onClick={() => store.act(isOff ? solve : stepForward)}
      >
        {isOff ? "Solve from here" : "Step forward"}
      </button>
    </div>
  );
}

export function SolutionList({ level, solution, store }: { level: Level; solution: Solution; store: Store }) {
  const { lines, place } = solution;
  const current = currentLine(solution);
  const list = useRef<HTMLOListElement>(null);
  // scrollIntoView would scroll the page too, and take the lock out of view.
  useLayoutEffect(() => {
    const item = list.current?.querySelector<HTMLElement>("[aria-current]");
    if (item) list.current?.scrollTo(0, item.offsetTop - 2 * item.offsetHeight);
  }, [current?.number]);

  return (
    <div id="solution" class={place === undefined ? "off" : ""}>
      <div class="row">
        <p id="total">{totalWords(level, solution)}</p>
        <CopyButton text={current && solutionText(level, solution)} store={store} />
      </div>
      <ol id="lines" ref={list} aria-label="The solution">
        {lines.map((line) => (
          <li class={line.left === 0 ? "done" : ""} aria-current={line === current ? "step" : undefined}>
            {lineWords(level, line)}
          </li>
        ))}
      </ol>
    </div>
  );
}

function totalWords(level: Level, solution: Solution): string {
  const { lines, codes } = solution;
  const turns = turnWords(level, codes.length - 1);
  if (level.grid) {
    const total = `${turns}, in ${isAnyOrder(level) ? "any" : "this"} order.`;
    const counts = lines.some(({ left }) => left > 1) ? " A number in a mark says how often." : "";
    return currentLine(solution) ? `${total} The square mark is next.${counts}` : total;
  }
  return `From ${codes[0]} to ${codes.at(-1)}: ${turns} in ${counted(lines.length, "line")}`;
}

/** Over plain HTTP there is no clipboard, and a browser may refuse it. The text is then shown, selected. */
function CopyButton({ text, store }: { text: string | undefined; store: Store }) {
  const [shown, setShown] = useState<string>();
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    box.current?.scrollIntoView({ block: "center" });
    box.current?.select();
  }, [shown]);

  const copy = (text: string) => {
    if (!navigator.clipboard) return setShown(text);
    navigator.clipboard.writeText(text).then(
      () => store.change(say("Copied.")),
      () => setShown(text),
    );
  };
  return (
    <>
      <button type="button" id="copy" disabled={!text} onClick={() => text && copy(text)}>
        Copy
      </button>
      {text && shown === text && (
        <label class="by-hand quiet">
          The page may not use the clipboard here, so copy this yourself:
          <textarea id="copied" ref={box} readOnly rows={5} value={text} />
        </label>
      )}
    </>
  );
}
