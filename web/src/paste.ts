// Whether pasted text is a new puzzle, or an edit of the one in the box. This must be decided before the
// paste lands, so it cannot wait for the library.

import { bareRowsIn } from "./bare-rows.ts";

const key = (names: string) => RegExp(`\\b(${names})["'\`*[\\] ]*[=:]`, "i");
const RULE_KEY = key("input|dead[_ ]?ends?|allowed|wheels|positions|labels|moves|grid");
const QUESTION_KEY = key("(target|goal|start)(s|_?code)?");
const ANY_KEY = key("\\w+");
/** A judge's test box has a list of dead ends, and then a target. */
const TEST_BOX = /^\s*\[[^\]]*\]\s*"?\w+/;
const COMMENT = /^[ \t]*(#|\/\/).*/gm;

/** Whether a text has both rules and a question, as opposed to a few codes or one key. */
export function isWholeProblem(text: string): boolean {
  const hasRules = RULE_KEY.test(text) || text.trimStart().startsWith("{");
  return (hasRules && QUESTION_KEY.test(text)) || TEST_BOX.test(text) || bareRowsIn(text)?.isBoard === true;
}

export function isNewPuzzle(
  text: string,
  { value, selectionStart, selectionEnd }: HTMLTextAreaElement,
): boolean {
  const pasted = text.replace(COMMENT, "").trim();
  const before = value.slice(0, selectionStart).replace(COMMENT, "");
  const selected = value.slice(selectionStart, selectionEnd);
  if (selected.trim() === value.trim()) return true;
  if (pasted === "") return false;

  // One problem may take the place of another among several, or join a JSON array of them.
  if (isWholeProblem(selected) || (pasted.startsWith("{") && /[[,]$/.test(before.trimEnd()))) return false;
  const hasKey = ANY_KEY.test(pasted);
  if (isWholeProblem(pasted)) return hasKey || !endsInValue(before);

  // Anything else is a part of a puzzle. It is new only if the box holds a whole one that has no place for it.
  if (selected !== "" || !isWholeProblem(value) || endsInValue(before)) return false;
  const isAtEnd = value.slice(selectionEnd).trim() === "";
  // The library would skip the paste as prose.
  if (isAtEnd && key("output").test(before)) return true;
  const isWords = !/[\n[]/.test(pasted) && (!isAtEnd || bareRowsIn(value) !== undefined);
  return !hasKey && !isWords;
}

/** Whether a text stops within brackets or quotes, or where a key's value is due. */
function endsInValue(text: string): boolean {
  const count = (marks: RegExp) => text.match(marks)?.length ?? 0;
  return count(/[[{(]/g) > count(/[\]})]/g) || count(/"/g) % 2 === 1 || /[=:]$/.test(text.trimEnd());
}
