// The puzzle as text, with the examples and the help.

import { useMemo, useRef } from "preact/hooks";
import { type BareRows, bareRowsIn } from "../bare-rows.ts";
import { boardText } from "../board.ts";
import { EXAMPLES } from "../examples.ts";
import { lineOf } from "../failure.ts";
import { isNewPuzzle, isWholeProblem } from "../paste.ts";
import { type Change, fileName, newPuzzle, say } from "../state.ts";
import type { PageProps } from "./app.tsx";
import { Help } from "./help.tsx";

/** Numbering more lines than this would slow down typing. */
const MOST_NUMBERED = 2000;

export function TextEditor({ scene, store }: PageProps) {
  const { text, file } = scene.state;
  const { failure } = scene.picture;
  const badLine = failure && !scene.isStale ? lineOf(failure) : undefined;
  const box = useRef<HTMLTextAreaElement>(null);
  const copy = useRef<HTMLDivElement>(null);
  const lines = useMemo(() => {
    const lines = text.split("\n");
    return lines.length > MOST_NUMBERED ? [] : lines.map((line) => <div>{line}</div>);
  }, [text]);
  const rows = bareRowsIn(text);

  // Naming the tab keeps the box in place, even if its text becomes one that a form can show.
  const replace = (next: string, more?: Change) => store.change({ ...newPuzzle(next), tab: "text", ...more });
  const paste = (event: Event, pasted: string | undefined) => {
    if (!pasted || !box.current || !isNewPuzzle(pasted, box.current)) return;
    event.preventDefault();
    const remark =
      text.trim() === "" ? {} : say("The paste replaced the text. The browser's Back undoes that.");
    // The box itself would do the same to line ends.
    replace(pasted.replace(/\r\n?/g, "\n"), remark);
  };
  const clear = () => {
    replace("");
    box.current?.focus();
  };

  return (
    <>
      <div class="numbered">
        <div id="line-numbers" ref={copy} aria-hidden="true">
          {lines}
        </div>
        <textarea
          id="puzzle"
          ref={box}
          aria-label="The puzzle's text"
          aria-describedby="error"
          aria-invalid={badLine !== undefined}
          placeholder={
            file === null ? "Paste a problem here." : `Playing ${fileName(file)}.\nType to begin a puzzle.`
          }
          spellcheck={false}
          autocapitalize="off"
          value={text}
          onInput={({ currentTarget }) => store.type(currentTarget.value)}
          onPaste={(event) => paste(event, event.clipboardData?.getData("text"))}
          // A drop, and the clipboard of a phone's keyboard, send no paste event.
          onBeforeInput={(event) => event.data && isWholeProblem(event.data) && paste(event, event.data)}
          onScroll={({ currentTarget }) => copy.current?.scrollTo(0, currentTarget.scrollTop)}
        />
      </div>
      {rows && <RowsReading rows={rows} onRewrite={replace} />}
      <div class="buttons">
        <button type="button" id="clear" onClick={clear}>
          Clear
        </button>
        <FileButton onChoose={(chosen) => store.open(chosen)} />
        {badLine !== undefined && (
          <button type="button" id="to-line" onClick={() => box.current && selectLine(box.current, badLine)}>
            Go to line {badLine}
          </button>
        )}
      </div>
      <p class="quiet">Examples</p>
      <div class="examples actions">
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

/** Says how bare rows were read, and offers the other reading if there is one. */
function RowsReading({ rows, onRewrite }: { rows: BareRows; onRewrite: (text: string) => void }) {
  const { board, isBoard, deadends } = rows;
  const other = isBoard ? `deadends = ${JSON.stringify(deadends)}\n` : boardText(board);
  return (
    <div class="row">
      <p id="reading" class="quiet">
        {isBoard
          ? `These rows are read as a board of ${board.colours} colours. The Lights Out tab has its settings.`
          : "These rows are read as dead ends."}
      </p>
      {deadends && (
        <button type="button" id="reread" onClick={() => onRewrite(other)}>
          Read as {isBoard ? "dead ends" : "a board"}
        </button>
      )}
    </div>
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
  const line = document.querySelector<HTMLElement>(`#line-numbers > :nth-child(${number})`);
  const top = line?.offsetTop ?? ((number - 1) / lines.length) * box.scrollHeight;
  box.scrollTo(0, top - box.clientHeight / 2);
}
