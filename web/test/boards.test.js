// Boards of lights: entering, solving and playing them.

import assert from "node:assert/strict";
import { inBoth } from "./both.js";
import { tableFile } from "./files.js";

const CORNERS = { puzzle: 'grid = "3x3"\nstart = "110/101/011"' };

inBoth("a tap in the form changes one light, and a tap in the game presses it", {}, async (visitor) => {
  await visitor.click("#tab-board");
  for (const side of ["#rows", "#columns"]) await visitor.fill(side, "3");
  await visitor.sees({ left: "0 presses needed", message: "No light is on yet." });
  await visitor.light("entry", 1, 1);
  await visitor.sees({ code: "100000000", left: "5 presses left" });
  await visitor.light("lock", 1, 1);
  const { board } = await visitor.sees({ code: "010100000", played: "1 played, par 5" });
  assert.equal(board.start, "100000000");
  await visitor.reload();
  await visitor.sees({ board, code: "010100000" });
});

inBoth("the pattern, the torus and the colours change what a press does", CORNERS, async (visitor) => {
  await visitor.click("#tab-board");
  await visitor.click("#clear");
  await visitor.fill("#colours", "3");
  await visitor.fill("#press", "x");
  await visitor.sees({ code: "000000000" });
  for (const _ of "12") await visitor.light("lock", 1, 1);
  await visitor.sees({ code: "200020000", left: "1 press left" });
  await visitor.click("#torus");
  await visitor.sees({ code: "000000000" });
  await visitor.light("lock", 1, 1);
  await visitor.sees({ code: "100011011" });
});

inBoth("the marked cells may be pressed in any order", CORNERS, async (visitor) => {
  await visitor.click("#solve");
  await visitor.sees({
    focus: "forward",
    marks: "100000001",
    ahead: ["Press row 1, column 1", "Press row 3, column 3"],
  });
  await visitor.light("lock", 3, 3);
  const halfway = { marks: "100000000", done: ["Press row 3, column 3"] };
  await visitor.sees(halfway);
  await visitor.light("lock", 2, 2);
  await visitor.sees({ ...halfway, marks: "000000000", current: "You are off the list." });
  await visitor.light("lock", 2, 2);
  await visitor.sees(halfway);
  await visitor.click("#forward");
  await visitor.sees({ left: "Solved!", played: "4 played, par 2" });
});

inBoth("a cell that takes several presses has their count", {}, async (visitor) => {
  await visitor.write('grid = "3x3"\npositions = 3\nstart = "110/100/000"');
  await visitor.click("#solve");
  await visitor.sees({ marks: "200000000", ahead: ["Press row 1, column 1 (twice)"] });
  await visitor.light("lock", 1, 1);
  await visitor.sees({ marks: "100000000", ahead: ["Press row 1, column 1 (once more)"] });
});

inBoth("a board with no solution says so, and suggests checking the entry", {}, async (visitor) => {
  await visitor.click("#tab-board");
  await visitor.light("entry", 1, 1);
  await visitor.sees({ left: "No solution (-1)" });
  await visitor.click("#solve");
  await visitor.sees({ message: "Check the lights and the settings.", total: null });
});

inBoth("the keyboard enters and plays a board", {}, async (visitor) => {
  await visitor.click("#tab-board");
  await visitor.light("entry", 1, 1);
  for (const key of ["ArrowDown", "Enter", "ArrowUp", "ArrowRight", "Enter"]) await visitor.press(key);
  await visitor.sees({ left: "1 press left" });
  await visitor.light("lock", 1, 2);
  for (const key of ["Enter", "ArrowLeft", "Enter"]) await visitor.press(key);
  await visitor.sees({ left: "Solved!" });
});

inBoth(
  "a board too large for a table is solved, scrambled and taken over by the form",
  {},
  async (visitor) => {
    await visitor.paste(`${"1".repeat(10)}\r\n`.repeat(10));
    await visitor.sees({ left: "44 presses left", method: /algebra/ });
    await visitor.click("#tab-board");
    await visitor.light("entry", 1, 1);
    await visitor.sees({ code: `0${"1".repeat(99)}` });
    await visitor.click("#scramble");
    const { board, code } = await visitor.sees({ message: /undoes the scramble/, left: /^\d+ presses left/ });
    assert.equal(board.start, code);
  },
);

inBoth("bare rows are a board, unless they are more likely dead ends", {}, async (visitor) => {
  for (const [text, code] of [
    ["110/100/000", "110100000"],
    ["1 1 0\n1 0 0", "110100"],
    ["012\n120\n201", "012120201"],
    ["0001\n0010\n0100\n1000", "0001001001001000"],
  ]) {
    await visitor.write(text);
    await visitor.sees({ code, aim: /every light off/ });
  }
  await visitor.click("#reread");
  await visitor.sees({ text: 'deadends = ["0001","0010","0100","1000"]\n', aim: /back to 0000/ });
  await visitor.write("0201\n0101\n0102");
  await visitor.sees({ aim: /back to 0000/ });
  await visitor.click("#reread");
  await visitor.sees({ code: "020101010102" });
});

inBoth("a grid with dead ends, and a grid's table, are boards too", {}, async (visitor) => {
  await visitor.write(`${CORNERS.puzzle}\ndeadends = ["000/001/011"]`);
  await visitor.click("#solve");
  await visitor.sees({ marks: "000000001", total: /^2 presses, in this order/ });
  await visitor.upload("#file", tableFile("corners", CORNERS.puzzle));
  await visitor.sees({ text: "", code: "110101011" });
  await visitor.click("#solve");
  await visitor.sees({ marks: "100000001" });
});

inBoth("a board with too many solutions says so, and can still be entered", {}, async (visitor) => {
  await visitor.write('grid = "12x12"\npress = "square"\ntorus = true');
  await visitor.sees({ left: "0 presses needed", error: "" });
  await visitor.light("lock", 1, 1);
  await visitor.sees({ left: "? presses left", error: /^This board can be solved, but it has too many/ });
});
