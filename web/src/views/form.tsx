// What the two forms share.

import { EXAMPLES } from "../examples.ts";
import type { Form } from "../forms.ts";
import { newPuzzle, type State, say } from "../state.ts";
import type { Store } from "../store.ts";

export interface FormProps {
  /** A text that the form itself wrote. */
  text: string;
  editor: FormEditor;
}

export interface FormEditor {
  edit(text: string): void;
  /** A change of size, or Clear, which the browser's Back undoes. */
  reshape(text: string, dropsEntries: boolean): void;
}

/** If the form did not write the puzzle in play, its first change replaces that puzzle. */
export function formEditor(store: Store, state: State, form: Form): FormEditor {
  if (!form.wrote(state.text)) {
    const isOwnWork = state.moves.length > 0 || !Object.values(EXAMPLES).includes(state.text);
    const remark = isOwnWork && say("The browser's Back returns to the previous puzzle.");
    const edit = (text: string) => store.change({ ...newPuzzle(text), ...remark });
    return { edit, reshape: edit };
  }
  const warning = say("Some entries were removed. The browser's Back restores them.");
  return {
    edit: (text) => store.edit(text),
    reshape: (text, dropsEntries) => store.edit(text, { isUndoable: true, ...(dropsEntries && warning) }),
  };
}

export function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

interface ChoiceProps<T> {
  id: string;
  label: string;
  among: T[];
  value: T;
  onChoose: (value: T) => void;
  words?: (value: T) => string;
}

export function Choice<T>({ id, label, among, value, onChoose, words = String }: ChoiceProps<T>) {
  return (
    <label>
      {label}
      <select
        id={id}
        value={`${value}`}
        onChange={({ currentTarget }) => onChoose(among[currentTarget.selectedIndex])}
      >
        {among.map((choice) => (
          <option value={`${choice}`}>{words(choice)}</option>
        ))}
      </select>
    </label>
  );
}
