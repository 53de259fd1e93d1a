// The puzzles that the page offers.

import bolts from "../../data/bolts.toml";
import gears from "../../data/gears.toml";
import words from "../../data/words.toml";
import { BLANK_BOARD, boardText } from "./board.ts";
import { platesText } from "./plate-lock.ts";

export const CLASSIC = `# Codes that may never be shown.
# A * stands for any label.
deadends = [
  "0201", "0101", "0102",
  "1212", "2002",
]

wheels = 4
positions = 10
start = "0000"
goal = "0202"
`;

const FIVE_PLATES = platesText({
  positions: 7,
  goal: 3,
  plates: [
    { start: 3, drags: [1, 0, 0, 0, 0] },
    { start: 5, drags: [-1, 1, 0, -1, -1] },
    { start: 5, drags: [0, 0, 1, 0, 0] },
    { start: 6, drags: [-1, 0, 1, 1, -1] },
    { start: 3, drags: [0, 0, 0, 0, 1] },
  ],
});

const LIGHTS = boardText({
  ...BLANK_BOARD,
  rows: ["11000", "10100", "11001", "11100", "11101"].map((row) => [...row].map(Number)),
});

export const EXAMPLES = {
  Classic: CLASSIC,
  Words: words,
  Gears: gears,
  Bolts: bolts,
  Plates: FIVE_PLATES,
  Lights: LIGHTS,
};
