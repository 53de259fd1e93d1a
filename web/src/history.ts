// Keeps the state in the browser's history, so that a reload, Back and Forward all bring it back.
//
// Each entry belongs to a piece of *work*. An undoable change begins new work, while a change of tab adds
// an entry to the same work. Every entry shows the latest state of its work, so that Back over a change of
// tab undoes nothing else.
//
//     entry   Play    Plates   Play    Plates
//     work    1       1        2       2          Back from the third entry restores work 1

import { decode, encode, isTooLong, TOO_LONG } from "./address.ts";
import { changed, type State, say, type Tab } from "./state.ts";

// WebKit throws past 100 writes to the history in 10 s, or in 30 s in older releases. So after a
// burst of writes, each further one waits for a gap.
const BURST = 30;
const GAP_MS = 500;
// A reload takes its address before the page hears of it, so it can miss a write that had to wait.
// The latest state is therefore also stored, by this key, when the page is left.
const LATEST = "lockbase: latest";

/** What an entry holds besides its address. A link has none of this, and so opens on the game. */
interface Entry {
  /** Later work has a higher number. */
  work: number;
  /** Whether the entry before this one belongs to the same work. */
  isTabChange: boolean;
  tab?: Tab;
  /** The state, if it is too long for the address. */
  address?: string;
}

export class History {
  #onFailure: (error: Error) => void;
  #entry: Entry = { work: 0, isTabChange: false };
  /** The latest state of each piece of work. */
  #latest = new Map<number, State>();
  #unwritten: State | undefined;
  #timer: number | undefined;
  /** When the writes so far would have ended, had each one waited for its gap. */
  #pacedUntil = -Infinity;

  constructor(onFailure: (error: Error) => void) {
    this.#onFailure = onFailure;
    withStorage((storage) => {
      const [work, address] = JSON.parse(storage.getItem(LATEST) ?? "[]");
      storage.removeItem(LATEST);
      if (work) this.#latest.set(work, decode(address));
    });
    addEventListener("pagehide", () => {
      const { work } = this.#entry;
      const state = this.#latest.get(work);
      if (state) withStorage((storage) => storage.setItem(LATEST, JSON.stringify([work, encode(state)])));
    });
  }

  /** The state of the entry that the browser has come to. */
  arrive(): State {
    const left = this.#entry.work;
    this.#dropUnwritten();
    this.#entry = history.state?.work ? history.state : this.#newWork();
    const { work, tab, address = location.hash.slice(1) } = this.#entry;
    const latest = this.#latest.get(work);
    let state = latest ? changed(latest, work === left ? {} : { solving: null }) : decode(address);
    if (work < left) state = changed(state, say("Back has undone a change. Forward restores it."));
    return { ...state, tab: tab ?? state.tab };
  }

  /** Writes over the present entry, at once or within a gap. */
  replace(state: State) {
    this.#dropUnwritten();
    this.#latest.set(this.#entry.work, state);
    this.#unwritten = state;
    const wait = this.#pacedUntil - BURST * GAP_MS - performance.now();
    if (wait <= 0) this.#flush();
    else this.#timer = setTimeout(() => this.#flush(), wait);
  }

  /** Adds an entry for new work, so that Back restores the present state. */
  push(state: State) {
    this.#add(this.#newWork(), state);
  }

  /** Adds an entry for another tab. */
  pushTab(state: State) {
    this.#add({ work: this.#entry.work, isTabChange: true }, state);
  }

  /** The newest work of some kind since the page was loaded, even if its entries are gone. */
  findWork(isWanted: (state: State) => boolean): State | undefined {
    return [...this.#latest.values()].findLast(isWanted);
  }

  /** Makes sure that the next Back only changes the tab, if need be by putting the game before this entry. */
  guardEdits(state: State) {
    if (this.#entry.isTabChange) return;
    this.replace({ ...state, tab: "play" });
    this.pushTab(state);
  }

  #newWork(): Entry {
    return { work: Math.max(Date.now(), this.#entry.work + 1), isTabChange: false };
  }

  #add(entry: Entry, state: State) {
    this.#flush();
    this.#entry = entry;
    this.#latest.set(entry.work, state);
    this.#write("pushState", state);
  }

  #flush() {
    if (this.#unwritten) this.#write("replaceState", this.#unwritten);
    this.#dropUnwritten();
  }

  #dropUnwritten() {
    clearTimeout(this.#timer);
    this.#unwritten = undefined;
  }

  #write(how: "pushState" | "replaceState", state: State) {
    const address = encode(state);
    const isLong = isTooLong(state);
    const { work, isTabChange } = this.#entry;
    const entry: Entry = { work, isTabChange, tab: state.tab, address: isLong ? address : undefined };
    const shown = isLong ? TOO_LONG : address;
    const isWritten =
      shown === location.hash.slice(1) && JSON.stringify(entry) === JSON.stringify(history.state);
    if (isWritten && how === "replaceState") return;
    this.#pacedUntil = Math.max(this.#pacedUntil, performance.now()) + GAP_MS;
    try {
      history[how](entry, "", `#${shown}`);
    } catch (error) {
      this.#onFailure(error as Error);
    }
  }
}

function withStorage(use: (storage: Storage) => void) {
  try {
    use(sessionStorage);
  } catch {
    // The storage is full, or the browser is set to keep no data. The address must then do.
  }
}
