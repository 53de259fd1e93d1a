// A route as a numbered list of runs, which the player steps through.

import { byId, make } from "./dom.js";

/** @typedef {{ move: number, code: string }} Turn A move, and where it leads. */

export class Solution {
  #runs;
  #lines;
  #from;

  /**
   * @param {string} from
   * @param {Turn[][]} runs
   * @param {(move: number) => string} name
   */
  constructor(from, runs, name) {
    this.#from = from;
    this.#runs = runs;
    this.#lines = this.#runs.map((run) => `${name(run[0].move)} × ${run.length}, to ${run.at(-1)?.code}`);
    byId("runs").replaceChildren(...this.#lines.map((line) => make("li", {}, line)));
    byId("solution").hidden = false;
  }

  get text() {
    return this.#lines.map((line, at) => `${at + 1}. ${line}\n`).join("");
  }

  /**
   * Marks the run that comes next.
   * @param {string} code
   */
  mark(code) {
    const { run } = this.#place(code) ?? {};
    for (const [at, item] of [...byId("runs").children].entries())
      item.ariaCurrent = at === run ? "step" : null;
  }

  /**
   * What is left of the run that a code is in, or null if the code is off the route.
   * @param {string} code
   */
  ahead(code) {
    const place = this.#place(code);
    return place && (this.#runs[place.run] ?? []).slice(place.played);
  }

  /**
   * How many turns lead back to the beginning of a run, or null if the code is off the route.
   * @param {string} code
   */
  behind(code) {
    const place = this.#place(code);
    return place && (place.played || (this.#runs[place.run - 1]?.length ?? 0));
  }

  /** @param {string} code */
  #place(code) {
    if (code === this.#from) return { run: 0, played: 0 };
    for (const [run, turns] of this.#runs.entries()) {
      const played = turns.findIndex((turn) => turn.code === code) + 1;
      if (played === turns.length) return { run: run + 1, played: 0 };
      if (played > 0) return { run, played };
    }
    return null;
  }
}
