// The form for a lock of linked plates.

import {
  cleared,
  PLATE_COUNTS,
  type PlateLock,
  POSITION_COUNTS,
  platesText,
  withPlate,
  withPlateCount,
  withPositions,
} from "../plate-lock.ts";
import { editedText, say } from "../state.ts";
import type { Store } from "../store.ts";

/** How one plate drags another, and what a tap makes of that. */
const DRAGS: Record<number, { sign: string; words: string; next: number }> = {
  0: { sign: "", words: "not at all", next: 1 },
  1: { sign: "⇉", words: "the same way", next: -1 },
  [-1]: { sign: "⇄", words: "the other way", next: 0 },
};

export function PlatesForm({ lock, store }: { lock: PlateLock; store: Store }) {
  const edit = (next: PlateLock) => store.replace(editedText(platesText(next)));
  const reshape = (next: PlateLock) => {
    const undone = withPlateCount(withPositions(next, lock.positions), lock.plates.length);
    const isBlank = platesText(cleared(lock)) === platesText(lock);
    const isLossy = !isBlank && platesText(undone) !== platesText(lock);
    const warning = isLossy && say("The browser's Back restores what that dropped.");
    store.push({ ...editedText(platesText(next)), ...warning });
  };
  const holes = Array.from({ length: lock.positions }, (_, position) => position + 1);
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

interface ChoiceProps {
  id: string;
  label: string;
  among: number[];
  value: number;
  onChoose: (value: number) => void;
}

function Choice({ id, label, among, value, onChoose }: ChoiceProps) {
  return (
    <label>
      {label}
      <select id={id} value={value} onChange={({ currentTarget }) => onChoose(Number(currentTarget.value))}>
        {among.map((number) => (
          <option value={number}>{number}</option>
        ))}
      </select>
    </label>
  );
}
