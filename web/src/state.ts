// The page's one state. Every view, and the address, is drawn from it.

import { CLASSIC } from "./examples.ts";

export type Tab = "text" | "plates" | "board" | "play";

/** One game of a level. */
export interface Round {
  /** A code to begin from, or a seed that draws one, or null for the level's own start. */
  start: string | number | null;
  /** The moves played since the start, by their numbers. */
  moves: number[];
  /** The solution that is listed. */
  route: Route | null;
}

export interface State extends Round {
  /** The puzzle. The forms read and write this text too. */
  text: string;
  /** The `fileId` of a table file that stands in for the text. */
  file: string | null;
  /** Which of the puzzle's levels is played, from 0. */
  level: number;

  // The rest is not in the address.
  tab: Tab;
  /** The round that an edit interrupted. It resumes if the level has this `identity` again. */
  interrupted: { round: Round; identity: string | undefined } | null;
  /** The route that is sought from the code shown. "either" is the simplest, unless that is slow to find. */
  solving: "either" | "simplest" | "plain" | null;
  /** A random number, while a new start is sought. This and the next two last only until the next change. */
  scrambling: number | null;
  showsHint: boolean;
  remark: Remark | null;
}

/** A shortest route. */
export interface Route {
  from: string;
  moves: number[];
  /** Whether no shortest route has fewer lines. */
  isSimplest: boolean;
}

export interface Remark {
  text: string;
  isBad: boolean;
}

/** What an action changes. If it `isUndoable`, the browser's Back restores the state before it. */
export type Change = Partial<State> & { isUndoable?: boolean };

export const FIRST_STATE: State = {
  text: CLASSIC,
  file: null,
  level: 0,
  start: null,
  moves: [],
  route: null,
  tab: "play",
  interrupted: null,
  solving: null,
  scrambling: null,
  showsHint: false,
  remark: null,
};

export function changed(state: State, { isUndoable, ...change }: Change): State {
  const playsOn = "moves" in change || "solving" in change;
  const interrupted = playsOn ? null : state.interrupted;
  return { ...state, interrupted, scrambling: null, showsHint: false, remark: null, ...change };
}

function isBegun({ start, moves, route }: Round): boolean {
  return start !== null || moves.length > 0 || route !== null;
}

export function newRound(start: Round["start"]): Change {
  return { start, moves: [], route: null, solving: null };
}

export function newLevel(level: number): Change {
  return { level, ...newRound(null) };
}

export function newPuzzle(text: string): Change {
  return { text, file: null, ...newLevel(0), isUndoable: true };
}

export function newFile(file: string): Change {
  return { ...newPuzzle(""), file };
}

/**
 * An edit keeps the level, so that correcting the third case does not lead back to the first. The
 * first of a series of edits leaves the game in the history.
 * @param identity The level's identity before the edit, if it is known.
 */
export function edited(state: State, text: string, identity: string | undefined): Change {
  if (state.file !== null) return newPuzzle(text);
  const { start, moves, route, interrupted } = state;
  // Back also undoes the loss of most of the text, as by selecting all of it and pressing a key.
  const change = { text, ...newRound(null), interrupted, isUndoable: text.length < state.text.length / 2 };
  if (interrupted || !isBegun(state)) return change;
  return { ...change, interrupted: { round: { start, moves, route }, identity }, isUndoable: true };
}

/** It tells apart files of one name, and is the same when a file is chosen again. */
export function fileId({ size, lastModified, name }: File): string {
  return `${size}-${lastModified}/${name}`;
}

export function fileName(id: string): string {
  return id.slice(id.indexOf("/") + 1);
}

export function say(text: string): Change {
  return { remark: { text, isBad: false } };
}

export function refuse(text: string): Change {
  return { remark: { text, isBad: true } };
}
