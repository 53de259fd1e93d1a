// Whether pasted text is a new puzzle, or an edit of the one in the box. This must be decided before the
// paste lands, so it cannot wait for the library.

import { bareRowsIn } from "./bare-rows.ts";
import { EXAMPLES } from "./examples.ts";

const RULE_KEY = /\b(dead[_ ]?ends?|allowed|wheels|positions|labels|moves|grid)\b/i;
const QUESTION_KEY = /\b(target|goal|start)(s|_?code)?\b/i;
/** A judge's test box has a list of dead ends, and then a target. */
const TEST_BOX = /^\s*\[[^\]]*\]\s*"?\w+/;

/** Whether a text has both rules and a question, as opposed to a few codes or one key. */
export function isWholeProblem(text: string): boolean {
  const hasRules = RULE_KEY.test(text) || /^\s*(\{|Input:)/.test(text);
  return (hasRules && QUESTION_KEY.test(text)) || TEST_BOX.test(text) || bareRowsIn(text)?.isBoard === true;
}

export function isNewPuzzle(
  pasted: string,
  { value, selectionStart, selectionEnd }: HTMLTextAreaElement,
): boolean {
  const selected = value.slice(selectionStart, selectionEnd);
  if (selected.trim() === value.trim()) return true;
  // One problem may take the place of another among several.
  if (isWholeProblem(pasted)) return !isWholeProblem(selected);

  // An example gives way to anything but a piece of a line that is put inside it.
  const isInside = selectionStart > 0 && selectionStart < value.length;
  const isPiece = !/^\[|\n/.test(pasted.trim());
  return Object.values(EXAMPLES).includes(value) && selected === "" && !(isInside && isPiece);
}
