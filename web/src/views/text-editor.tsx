// The puzzle as text, with the examples and the help.

import type { TargetedInputEvent } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { EXAMPLES } from "../examples.ts";
import { lineOf } from "../failure.ts";
import { editedText, fileName, newPuzzle } from "../state.ts";
import type { PageProps } from "./app.tsx";
import { Help } from "./help.tsx";

export function TextEditor({ scene, store }: PageProps) {
  const { text, file } = scene.state;
  const { failure } = scene.picture;
  const badLine = failure && !scene.isStale ? lineOf(failure) : undefined;
  const box = useRef<HTMLTextAreaElement>(null);
  const gutter = useRef<HTMLPreElement>(null);
  const numbers = useMemo(() => Array.from(text.split("\n"), (_, at) => at + 1).join("\n"), [text]);

  // Naming the tab keeps the box in place, even if its text becomes one that the form can show.
  const replace = (next: string) => store.push({ ...newPuzzle(next), tab: "text" });
  const onInput = ({ currentTarget: { value }, inputType }: TargetedInputEvent<HTMLTextAreaElement>) => {
    const change = inputType === "insertFromPaste" ? newPuzzle(value) : editedText(value);
    store.type({ ...change, tab: "text" });
  };
  const isExample = Object.values(EXAMPLES).includes(text);
  const onPaste = (event: ClipboardEvent) => {
    const pasted = event.clipboardData?.getData("text");
    if (!isExample || !pasted) return;
    event.preventDefault();
    // The box itself would do the same to line ends.
    replace(pasted.replace(/\r\n?/g, "\n"));
  };

  return (
    <>
      <div class="numbered">
        <pre id="line-numbers" ref={gutter} aria-hidden="true">
          {numbers}
        </pre>
        <textarea
          id="puzzle"
          ref={box}
          aria-label="The puzzle's text"
          aria-describedby="error"
          aria-invalid={badLine !== undefined}
          placeholder={
            file === null ? "Paste a problem here." : `Playing ${fileName(file)}.\nType to begin a puzzle.`
          }
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          value={text}
          onInput={onInput}
          onPaste={onPaste}
          onScroll={({ currentTarget }) => gutter.current?.scrollTo(0, currentTarget.scrollTop)}
        />
      </div>
      <div class="buttons">
        <button type="button" id="clear" onClick={() => replace("")}>
          Clear
        </button>
        <FileButton onChoose={(chosen) => store.open(chosen)} />
        {badLine !== undefined && (
          <button type="button" id="to-line" onClick={() => box.current && selectLine(box.current, badLine)}>
            Go to line {badLine}
          </button>
        )}
      </div>
      <p class="quiet">Examples. A paste replaces one that you have not edited.</p>
      <div class="actions">
        {Object.entries(EXAMPLES).map(([name, example]) => (
          <button type="button" data-example={name} onClick={() => replace(example)}>
            {name}
          </button>
        ))}
      </div>
      <Help />
    </>
  );
}

function FileButton({ onChoose }: { onChoose: (file: File) => void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        Load a table file
      </button>
      <input
        type="file"
        id="file"
        ref={input}
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          // Otherwise the same file could not be chosen again.
          currentTarget.value = "";
          if (file) onChoose(file);
        }}
      />
    </>
  );
}

function selectLine(box: HTMLTextAreaElement, number: number) {
  const lines = box.value.split("\n");
  const end = lines.slice(0, number).join("\n").length;
  box.focus();
  box.setSelectionRange(end - (lines[number - 1]?.length ?? 0), end);
  box.scrollTo(0, ((number - 1) / lines.length) * box.scrollHeight - box.clientHeight / 2);
}
