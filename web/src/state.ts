// The page's one state. Every view, and the address, is drawn from it.

import { CLASSIC } from "./examples.ts";

export type Tab = "text" | "plates" | "play";

export interface State {
  /** The puzzle. The form for plates reads and writes this text too. */
  text: string;
  /** The `fileId` of a table file that stands in for the text. */
  file: string | null;
  /** Which of the puzzle's levels is played, from 0. */
  level: number;
  /** A code to begin from, or a seed that draws one, or null for the level's own start. */
  start: string | number | null;
  /** The moves played since the start, by their numbers. */
  moves: number[];
  /** The solution that is listed. */
  route: Route | null;
  tab: Tab;

  // The rest is not in the address.
  /** The route that is sought from the code shown. "either" is the simplest, unless that is slow to find. */
  solving: "either" | "simplest" | "plain" | null;
  /** This and the remark last only until the next change. */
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

/** What an action changes. */
export type Change = Partial<State>;

export const FIRST_STATE: State = {
  text: CLASSIC,
  file: null,
  level: 0,
  start: null,
  moves: [],
  route: null,
  tab: "play",
  solving: null,
  showsHint: false,
  remark: null,
};

export function changed(state: State, change: Change): State {
  return { ...state, showsHint: false, remark: null, ...change };
}

export function newRound(start: State["start"]): Change {
  return { start, moves: [], route: null, solving: null };
}

export function newLevel(level: number): Change {
  return { level, ...newRound(null) };
}

/** An edit keeps the level, so that correcting the third case does not lead back to the first. */
export function editedText(text: string): Change {
  return { text, file: null, ...newRound(null) };
}

export function newPuzzle(text: string): Change {
  return { text, file: null, ...newLevel(0) };
}

export function newFile(file: string): Change {
  return { text: "", file, ...newLevel(0) };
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
