// Holds the state. After each change, and each answer from the worker, it has the page drawn again.

import type { Action } from "./actions.ts";
import { Answers } from "./answers.ts";
import { withRowsAsGrid } from "./bare-rows.ts";
import { Delay } from "./delay.ts";
import type { Form } from "./forms.ts";
import { History } from "./history.ts";
import { type Picture, pictureOf } from "./picture.ts";
import { settlement } from "./settle.ts";
import {
  type Change,
  changed,
  edited,
  fileId,
  newFile,
  newPuzzle,
  refuse,
  type State,
  say,
  type Tab,
} from "./state.ts";
import { readTableFile } from "./table-file.ts";
import type { QuestionName } from "./worker/solver.ts";

/** A puzzle is read once its typing has paused for this long. */
const TYPING_MS = 300;
/** A wait that is shorter than this shows no progress, so that nothing flickers. */
const SLOW_MS = 200;
/** The simplest route can take minutes, where a plain one takes milliseconds. */
const PATIENCE_MS = 2500;

const FILE_LOST = {
  message: "a reload or a link does not keep a file. Load it again, in the Paste tab, to go on.",
  mayPass: false,
};

/** All that the views are drawn from. */
export interface Scene {
  state: State;
  picture: Picture;
  /** The text that the picture is of. */
  picturedText?: string;
  /** Whether the picture is of an earlier state, and stands in until the new one is known. */
  isStale: boolean;
  /** Whether any answer is still to come. */
  isWaiting: boolean;
  /** The question that the worker is slow to answer. */
  slowWork?: QuestionName;
  /** Whether there is room for an editor and the game side by side. */
  isWide: boolean;
}

export class Store {
  #draw: (scene: Scene) => void;
  #isWide: () => boolean;
  #history = new History((error) => {
    this.#state = changed(this.#state, refuse(`A reload would lose this: ${error.message}`));
    queueMicrotask(() => this.refresh());
  });
  #state: State = this.#history.arrive();
  #shown: Pick<Scene, "picture" | "picturedText"> = { picture: {} };
  #answers = new Answers(() => this.refresh());
  /** The table files that have opened, by their ids. A reload loses them. */
  #files = new Map<string, Blob>();
  /** The file that was chosen last, until it has opened or been refused. */
  #opening: File | undefined;
  /** Actions that wait for their game to be known. */
  #queued: Action[] = [];
  #typing = new Delay(TYPING_MS, () => this.refresh());
  #slow = new Delay(SLOW_MS, () => this.refresh());
  #patience = new Delay(PATIENCE_MS, () => this.change({ solving: "plain" }));

  constructor(draw: (scene: Scene) => void, isWide: () => boolean) {
    this.#draw = draw;
    this.#isWide = isWide;
    this.#history.replace(this.#state);
    addEventListener("popstate", () => {
      this.#queued = [];
      this.#state = this.#history.arrive();
      this.#history.replace(this.#state);
      this.refresh();
    });
  }

  change(change: Change) {
    // What was meant for one game must not be played in another.
    if (change.moves) this.#queued = [];
    this.#apply(change);
    this.refresh();
  }

  showTab(tab: Tab) {
    if (tab === this.#state.tab) return;
    this.#state = changed(this.#state, { tab });
    this.#history.pushTab(this.#state);
    this.refresh();
  }

  /** A change that brings back what was last entered in a form, with its game, if anything was. */
  lastEntryIn(form: Form): Change | undefined {
    const work = this.#history.findWork(({ text }) => form.wrote(text));
    return work && { ...newPuzzle(work.text), moves: work.moves, route: work.route };
  }

  /** Changes the text by a tap or a key. `more` is added to that change, and wins over it. */
  edit(text: string, more: Change = {}) {
    this.change({ ...edited(this.#state, text, this.#picture().identity), ...more });
    // On a phone, Back is also how people leave an editor. It undoes only a change that has said it would.
    if (!this.#isWide() && !more.isUndoable) this.#history.guardEdits(this.#state);
  }

  type(text: string) {
    this.#typing.restart();
    // Naming the tab keeps the box in place, even if its text becomes one that a form can show.
    this.edit(text, { tab: "text" });
  }

  /** A file that is refused changes nothing. Choosing a file again after a reload goes on with its game. */
  async open(file: File) {
    this.#opening = file;
    this.change(say(`Opening ${file.name}…`));
    const opened = await readTableFile(file);
    if (this.#opening !== file) return;
    this.#opening = undefined;
    if (typeof opened === "string") return this.change(refuse(`${file.name} was not opened: ${opened}`));

    const id = fileId(file);
    const isResumed = this.#state.file === id && !this.#files.has(id);
    this.#files.set(id, opened);
    this.change({ ...(isResumed ? {} : newFile(id)), tab: "play" });
  }

  /** Acts once the game is known. To play on is also to take back a Cancel. */
  act(action: Action) {
    this.#queued.push(action);
    this.retry();
  }

  cancel() {
    const wasSimplest = this.#answers.awaited === "simplestRoute";
    if (!wasSimplest) this.#answers.cancel();
    // A list that was there stays. If there was none, a plain route is better than none.
    this.change({ solving: wasSimplest && this.#state.solving === "either" ? "plain" : null });
  }

  retry() {
    this.#answers.forgetFailures();
    this.refresh();
  }

  refresh() {
    let picture = this.#settledPicture();
    while (this.#queued.length > 0 && (picture.game || !this.#answers.awaited)) {
      const [action] = this.#queued.splice(0, 1);
      if (picture.game) this.#apply(action(picture.game));
      picture = this.#settledPicture();
    }

    const awaited = this.#answers.awaited;
    if (!this.#typing.isRunning) this.#answers.pursue();
    this.#slow.runWhile(awaited !== undefined && !this.#typing.isRunning);
    this.#patience.runWhile(awaited === "simplestRoute" && this.#state.solving === "either");
    if (!awaited || (this.#slow.isOver && picture.game)) {
      this.#shown = { picture, picturedText: this.#state.text };
    }

    this.#draw({
      ...this.#shown,
      state: this.#state,
      isStale: this.#shown.picture !== picture,
      isWaiting: awaited !== undefined || this.#opening !== undefined,
      slowWork: this.#slow.isOver ? awaited : undefined,
      isWide: this.#isWide(),
    });
  }

  #apply(change: Change) {
    this.#state = changed(this.#state, change);
    if (change.isUndoable) this.#history.push(this.#state);
    else this.#history.replace(this.#state);
  }

  #settledPicture(): Picture {
    const picture = this.#picture();
    const change = picture.game && settlement(this.#state, picture.game);
    if (!change) return picture;
    this.#apply({ remark: this.#state.remark, showsHint: this.#state.showsHint, ...change });
    return this.#settledPicture();
  }

  #picture(): Picture {
    const { text, file } = this.#state;
    const chosen = file === null ? undefined : this.#files.get(file);
    return this.#answers.consult(chosen ?? withRowsAsGrid(text), (ask) => {
      if (file !== null && !chosen) return { failure: FILE_LOST };
      // The library would take a blank text for the classic lock with no dead ends.
      if (file === null && text.trim() === "") return {};
      return pictureOf(this.#state, ask);
    });
  }
}
