// One lock being played: the code shown, the turns left, hints and the solution.

import { byId, say } from "./dom.js";
import { Solution } from "./solution.js";
import { Wheels } from "./wheels.js";

/** @import { Table } from "./lockbase.js" */
/** @import { Turn } from "./solution.js" */

/** @param {number} count */
const turns = (count) => `${count} ${count === 1 ? "turn" : "turns"}`;

/** Drawing a code looks at them all, so a larger lock is scrambled by random moves. */
const MOST_PICKED = 2e6;

export class Game {
  #table;
  #lock;
  #wheels;
  /** The puzzle's start, or a random code if the game is to get back to that. */
  #home;
  /** Where this round began, and what has been played since. */
  #first = "";
  /** @type {Turn[]} */
  #played = [];
  /** @type {Solution | undefined} */
  #solution;

  /** @param {Table} table */
  constructor(table) {
    const start = table.start();
    // This throws for a table that cannot count to anything that a player can reach.
    table.bestMoves(start);
    this.#table = table;
    this.#lock = table.describe();
    this.#wheels = new Wheels(byId("wheels"), byId("moves"), this.#lock, (move) => this.play(move));
    const { goals, default_moves } = this.#lock;
    const isWayBack = goals.length === 0 || (!default_moves && `${goals}` === start);
    const shown = goals.slice(0, 4).join(" or ") + (goals.length > 4 ? " or another goal" : "");
    say("aim", isWayBack ? `Turn the lock back to ${start}` : `Turn the lock to ${shown}`);
    const how = default_moves
      ? "Drag a wheel or use the arrow keys"
      : "Keys 1 to 9 play a move, or choose one with the arrow keys and Enter";
    say("keys", `${how}. H hint, S solve, U undo, N new, R reset.`);
    this.#home = isWayBack ? this.#scramble() : start;
    this.reset();
  }

  get #code() {
    return this.#played.at(-1)?.code ?? this.#first;
  }

  /** @param {string} [code] A code to begin from. */
  reset(code = this.#home) {
    [this.#first, this.#played, this.#solution] = [code, [], undefined];
    byId("solution").hidden = true;
    this.#show();
  }

  shuffle() {
    this.reset(this.#scramble());
  }

  /** @param {number} move */
  play(move) {
    if (this.#table.turns(this.#code) === "dead-end") return this.#refuse("A dead end cannot be left.");
    const code = this.#table.play(this.#code, move);
    if (code === null) return this.#refuse("A wheel is at its end.");
    if (this.#table.turns(code) === "dead-end") return this.#refuse(`${code} is a dead end.`);
    this.#played.push({ move, code });
    this.#show();
  }

  undo(count = 1) {
    this.#played.length = Math.max(0, this.#played.length - count);
    this.#show();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    this.#wheels.press(event);
  }

  hint() {
    const last = this.#played.at(-1);
    const hint = last ? this.#table.hintAfter(this.#code, last.move) : this.#table.hint(this.#code);
    if (hint === null) return this.#sayNoMove();
    this.#wheels.highlight(hint.move);
    this.#say(`${this.#name(hint.move)}, to ${hint.next}.`);
  }

  /** Lists the simplest route from the code shown. */
  solve() {
    const runs = this.#table.simplestRuns(this.#code);
    if (!runs?.length) return this.#sayNoMove();
    // With no goals the table's routes lead out from its start, so the way back undoes one.
    if (this.#lock.goals.length === 0) {
      runs.reverse();
      for (const run of runs) run.move = this.#table.opposite(run.move) ?? run.move;
    }
    let code = this.#code;
    const route = runs.map(({ move, times }) =>
      Array.from({ length: times }, () => {
        code = this.#table.play(code, move) ?? code;
        return { move, code };
      }),
    );
    this.#solution = new Solution(this.#code, route, (move) => this.#name(move));
    this.#show();
  }

  /** Plays the solution's next run. Off the route, it solves again. */
  forward() {
    const ahead = this.#solution?.ahead(this.#code);
    if (!ahead) return this.solve();
    for (const { move } of ahead) this.play(move);
  }

  back() {
    this.undo(this.#solution?.behind(this.#code) ?? 1);
  }

  async copy() {
    await navigator.clipboard.writeText(this.#solution?.text ?? "");
    this.#say("Copied.");
  }

  /** @param {number} move */
  #name(move) {
    const { default_moves, moves } = this.#lock;
    return default_moves
      ? `Turn wheel ${(move >> 1) + 1} ${move % 2 ? "down" : "up"}`
      : `Play ${moves[move]}`;
  }

  #sayNoMove() {
    this.#say(this.#table.turns(this.#code) === 0 ? "It is open." : "No route leads from here.");
  }

  #scramble() {
    const random = (/** @type {number} */ below) => Math.floor(Math.random() * below);
    const codes = this.#table.wheels().reduce((count, positions) => count * positions);
    let code = this.#table.start();
    if (codes <= MOST_PICKED)
      return this.#table.pick({ least: 1, most: Infinity, seed: random(2 ** 32) }) ?? code;
    for (let step = 0; step < 200; step += 1) {
      const next = this.#table.play(code, random(this.#lock.moves.length)) ?? code;
      if (typeof this.#table.turns(next) === "number") code = next;
    }
    return code;
  }

  #show() {
    const code = this.#code;
    const [left, par] = [this.#table.turns(code), this.#table.turns(this.#first)];
    this.#wheels.show(code);
    this.#solution?.mark(code);
    Object.assign(byId("game").dataset, { code });
    byId("game").classList.toggle("solved", left === 0);
    if (typeof left !== "number") say("left", "No way through");
    else say("left", left === 0 ? "Open!" : `${turns(left)} left`);
    say("played", `${turns(this.#played.length)} played${typeof par === "number" ? `, par ${par}` : ""}`);
    this.#say(left === "dead-end" ? "The start is a dead end." : "");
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
