// One lock being played: the code shown, the turns left, hints and the solver.

import { Wheels } from "./wheels.js";

/** @import { Table } from "./lockbase.js" */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number} count */
const turns = (count) => `${count} ${count === 1 ? "turn" : "turns"}`;

/** Drawing a code looks at them all, so a larger lock is scrambled by random moves. */
const MOST_PICKED = 2e6;

export class Game {
  #table;
  #lock;
  #wheels;
  #first;
  #code = "";
  #played = 0;
  #timer = 0;

  /**
   * A table with no goals counts from its start, so there the game is to get back to it.
   * @param {Table} table
   */
  constructor(table) {
    this.#table = table;
    this.#lock = table.describe();
    this.#wheels = new Wheels(byId("wheels"), byId("moves"), this.#lock, (move) => this.play(move));
    const { goals, default_moves } = this.#lock;
    const shown = goals.slice(0, 4).join(" or ") + (goals.length > 4 ? " or another goal" : "");
    byId("aim").textContent =
      goals.length > 0 ? `Turn the lock to ${shown}` : `Turn the lock back to ${table.start()}`;
    byId("keys").textContent =
      `${default_moves ? "Drag, scroll or use the arrow keys" : "Keys 1 to 9 play the moves"}. H hint, S solve, N new, R reset.`;
    this.#first = goals.length > 0 ? table.start() : this.#scramble();
    this.reset();
  }

  /** @param {string} [code] A new code to begin from. */
  reset(code = this.#first) {
    this.stop();
    [this.#first, this.#played] = [code, 0];
    this.#show(code);
  }

  shuffle() {
    this.reset(this.#scramble());
  }

  /** @param {number} move */
  play(move) {
    this.stop();
    const next = this.#table.play(this.#code, move);
    if (next === null) return this.#refuse("A wheel is at its end.");
    if (this.#table.turns(next) === "dead-end") return this.#refuse(`${next} is a dead end.`);
    this.#played += 1;
    this.#show(next);
  }

  /** @param {string} key */
  press(key) {
    const move = "123456789".indexOf(key);
    if (!this.#lock.default_moves && move >= 0 && move < this.#lock.moves.length) this.play(move);
    if (key.startsWith("Arrow") && document.activeElement === document.body) this.#wheels.focus();
  }

  hint() {
    const hint = this.#nextMove();
    if (hint === null) return;
    const { default_moves, moves } = this.#lock;
    const wheel = `Turn wheel ${(hint.move >> 1) + 1} ${hint.move % 2 ? "down" : "up"}`;
    this.#wheels.highlight(hint.move);
    this.#say(`${default_moves ? wheel : `Play ${moves[hint.move]}`}, to ${hint.next}.`);
  }

  /** Starts the solver, or stops it. */
  solve() {
    const left = this.#table.turns(this.#code);
    if (this.#timer !== 0) return this.stop();
    if (this.#nextMove() === null) return;
    byId("solve").textContent = "Stop";
    const step = () => {
      const hint = this.#table.hint(this.#code);
      if (hint === null) return this.stop();
      this.#played += 1;
      this.#show(hint.next);
    };
    this.#timer = setInterval(step, Math.min(420, 12000 / Number(left)));
    step();
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = 0;
    byId("solve").textContent = "Solve";
  }

  #nextMove() {
    try {
      const hint = this.#table.hint(this.#code);
      if (hint === null)
        this.#say(this.#table.turns(this.#code) === 0 ? "It is open." : "No route leads from here.");
      return hint;
    } catch (error) {
      this.#refuse(/** @type {Error} */ (error).message);
      return null;
    }
  }

  #scramble() {
    const random = (/** @type {number} */ below) => Math.floor(Math.random() * below);
    const codes = this.#lock.labels.reduce((count, labels) => count * [...labels].length, 1);
    let code = this.#table.start();
    if (codes <= MOST_PICKED)
      return this.#table.pick({ least: 1, most: 2 ** 32 - 1, seed: random(2 ** 32) }) ?? code;
    for (let step = 0; step < 200; step += 1) {
      const next = this.#table.play(code, random(this.#lock.moves.length)) ?? code;
      if (typeof this.#table.turns(next) === "number") code = next;
    }
    return code;
  }

  /** @param {string} code */
  #show(code) {
    const [left, par] = [this.#table.turns(code), this.#table.turns(this.#first)];
    const verdict = { 0: "Open!", "dead-end": "A dead end", unreachable: "No way through" };
    this.#code = code;
    this.#wheels.show(code);
    Object.assign(byId("game").dataset, { code });
    byId("game").classList.toggle("solved", left === 0);
    byId("left").textContent =
      typeof left === "number" && left > 0
        ? `${turns(left)} left`
        : verdict[/** @type {keyof typeof verdict} */ (left)];
    byId("played").textContent =
      `${turns(this.#played)} played${typeof par === "number" ? `, par ${par}` : ""}`;
    this.#say("");
  }

  /** @param {string} why */
  #refuse(why) {
    this.#wheels.shake();
    this.#say(why, "bad");
  }

  /** @param {string} textContent */
  #say(textContent, className = "") {
    Object.assign(byId("message"), { textContent, className });
  }
}
