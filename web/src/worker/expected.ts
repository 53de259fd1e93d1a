// Checks the answers that a text gives, such as the `Output:` of an example.

import type { Outline, Turns } from "../../../ffi/web/lockbase.js";
import { counted } from "../words.ts";

/** What is wrong with each, such as "expects 5 for 0202, but the answer is 6". */
export function differencesIn(outline: Outline, turnsOf: (code: string) => Turns): string[] {
  const { keys, targets, expected } = outline;
  const codes = targets.length === 0 && keys.goals.length > 0 ? [keys.start] : targets;
  if (codes.length !== expected.length) {
    return [`has ${counted(expected.length, "answer")} for ${counted(codes.length, "target")}`];
  }
  return codes.flatMap((code, at) => {
    const turns = turnsOf(code);
    const answer = typeof turns === "number" ? turns : -1;
    const target = targets.length > 0 ? ` for ${code}` : "";
    return answer === expected[at] ? [] : [`expects ${expected[at]}${target}, but the answer is ${answer}`];
  });
}
