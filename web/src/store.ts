// Holds the state. After each change, and each answer from the worker, it has the page drawn again.

import type { Action } from "./actions.ts";
import { AddressWriter, readAddress, readDelayed } from "./address.ts";
import { Answers } from "./answers.ts";
import { Delay } from "./delay.ts";
import { type Picture, pictureOf } from "./picture.ts";
import { settlement } from "./settle.ts";
import { type Change, changed, fileId, newFile, refuse, type State } from "./state.ts";
import type { QuestionName } from "./worker/solver.ts";

/** A puzzle is read once its typing has paused for this long. */
const TYPING_MS = 300;
/** A wait that is shorter than this shows no progress, so that nothing flickers. */
const SLOW_MS = 200;
/** The simplest route can take minutes, where a plain one takes milliseconds. */
const PATIENCE_MS = 2500;

const FILE_LOST = {
  message: "a reload or a link does not keep a file. Load it again, under Paste a problem, to go on.",
  mayPass: false,
};

/** Whether a change takes over the history's present entry, or gets a new one so that Back undoes it. */
type Write = "replace" | "push";

/** All that the views are drawn from. */
export interface Scene {
  state: State;
  picture: Picture;
  /** Whether the picture is of an earlier state, and stands in until the new one is known. */
  isStale: boolean;
  /** Whether any answer is still to come. */
  isWaiting: boolean;
  /** The question that the worker is slow to answer. */
  slowWork?: QuestionName;
}

export class Store {
  #draw: (scene: Scene) => void;
  #state = readDelayed() ?? readAddress();
  #shown: Picture = {};
  #answers = new Answers(() => this.refresh());
  #address = new AddressWriter((error) => {
    this.#state = changed(this.#state, refuse(`A reload would lose this: ${error.message}`));
    queueMicrotask(() => this.refresh());
  });
  /** The table files that have been chosen, by their ids. A reload loses them. */
  #files = new Map<string, Blob>();
  /** Changes that depend on a picture which is not known yet. */
  #queued: { changeOf: (picture: Picture, state: State) => Change; write: Write }[] = [];
  #typing = new Delay(TYPING_MS, () => this.refresh());
  #slow = new Delay(SLOW_MS, () => this.refresh());
  #patience = new Delay(PATIENCE_MS, () => this.replace({ solving: "plain" }));

  constructor(draw: (scene: Scene) => void) {
    this.#draw = draw;
    this.#address.replace(this.#state);
    addEventListener("popstate", () => {
      this.#address.forget();
      this.#become(readAddress());
    });
  }

  replace(change: Change) {
    this.#become(changed(this.#state, change), "replace");
  }

  /** A change that the browser's Back undoes. */
  push(change: Change) {
    this.#become(changed(this.#state, change), "push");
  }

  type(change: Change) {
    this.#typing.restart();
    if (this.#state.file === null) this.replace(change);
    else this.push(change);
  }

  /** Choosing a file again after a reload goes on with its game. */
  async open(file: File) {
    const id = fileId(file);
    const isResumed = this.#state.file === id && !this.#files.has(id);
    try {
      // Each new worker reads it again, and by then it may have changed on the disk.
      this.#files.set(id, new Blob([await file.arrayBuffer()]));
    } catch (error) {
      return this.replace(refuse(`${file.name}: ${(error as Error).message}`));
    }
    this.push({ ...(isResumed ? {} : newFile(id)), tab: "play" });
  }

  /** To play on is to take back a Cancel. */
  act(action: Action, write: Write = "replace") {
    this.#answers.forgetFailures();
    this.whenKnown(({ game }) => (game ? action(game) : {}), write);
  }

  /** Makes a change once the game is known, or is known to have failed. */
  whenKnown(changeOf: (picture: Picture, state: State) => Change, write: Write) {
    this.#queued.push({ changeOf, write });
    this.refresh();
  }

  cancel() {
    const wasSimplest = this.#answers.awaited === "simplestRoute";
    if (!wasSimplest) this.#answers.cancel();
    // A list that was there stays. If there was none, a plain route is better than none.
    this.replace({ solving: wasSimplest && this.#state.solving === "either" ? "plain" : null });
  }

  retry() {
    this.#answers.forgetFailures();
    this.refresh();
  }

  refresh() {
    let picture = this.#settledPicture();
    while (this.#queued.length > 0 && (picture.game || !this.#answers.awaited)) {
      const [{ changeOf, write }] = this.#queued.splice(0, 1);
      this.#state = changed(this.#state, changeOf(picture, this.#state));
      this.#address[write](this.#state);
      picture = this.#settledPicture();
    }

    const awaited = this.#answers.awaited;
    if (!this.#typing.isRunning) this.#answers.pursue();
    this.#slow.runWhile(awaited !== undefined && !this.#typing.isRunning);
    this.#patience.runWhile(awaited === "simplestRoute" && this.#state.solving === "either");
    if (!awaited || (this.#slow.isOver && picture.game)) this.#shown = picture;

    this.#draw({
      state: this.#state,
      picture: this.#shown,
      isStale: this.#shown !== picture,
      isWaiting: awaited !== undefined,
      slowWork: this.#slow.isOver ? awaited : undefined,
    });
  }

  #become(state: State, write?: Write) {
    // What was meant for one game must not be played in another. A change of tab leaves the same array.
    if (state.moves !== this.#state.moves) this.#queued = [];
    this.#state = state;
    if (write) this.#address[write](state);
    this.refresh();
  }

  #settledPicture(): Picture {
    const picture = this.#picture();
    const change = picture.game && settlement(this.#state, picture.game);
    if (!change) return picture;
    this.#state = { ...this.#state, ...change };
    this.#address.replace(this.#state);
    return this.#picture();
  }

  #picture(): Picture {
    const { text, file } = this.#state;
    const chosen = file === null ? undefined : this.#files.get(file);
    return this.#answers.consult(chosen ?? text, (ask) => {
      if (file !== null && !chosen) return { failure: FILE_LOST };
      // The library would take a blank text for the classic lock with no dead ends.
      if (file === null && text.trim() === "") return {};
      return pictureOf(this.#state, ask);
    });
  }
}
