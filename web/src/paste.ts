// Whether pasted text is a new puzzle, or an edit of the one in the box. This must be decided before the
// paste lands, so it cannot wait for the library.

import { bareRowsIn } from "./bare-rows.ts";

const key = (names: string) => RegExp(`\\b(${names})["'\`*[\\] ]*[=:]`, "i");
const RULE_KEY = key("input|dead[_ ]?ends?|allowed|wheels|positions|labels|moves|grid");
const QUESTION_KEY = key("output|(target|goal|start)(s|_?code)?");
const ANY_KEY = key("\\w+");
/** A key or an equals sign, with no value yet. A heading such as "Example 2:" is neither. */
const VALUE_DUE = /(=|\b(input|output|target|goal|start|deadends)"?:)$/i;
/** A judge's test box has a list of dead ends, and then a target. */
const TEST_BOX = /^\s*\[[^\]]*\]\s*"?\w+/;
const COMMENT = /(^|\s)(#|\/\/).*/g;

/** Whether a text has both rules and a question, as opposed to a few codes or one key. */
export function isWholeProblem(text: string): boolean {
  const hasRules = RULE_KEY.test(text) || text.trimStart().startsWith("{");
  return (hasRules && QUESTION_KEY.test(text)) || TEST_BOX.test(text) || bareRowsIn(text)?.isBoard === true;
}

export function isNewPuzzle(text: string, box: HTMLTextAreaElement): boolean {
  const { value, selectionStart, selectionEnd } = box;
  const pasted = text.replace(COMMENT, "").trim();
  const before = value.slice(0, selectionStart);
  const selected = value.slice(selectionStart, selectionEnd);
  if (selected.trim() === value.trim()) return true;

  // With keys, only a whole problem is new. It may still take the place of one among several, or join them.
  if (ANY_KEY.test(pasted)) {
    return isWholeProblem(pasted) && !isWholeProblem(selected) && !isNextLevel(pasted, before);
  }
  if (endsInValue(before)) return false;
  if (isWholeProblem(pasted)) return true;

  // A whole problem has no place for more codes, and after an `Output:` the library would skip them as prose.
  const isInComment = /#|\/\//.test(before.slice(before.lastIndexOf("\n") + 1));
  const joinsLine = !/[\n[]/.test(pasted) && (isInComment || bareRowsIn(value) !== undefined);
  return /\d/.test(pasted) && !joinsLine && selected === "" && isWholeProblem(value);
}

/** Whether a paste adds an object to an array of JSON, or a table to an array of TOML. */
function isNextLevel(pasted: string, before: string): boolean {
  if (pasted.startsWith("[[")) return /^\[\[/m.test(before);
  return /^,?\s*\{/.test(pasted) && /[[,}]$/.test(before.trimEnd()) && endsInValue(before);
}

/** Whether a text stops within brackets or quotes, or where a key's value is due. */
function endsInValue(text: string): boolean {
  const code = text.replace(COMMENT, "");
  const count = (marks: RegExp) => code.match(marks)?.length ?? 0;
  return count(/[[{(]/g) > count(/[\]})]/g) || count(/"/g) % 2 === 1 || VALUE_DUE.test(code.trimEnd());
}
