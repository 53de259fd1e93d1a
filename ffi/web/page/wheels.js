// The lock on the screen: its wheels, and the mouse, touch and keys that turn them.
// Labels and names come from users' files, so they only ever go into `textContent`.

/** @import { Description } from "./lockbase.js" */

/** How far a drag or a scroll goes for one step, in pixels. */
const STEP = 36;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 */
function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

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

  /**
   * @param {HTMLElement} wheels Where the wheels go.
   * @param {HTMLElement} moves Where the buttons of a lock's own moves go.
   * @param {Description} lock
   * @param {(move: number) => void} play
   */
  constructor(wheels, moves, lock, play) {
    this.#lock = lock;
    this.#case = wheels;
    this.#buttons = lock.moves.map((name, move) =>
      make("button", { textContent: name, onclick: () => play(move) }),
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
      strip.append(...[1, 0, -1].map((offset) => make("span", { textContent: at(position + offset) })));
      Object.assign(this.#drums[wheel], { ariaValueNow: position, ariaValueText: label }).replaceChildren(
        strip,
      );

      const before = this.#positions[wheel] ?? position;
      const wrapped = this.#lock.wrap[wheel] && 2 * Math.abs(position - before) > labels.length;
      const rose = position > before !== wrapped;
      if (position !== before) animate(strip, [`translateY(${rose ? -33 : 33}%)`, "none"]);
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

  /** Gives the keys to the first wheel. */
  focus() {
    this.#drums[0].focus({ preventScroll: true });
  }

  /**
   * @param {number} wheel
   * @param {(move: number) => void} play
   */
  #wheel(wheel, play) {
    const column = make("div", { className: "wheel" });
    const drum = make("div", { className: "drum", ariaLabel: `Wheel ${wheel + 1}` });
    this.#drums.push(drum);
    column.append(drum);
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
    column.append(button(2 * wheel + 1, "▼", "down"));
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
    drum.onkeydown = (event) => {
      if (event.key === "ArrowUp" || event.key === "ArrowDown") turn(event.key === "ArrowUp");
      else if (event.key === "ArrowLeft") this.#drums[wheel - 1]?.focus();
      else if (event.key === "ArrowRight") this.#drums[wheel + 1]?.focus();
      else return;
      event.preventDefault();
    };

    // Pulling a drum down brings the label above into view.
    let pulled = 0;
    let lastY = 0;
    const pull = (/** @type {number} */ distance) => {
      pulled += distance;
      if (Math.abs(pulled) < STEP) return;
      turn(pulled > 0);
      pulled = 0;
    };
    drum.onwheel = (event) => {
      event.preventDefault();
      pull(-event.deltaY);
    };
    drum.onpointerdown = (event) => {
      drum.setPointerCapture(event.pointerId);
      [pulled, lastY] = [0, event.clientY];
    };
    drum.onpointermove = (event) => {
      if (drum.hasPointerCapture(event.pointerId)) pull(event.clientY - lastY);
      lastY = event.clientY;
    };
  }
}
