// A form for a lock of linked plates, which writes the puzzle's text.

import { byId, make } from "./dom.js";

const LABELS = "123456789";
/** How one plate drags another, in the order that clicks go through. */
const DRAGS = [
  { offset: 0, sign: "·", words: "not at all" },
  { offset: 1, sign: "⇈", words: "the same way" },
  { offset: -1, sign: "⇅", words: "the opposite way" },
];

/** What was clicked, kept while the size changes. */
const plates = Array.from(LABELS, () => ({ start: 0, drags: Array.from(LABELS, () => 0) }));
const setting = (/** @type {string} */ id) => /** @type {HTMLSelectElement} */ (byId(id));
const chosen = (/** @type {string} */ id) => Number(setting(id).value);
const upTo = (/** @type {number} */ length) => Array.from({ length }, (_, at) => at);
const startOf = (/** @type {number} */ plate) => Math.min(plates[plate].start, chosen("positions") - 1);

/** @type {(plate: number, position: number) => HTMLElement} */
function startButton(plate, position) {
  const radio = make("input", {
    type: "radio",
    name: `start-${plate}`,
    ariaLabel: `Plate ${plate + 1} starts at ${position + 1}`,
    checked: position === startOf(plate),
    onchange: () => {
      plates[plate].start = position;
    },
  });
  return make("label", {}, radio, LABELS[position]);
}

/** @type {(plate: number, other: number) => HTMLElement} */
function dragButton(plate, other) {
  const { drags } = plates[plate];
  const button = make("button", { disabled: plate === other });
  const show = () => {
    const { offset, sign, words } = DRAGS[drags[other]];
    button.textContent = `${other + 1}${sign}`;
    button.ariaLabel = `Plate ${plate + 1} drags plate ${other + 1}: ${words}`;
    button.className = offset ? "main" : "";
  };
  button.onclick = () => {
    drags[other] = (drags[other] + 1) % DRAGS.length;
    show();
  };
  show();
  return button;
}

function draw() {
  const [all, positions] = [upTo(chosen("plate-count")), upTo(chosen("positions"))];
  const form = (/** @type {number} */ plate) =>
    make(
      "fieldset",
      {},
      make("legend", {}, `Plate ${plate + 1}: its start, and what it drags`),
      make("div", {}, ...positions.map((position) => startButton(plate, position))),
      make("div", {}, ...all.map((other) => dragButton(plate, other))),
    );
  byId("plates").replaceChildren(...all.map(form));
}

function drawSize() {
  const labels = [...LABELS.slice(0, chosen("positions"))];
  setting("goal").replaceChildren(...labels.map((label) => new Option(label)));
  setting("goal").selectedIndex = (labels.length - 1) >> 1;
  draw();
}

export function platesText() {
  const all = upTo(chosen("plate-count"));
  const turn = (/** @type {number} */ plate) =>
    all.map((other) => (other === plate ? 1 : DRAGS[plates[plate].drags[other]].offset)).join(", ");
  return [
    `wheels = ${all.length}`,
    `labels = "${LABELS.slice(0, chosen("positions"))}"`,
    "wrap = false",
    `start = "${all.map((plate) => LABELS[startOf(plate)]).join("")}"`,
    `goal = "${setting("goal").value.repeat(all.length)}"`,
    "moves = [",
    ...all.map((plate) => `  { name = "P${plate + 1}", turn = [${turn(plate)}] },`),
    "]\n",
  ].join("\n");
}

setting("plate-count").append(
  ...[2, 3, 4, 5, 6, 7, 8].map((count) => new Option(`${count}`, undefined, false, count === 6)),
);
setting("positions").append(
  ...[2, 3, 4, 5, 6, 7, 8, 9].map((count) => new Option(`${count}`, undefined, false, count === 7)),
);
setting("plate-count").onchange = draw;
setting("positions").onchange = drawSize;
drawSize();
