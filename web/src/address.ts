// Keeps the state in the address, so that a reload, Back and a link all bring it back.

import { FIRST_STATE, refuse, type State } from "./state.ts";

/** Browsers, and the programs that links are sent through, cut off addresses not far past this. */
const LONGEST_ADDRESS = 32_000;
/** The whole address of a state that is too long. The history's entry then holds the rest. */
const TOO_LONG = "too-long";

// WebKit throws past 100 writes to the history in 10 s, or in 30 s in older releases. So after a
// burst of writes, each further one waits for a gap.
const BURST = 30;
const GAP_MS = 500;
// A reload takes its address before the page hears of it, so it can miss a write that had to wait,
// even one that is made before the page is hidden. That write's state is stored by this key.
const DELAYED = "lockbase: delayed";

export function isTooLong(state: State): boolean {
  return state.text.length > LONGEST_ADDRESS || encode(state).length > LONGEST_ADDRESS;
}

export function readAddress(): State {
  const address = location.hash.slice(1);
  if (address !== TOO_LONG) return decode(address);
  if (typeof history.state === "string") return decode(history.state);
  const why = "This link came from a puzzle that was too long for it. Paste the puzzle itself.";
  return { ...FIRST_STATE, text: "", tab: "text", ...refuse(why) };
}

/** The state that the page was left in, if its address had no time to catch up. */
export function readDelayed(): State | undefined {
  let stored: string | null;
  try {
    stored = sessionStorage.getItem(DELAYED);
  } catch {
    // The browser is set to keep no data, so nothing was stored.
    return undefined;
  }
  sessionStorage.removeItem(DELAYED);
  const [address, state] = JSON.parse(stored ?? "[]");
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isSameEntry = address === location.hash || navigation?.type === "reload";
  return stored !== null && isSameEntry ? decode(state) : undefined;
}

export class AddressWriter {
  #onFailure: (error: Error) => void;
  #unwritten: State | undefined;
  /** The latest state, if its write had to wait. */
  #delayed: State | undefined;
  #timer: number | undefined;
  /** When the writes so far would have ended, had each one waited for its gap. */
  #pacedUntil = -Infinity;

  constructor(onFailure: (error: Error) => void) {
    this.#onFailure = onFailure;
    addEventListener("pagehide", () => {
      const state = this.#delayed;
      if (state) sessionStorage.setItem(DELAYED, JSON.stringify([location.hash, encode(state)]));
    });
  }

  /** Writes over the history's present entry, at once or within a gap. */
  replace(state: State) {
    this.forget();
    this.#unwritten = state;
    const wait = this.#pacedUntil - BURST * GAP_MS - performance.now();
    if (wait <= 0) return this.#flush();
    this.#delayed = state;
    this.#timer = setTimeout(() => this.#flush(), wait);
  }

  /** Begins a new entry, so that Back leads to the present one. */
  push(state: State) {
    this.#flush();
    this.forget();
    this.#write("pushState", state);
  }

  /** Drops a write that is waiting, as when its entry has been left. */
  forget() {
    clearTimeout(this.#timer);
    this.#unwritten = undefined;
    this.#delayed = undefined;
  }

  #flush() {
    if (this.#unwritten) this.#write("replaceState", this.#unwritten);
    this.#unwritten = undefined;
  }

  #write(how: "pushState" | "replaceState", state: State) {
    const address = encode(state);
    const shown = location.hash.slice(1);
    if (address === (shown === TOO_LONG ? history.state : shown)) return;
    this.#pacedUntil = Math.max(this.#pacedUntil, performance.now()) + GAP_MS;
    try {
      if (isTooLong(state)) history[how](address, "", `#${TOO_LONG}`);
      else history[how](null, "", `#${address}`);
    } catch (error) {
      this.#onFailure(error as Error);
    }
  }
}

/** Leaves out whatever is as it is on a first visit. */
function encode({ text, file, level, start, moves, route, tab }: State): string {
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
  if (tab !== FIRST_STATE.tab) address.set("tab", tab);
  return address.toString();
}

function decode(encoded: string): State {
  const address = new URLSearchParams(encoded);
  const file = address.get("file");
  const tab = address.get("tab");
  const state: State = {
    ...FIRST_STATE,
    text: file === null ? (address.get("puzzle") ?? FIRST_STATE.text) : "",
    file,
    tab: tab === "text" || tab === "plates" ? tab : "play",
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
