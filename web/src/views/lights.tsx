// A board of lights, both in its form and in the game. A light's colour is repeated by a star or a label.

import { useState } from "preact/hooks";
import { type Grid, positionsOf } from "../level.ts";
import { playableLines } from "../solution.ts";
import { cellWords, oftenWords } from "../words.ts";
import { range } from "./form.tsx";
import { arrowKeys, type LockProps } from "./moves.tsx";

interface Light {
  labels: string[];
  position: number;
  /** How often it is still to be pressed. */
  presses?: number;
  /** Whether it is the one to press next. */
  isAdvised?: boolean;
}

interface LightsProps {
  id: string;
  name: string;
  columns: number;
  lights: Light[];
  onTap: (cell: number) => void;
}

export function LightsInPlay({ game, onPlay }: LockProps) {
  const { level, solution, hint } = game;
  const lights: Light[] = positionsOf(level, game.code).map((position, cell) => ({
    labels: level.wheels[cell].labels,
    position,
  }));
  const lines = solution ? playableLines(level, solution) : [];
  for (const { move, left } of lines) lights[move].presses = (lights[move].presses ?? 0) + left;
  const advised = hint ?? lines[0]?.move;
  if (advised !== undefined) lights[advised] = { presses: 1, ...lights[advised], isAdvised: true };
  const { columns } = level.grid as Grid;
  return <Lights id="lock" name="The board in play" columns={columns} lights={lights} onTap={onPlay} />;
}

/** The Tab key stops at one light, and the arrow keys go from there to the others. */
export function Lights({ id, name, columns, lights, onTap }: LightsProps) {
  const rows = lights.length / columns;
  const [lastFocused, setFocused] = useState(0);
  const focused = Math.min(lastFocused, lights.length - 1);
  const go = (cell: number, down: number, across: number) => () => {
    const row = (Math.floor(cell / columns) + down + rows) % rows;
    const column = (cell + across + columns) % columns;
    document.querySelectorAll<HTMLElement>(`#${id} .light`)[row * columns + column].focus();
  };
  const number = (value: number) => <small aria-hidden="true">{value}</small>;
  return (
    <div
      id={id}
      class="lights"
      role="toolbar"
      aria-label={name}
      style={{ "--rows": rows, "--columns": columns }}
    >
      <small />
      {range(1, columns).map(number)}
      {lights.map(({ labels, position, presses, isAdvised }, cell) => {
        const isOnOff = labels.length === 2;
        const state = isOnOff ? ["off", "on"][position] : labels[position];
        const task = presses ? `, press ${oftenWords(presses)}` : "";
        return (
          <>
            {cell % columns === 0 && number(cell / columns + 1)}
            <button
              type="button"
              class={`light colour-${position && 1 + ((position - 1) % 5)} ${isAdvised ? "advised" : ""}`}
              data-label={labels[position]}
              aria-label={`${cellWords(columns, cell)}: ${state}${task}`}
              tabIndex={cell === focused ? 0 : -1}
              onFocus={() => setFocused(cell)}
              onClick={() => onTap(cell)}
              onKeyDown={arrowKeys({
                ArrowUp: go(cell, -1, 0),
                ArrowDown: go(cell, 1, 0),
                ArrowLeft: go(cell, 0, -1),
                ArrowRight: go(cell, 0, 1),
              })}
            >
              <span>{isOnOff ? ["", "★"][position] : labels[position]}</span>
              {presses && <b class="mark">{presses > 1 && presses}</b>}
            </button>
          </>
        );
      })}
    </div>
  );
}
