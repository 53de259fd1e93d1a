// The state as an address, which a link carries.

import { FIRST_STATE, refuse, type State } from "./state.ts";

/** Browsers, and the programs that links are sent through, cut off addresses not far past this. */
const LONGEST_ADDRESS = 32_000;
/** The whole address of a state that is too long. The history's entry then holds the rest. */
export const TOO_LONG = "too-long";

export function isTooLong(state: State): boolean {
  return state.text.length > LONGEST_ADDRESS || encode(state).length > LONGEST_ADDRESS;
}

/** Leaves out whatever is as it is on a first visit. */
export function encode({ text, file, level, start, moves, route }: State): string {
  const address = new URLSearchParams();
  if (file !== null) address.set("file", file);
  else if (text !== FIRST_STATE.text) address.set("puzzle", text);
  if (level > 0) address.set("level", `${level + 1}`);
  if (typeof start === "string") address.set("start", start);
  if (typeof start === "number") address.set("seed", `${start}`);
  if (moves.length > 0) address.set("moves", moves.join("."));
  if (route) {
    address.set("from", route.from);
    address.set(route.isSimplest ? "simplest" : "plain", route.moves.join("."));
  }
  return address.toString();
}

export function decode(encoded: string): State {
  if (encoded === TOO_LONG) {
    const why = "This link came from a puzzle that was too long for it. Paste the puzzle itself.";
    return { ...FIRST_STATE, text: "", tab: "text", ...refuse(why) };
  }
  const address = new URLSearchParams(encoded);
  const file = address.get("file");
  const state: State = {
    ...FIRST_STATE,
    text: file === null ? (address.get("puzzle") ?? FIRST_STATE.text) : "",
    file,
  };

  const level = address.get("level") ?? "1";
  const seed = address.get("seed");
  const moves = address.get("moves")?.split(".") ?? [];
  const from = address.get("from");
  const listed = (address.get("simplest") ?? address.get("plain"))?.split(".") ?? [];
  if (![level, seed ?? "0", ...moves, ...listed].every((number) => /^\d{1,9}$/.test(number))) {
    return { ...state, ...refuse("The game in this link is damaged, so the puzzle begins afresh.") };
  }
  return {
    ...state,
    level: Math.max(0, Number(level) - 1),
    start: seed === null ? address.get("start") : Number(seed),
    moves: moves.map(Number),
    route: from === null ? null : { from, moves: listed.map(Number), isSimplest: address.has("simplest") },
  };
}
