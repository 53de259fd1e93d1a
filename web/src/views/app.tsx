// The whole page. A wide screen shows an editor beside the game, and a narrow one shows one or the other.

import { useLayoutEffect } from "preact/hooks";
import { FORMS, type Form } from "../forms.ts";
import type { State, Tab } from "../state.ts";
import type { Scene, Store } from "../store.ts";
import { BoardForm } from "./board-form.tsx";
import { formEditor } from "./form.tsx";
import { GamePanel, GameSummary } from "./game.tsx";
import { PlatesForm } from "./plates-form.tsx";
import { TextEditor } from "./text-editor.tsx";

export interface PageProps {
  scene: Scene;
  store: Store;
}

export function App({ scene, store }: PageProps) {
  const { state, isWide } = scene;
  const current = isWide && state.tab === "play" ? editorFor(state) : state.tab;
  const form = current === "plates" || current === "board" ? FORMS[current] : undefined;
  const formText = form && textInForm(form, scene);
  const Fields = current === "plates" ? PlatesForm : BoardForm;
  const Game = isWide || current === "play" ? GamePanel : GameSummary;

  useLayoutEffect(() => {
    if (!isWide) scrollTo(0, 0);
  }, [current]);

  const show = (tab: Tab) => {
    store.showTab(tab);
    // On a phone that would raise the keyboard over the examples.
    if (isWide) document.getElementById("puzzle")?.focus();
  };
  const tabButton = (tab: Tab, label: string) => (
    <button
      type="button"
      class="tab"
      id={`tab-${tab}`}
      aria-pressed={current === tab}
      onClick={() => show(tab)}
    >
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
          {tabButton("text", isWide ? "Paste a problem" : "Paste")}
          {tabButton("plates", isWide ? "Enter plates" : "Plates")}
          {tabButton("board", "Lights Out")}
          {!isWide && tabButton("play", "Play")}
        </nav>
        {current !== "play" && (
          <section id="editor" aria-label="The puzzle" tabIndex={-1}>
            {!form && <TextEditor scene={scene} store={store} />}
            {form && formText !== undefined && (
              <Fields text={formText ?? form.blank} editor={formEditor(store, state, form)} />
            )}
          </section>
        )}
        {form && formText === null ? (
          <EmptyForm scene={scene} store={store} form={form} />
        ) : (
          <Game scene={scene} store={store} />
        )}
      </main>
    </>
  );
}

/** The editor to show beside the game when none has been chosen. */
function editorFor({ text }: State): Tab {
  if (FORMS.plates.wrote(text)) return "plates";
  return FORMS.board.wrote(text) ? "board" : "text";
}

/** The puzzle in play as a form would write it. Null if the form cannot, and undefined until that is known. */
function textInForm(form: Form, { state, picture, picturedText }: Scene): string | null | undefined {
  if (form.wrote(state.text)) return state.text;
  if (picturedText !== state.text) return undefined;
  return (picture.game && form.textOf(picture.game)) ?? null;
}

/** Stands for the game beside a blank form, where another puzzle's answer would mislead. */
function EmptyForm({ scene: { isWide, state }, store, form }: PageProps & { form: Form }) {
  const lastEntry = store.lastEntryIn(form);
  return (
    <section id={isWide ? "game" : "summary"} class={isWide ? "" : "dock"} aria-label="The answer">
      <p id="message" role="status">
        {state.remark?.text ?? "Fill in the form to see its answer."}
      </p>
      {lastEntry && (
        <button type="button" id="restore" onClick={() => store.change(lastEntry)}>
          Restore what I entered
        </button>
      )}
    </section>
  );
}
