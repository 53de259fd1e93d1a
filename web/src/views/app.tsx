// The whole page. A wide screen shows an editor beside the game, and a narrow one shows one or the other.

import { useLayoutEffect } from "preact/hooks";
import type { Picture } from "../picture.ts";
import { BLANK, platesInLevel, platesInText, platesText } from "../plate-lock.ts";
import { type Change, newPuzzle, type State, say, type Tab } from "../state.ts";
import type { Scene, Store } from "../store.ts";
import { GamePanel, GameSummary } from "./game.tsx";
import { PlatesForm } from "./plates-form.tsx";
import { TextEditor } from "./text-editor.tsx";

export interface PageProps {
  scene: Scene;
  store: Store;
}

export function App({ scene, store, isWide }: PageProps & { isWide: boolean }) {
  const { tab, text } = scene.state;
  const lock = tab === "text" ? undefined : platesInText(text);
  const editor: Tab = lock ? "plates" : "text";
  const current = !isWide && tab === "play" ? "play" : editor;
  const showsGame = isWide || current === "play";

  useLayoutEffect(() => {
    if (!isWide) scrollTo(0, 0);
  }, [current]);

  const enterText = () => {
    store.push({ tab: "text" });
    // On a phone that would raise the keyboard over the examples.
    if (isWide) document.getElementById("puzzle")?.focus();
  };
  const tabButton = (name: Tab, label: string, onClick: () => void) => (
    <button type="button" class="tab" id={`tab-${name}`} aria-pressed={current === name} onClick={onClick}>
      {label}
    </button>
  );
  return (
    <>
      <header>
        <h1>lockbase</h1>
        <p>The fewest turns to open a lock</p>
      </header>
      <main class={isWide ? "wide" : "narrow"} data-waiting={scene.isWaiting}>
        <nav>
          {tabButton("text", "Paste a problem", enterText)}
          {tabButton("plates", "Enter plates", () => store.whenKnown(enterPlates, "push"))}
          {!isWide && tabButton("play", "Play", () => store.push({ tab: "play" }))}
        </nav>
        {current !== "play" && (
          <section id="editor" aria-label="The puzzle" tabIndex={-1}>
            {lock ? <PlatesForm lock={lock} store={store} /> : <TextEditor scene={scene} store={store} />}
          </section>
        )}
        {showsGame ? <GamePanel scene={scene} store={store} /> : <GameSummary scene={scene} store={store} />}
      </main>
    </>
  );
}

/** The form always shows the puzzle in play, so a puzzle that it cannot show gives way to a blank one. */
function enterPlates({ game }: Picture, { text }: State): Change {
  if (platesInText(text)) return { tab: "plates" };
  const lock = game && platesInLevel(game.level, game.codes[0]);
  const remark = lock ? "The form has rewritten the puzzle." : "These are new plates.";
  return {
    ...newPuzzle(platesText(lock ?? BLANK)),
    ...say(`${remark} The browser's Back brings the earlier puzzle.`),
    tab: "plates",
  };
}
