// The form for a lock of linked plates.

import {
  cleared,
  PLATE_COUNTS,
  type PlateLock,
  POSITION_COUNTS,
  platesInText,
  platesText,
  withPlate,
  withPlateCount,
  withPositions,
} from "../plate-lock.ts";
import { Choice, type FormProps, range } from "./form.tsx";

/** How one plate drags another, and what a tap makes of that. */
const DRAGS: Record<number, { sign: string; words: string; next: number }> = {
  0: { sign: "", words: "not at all", next: 1 },
  1: { sign: "⇉", words: "the same way", next: -1 },
  [-1]: { sign: "⇄", words: "the other way", next: 0 },
};

export function PlatesForm({ text, editor }: FormProps) {
  const lock = platesInText(text) as PlateLock;
  const edit = (next: PlateLock) => editor.edit(platesText(next));
  const reshape = (next: PlateLock) => {
    // Entries are lost if going back to the old size would not bring them back.
    const undone = withPlateCount(withPositions(next, lock.positions), lock.plates.length);
    editor.reshape(
      platesText(next),
      platesText({ ...undone, goal: lock.goal }) !== text && platesText(cleared(lock)) !== text,
    );
  };
  const holes = range(1, lock.positions);
  return (
    <>
      <div class="sizes">
        <Choice
          id="plate-count"
          label="Plates"
          among={PLATE_COUNTS}
          value={lock.plates.length}
          onChoose={(count) => reshape(withPlateCount(lock, count))}
        />
        <Choice
          id="positions"
          label="Holes"
          among={POSITION_COUNTS}
          value={lock.positions}
          onChoose={(count) => reshape(withPositions(lock, count))}
        />
        <Choice
          id="goal"
          label="Goal"
          among={holes}
          value={lock.goal + 1}
          onChoose={(hole) => edit({ ...lock, goal: hole - 1 })}
        />
        <button type="button" id="clear" onClick={() => reshape(cleared(lock))}>
          Clear
        </button>
      </div>
      <p class="quiet">
        For each plate, tap the hole that its pin is in, counting from the left. Then tap each plate that it
        drags: once for the same way (⇉), twice for the other way (⇄).
      </p>
      {lock.plates.map((_, plate) => (
        <PlateFields lock={lock} plate={plate} holes={holes} onEdit={edit} />
      ))}
    </>
  );
}

interface PlateFieldsProps {
  lock: PlateLock;
  plate: number;
  holes: number[];
  onEdit: (lock: PlateLock) => void;
}

function PlateFields({ lock, plate, holes, onEdit }: PlateFieldsProps) {
  const { start, drags } = lock.plates[plate];
  return (
    <fieldset>
      <legend>Plate {plate + 1}</legend>
      <span class="quiet">Pin</span>
      <div class="holes">
        {holes.map((hole) => (
          <label>
            <input
              type="radio"
              name={`start-${plate}`}
              aria-label={`Plate ${plate + 1} starts at ${hole}`}
              checked={hole === start + 1}
              onChange={() => onEdit(withPlate(lock, plate, { start: hole - 1 }))}
            />
            <span>{hole}</span>
          </label>
        ))}
      </div>
      <span class="quiet">Drags</span>
      <div class="drags">
        {drags.map((drag, other) => {
          if (other === plate) return <span />;
          const { sign, words, next } = DRAGS[drag];
          return (
            <button
              type="button"
              data-drag={drag}
              aria-label={`Plate ${plate + 1} drags plate ${other + 1}: ${words}`}
              onClick={() => onEdit(withPlate(lock, plate, { drags: drags.with(other, next) }))}
            >
              {other + 1}
              {sign}
            </button>
          );
        })}
      </div>
    </fieldset>
  );
}
