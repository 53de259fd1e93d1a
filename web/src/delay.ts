// Acts once a condition has held for a while.

export class Delay {
  #milliseconds: number;
  #onEnd: () => void;
  #timer: number | undefined;
  #isOver = false;

  constructor(milliseconds: number, onEnd: () => void) {
    this.#milliseconds = milliseconds;
    this.#onEnd = onEnd;
  }

  get isOver(): boolean {
    return this.#isOver;
  }

  get isRunning(): boolean {
    return this.#timer !== undefined && !this.#isOver;
  }

  /** Begins if it has not begun, or else is reset. */
  runWhile(holds: boolean) {
    if (holds) {
      this.#timer ??= setTimeout(() => {
        this.#isOver = true;
        this.#onEnd();
      }, this.#milliseconds);
    } else {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      this.#isOver = false;
    }
  }

  restart() {
    this.runWhile(false);
    this.runWhile(true);
  }
}
