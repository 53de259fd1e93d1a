// The form for a board of lights, such as Lights Out.

import {
  type Board,
  boardInText,
  boardText,
  MOST_COLOURS,
  MOST_SIDE,
  withColours,
  withNextColour,
  withSize,
} from "../board.ts";
import { Choice, type FormProps, range } from "./form.tsx";
import { Lights } from "./lights.tsx";

const PATTERNS: Record<string, string> = { plus: "+ plus", x: "× diagonal", square: "■ square" };

export function BoardForm({ text, editor }: FormProps) {
  const board = boardInText(text) as Board;
  const { rows, colours, press, torus } = board;
  const [height, width] = [rows.length, rows[0].length];
  const edit = (next: Board) => editor.edit(boardText(next));
  const reshape = (next: Board) => {
    const totalOf = ({ rows }: Board) => rows.flat().reduce((sum, light) => sum + light);
    editor.reshape(boardText(next), totalOf(next) < totalOf(board));
  };
  const sides = range(1, MOST_SIDE);
  const labels = range(0, colours - 1).map(String);
  return (
    <>
      <div class="sizes">
        <Choice
          id="rows"
          label="Rows"
          among={sides}
          value={height}
          onChoose={(rows) => reshape(withSize(board, rows, width))}
        />
        <Choice
          id="columns"
          label="Columns"
          among={sides}
          value={width}
          onChoose={(columns) => reshape(withSize(board, height, columns))}
        />
        <Choice
          id="colours"
          label="Colours"
          among={range(2, MOST_COLOURS)}
          value={colours}
          onChoose={(count) => reshape(withColours(board, count))}
        />
        <button
          type="button"
          id="clear"
          onClick={() => reshape(withSize({ ...board, rows: [] }, height, width))}
        >
          Clear
        </button>
      </div>
      <div class="settings">
        <Choice
          id="press"
          label="Pattern"
          among={[...new Set([...Object.keys(PATTERNS), press])]}
          value={press}
          words={(name) => (Object.hasOwn(PATTERNS, name) ? PATTERNS[name] : "as pasted")}
          onChoose={(press) => edit({ ...board, press })}
        />
        <label class="switch">
          <input
            type="checkbox"
            id="torus"
            checked={torus}
            onChange={() => edit({ ...board, torus: !torus })}
          />
          Torus
        </label>
      </div>
      <p class="mode">
        <strong>Edit</strong>
        Tap each light to copy your board.
      </p>
      <Lights
        id="entry"
        name="The board to enter"
        columns={width}
        lights={rows.flat().map((position) => ({ labels, position }))}
        onTap={(cell) => edit(withNextColour(board, cell))}
      />
      <p class="quiet">
        On a torus, a press reaches round the edges.
        {colours > 2 &&
          ` A press takes a light from 0 to 1 and so on, and from ${colours - 1} back to 0, which is off.`}
      </p>
    </>
  );
}
