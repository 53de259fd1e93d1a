// The whole page. A wide screen shows an editor beside the game, and a narrow one shows one or the other.

import { useLayoutEffect } from "preact/hooks";
import { BLANK, platesInLevel, platesInText, platesText } from "../plate-lock.ts";
import { newPuzzle, say, type Tab } from "../state.ts";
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

  const tabButton = (name: Tab, label: string, onClick = () => store.navigate({ tab: name })) => (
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
          {tabButton("text", "Paste a problem")}
          {tabButton("plates", "Enter plates", () => enterPlates(scene, store))}
          {!isWide && tabButton("play", "Play")}
        </nav>
        {current !== "play" && (
          <section id="editor" aria-label="The puzzle">
            {lock ? <PlatesForm lock={lock} store={store} /> : <TextEditor scene={scene} store={store} />}
          </section>
        )}
        {showsGame ? <GamePanel scene={scene} store={store} /> : <GameSummary scene={scene} store={store} />}
      </main>
    </>
  );
}

/** The form always shows the puzzle in play, so a puzzle that it cannot show gives way to a blank one. */
function enterPlates({ state, picture, isStale }: Scene, store: Store) {
  if (platesInText(state.text)) return store.navigate({ tab: "plates" });
  const game = isStale ? undefined : picture.game;
  const lock = game && platesInLevel(game.level, game.codes[0]);
  const remark = lock ? "The form has rewritten the puzzle." : "These are new plates.";
  store.navigate({
    ...newPuzzle(platesText(lock ?? BLANK)),
    ...say(`${remark} The browser's Back brings the earlier one.`),
    tab: "plates",
  });
}
