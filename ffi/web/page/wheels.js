// The lock on the screen: its wheels, and the mouse, touch and keys that turn them.

import { make } from "./dom.js";

/** @import { Description } from "./lockbase.js" */

/** How far a drag or a scroll goes for one step, in pixels. */
const STEP = 36;
const MOST_IN_A_ROW = 8;

/**
 * @param {Element} element
 * @param {string[]} transforms
 */
function animate(element, transforms) {
  if (!matchMedia("(prefers-reduced-motion)").matches) {
    element.animate({ transform: transforms }, { duration: 200, easing: "ease-out" });
  }
}

export class Wheels {
  #lock;
  #case;
  /** @type {HTMLElement[]} */
  #drums = [];
  /** @type {HTMLElement[]} One for each move. */
  #buttons;
  /** @type {number[]} */
  #positions = [];
  #play;
  /** The wheel that the arrow keys turn, or the move that they have chosen. */
  #current = 0;

  /**
   * @param {HTMLElement} wheels Where the wheels go.
   * @param {HTMLElement} moves Where the buttons of a lock's own moves go.
   * @param {Description} lock
   * @param {(move: number) => void} play
   */
  constructor(wheels, moves, lock, play) {
    this.#lock = lock;
    this.#case = wheels;
    this.#play = play;
    const rows = Math.ceil(lock.labels.length / MOST_IN_A_ROW);
    wheels.style.setProperty("--columns", `${Math.ceil(lock.labels.length / rows)}`);
    this.#buttons = lock.moves.map((name, move) =>
      make("button", {
        textContent: name,
        onclick: () => {
          this.#current = lock.default_moves ? move >> 1 : move;
          play(move);
        },
      }),
    );
    wheels.replaceChildren(...lock.labels.map((_, wheel) => this.#wheel(wheel, play)));
    moves.replaceChildren(...(lock.default_moves ? [] : this.#buttons));
  }

  /** @param {string} code */
  show(code) {
    this.highlight(-1);
    [...code].forEach((label, wheel) => {
      const labels = [...this.#lock.labels[wheel]];
      const position = labels.indexOf(label);
      const at = (/** @type {number} */ place) =>
        labels[this.#lock.wrap[wheel] ? (place + labels.length) % labels.length : place] ?? "";
      const strip = make("div");
      strip.append(...[-1, 0, 1].map((offset) => make("span", { textContent: at(position + offset) })));
      const spoken = this.#lock.default_moves
        ? { ariaValueNow: position, ariaValueText: label }
        : { ariaLabel: `Wheel ${wheel + 1}: ${label}` };
      Object.assign(this.#drums[wheel], spoken);
      this.#drums[wheel].replaceChildren(strip);

      const before = this.#positions[wheel] ?? position;
      const wrapped = this.#lock.wrap[wheel] && 2 * Math.abs(position - before) > labels.length;
      const rose = position > before !== wrapped;
      if (position !== before) animate(strip, [`translateY(${rose ? 33 : -33}%)`, "none"]);
      this.#positions[wheel] = position;
    });
  }

  /** @param {number} move */
  highlight(move) {
    for (const [at, button] of this.#buttons.entries()) button.classList.toggle("hinted", at === move);
  }

  shake() {
    animate(this.#case, ["none", "translateX(-8px)", "translateX(8px)", "none"]);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { default_moves } = this.#lock;
    const choices = default_moves ? this.#drums : this.#buttons;
    const aside = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const down = { ArrowUp: 0, ArrowDown: 1 }[event.key];
    const numbered = "123456789".indexOf(event.key);
    if (aside !== undefined) this.#current = (this.#current + aside + choices.length) % choices.length;
    else if (default_moves && down !== undefined) this.#play(2 * this.#current + down);
    else if (!default_moves && numbered in choices) return this.#play(numbered);
    else return;
    choices[this.#current].focus({ preventScroll: true });
    event.preventDefault();
  }

  /**
   * @param {number} wheel
   * @param {(move: number) => void} play
   */
  #wheel(wheel, play) {
    const column = make("div", { className: "wheel" });
    const drum = make("div", { className: "drum", role: "img", ariaLabel: `Wheel ${wheel + 1}` });
    this.#drums.push(drum);
    const number = make("small", { ariaHidden: "true" }, `${wheel + 1}`);
    column.append(drum, number);
    if (!this.#lock.default_moves) return column;

    const button = (
      /** @type {number} */ move,
      /** @type {string} */ textContent,
      /** @type {string} */ way,
    ) =>
      Object.assign(this.#buttons[move], {
        textContent,
        tabIndex: -1,
        ariaLabel: `Wheel ${wheel + 1} ${way}`,
      });
    column.prepend(button(2 * wheel, "▲", "up"));
    drum.after(button(2 * wheel + 1, "▼", "down"));
    Object.assign(drum, { role: "spinbutton", tabIndex: 0 });
    this.#listen(drum, wheel, (up) => play(2 * wheel + (up ? 0 : 1)));
    return column;
  }

  /**
   * @param {HTMLElement} drum
   * @param {number} wheel
   * @param {(up: boolean) => void} turn
   */
  #listen(drum, wheel, turn) {
    drum.onfocus = () => {
      this.#current = wheel;
    };

    // Pulling a drum up brings the next label up from below.
    let pulled = 0;
    let lastY = 0;
    const pull = (/** @type {number} */ distance) => {
      pulled += distance;
      if (Math.abs(pulled) < STEP) return;
      turn(pulled > 0);
      pulled = 0;
    };
    drum.onwheel = (event) => {
      // Until a wheel is clicked, scrolling over it scrolls the page.
      if (document.activeElement !== drum) return;
      event.preventDefault();
      pull(-event.deltaY);
    };
    drum.onpointerdown = (event) => {
      drum.setPointerCapture(event.pointerId);
      [pulled, lastY] = [0, event.clientY];
    };
    drum.onpointermove = (event) => {
      if (drum.hasPointerCapture(event.pointerId)) pull(lastY - event.clientY);
      lastY = event.clientY;
    };
  }
}
