// Slips that must not lose a player's work: pastes, refused files, edits and the browser's Back.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inBoth } from "./both.js";
import { chromium, phone } from "./chromium.js";
import { tableFile } from "./files.js";
import { chain } from "./locks.js";
import { root, visit } from "./visitor.js";

const FIRST = 'Input: deadends = ["8888"], target = "0009"\nOutput: 1\n';
const SECOND = 'Input: deadends = [], target = "0505"\nOutput: 10\n';
const BEGUN = { puzzle: '# Two turns.\ndeadends = ["0100"]\ngoal = "0011"', moves: "4" };

inBoth("a pasted problem replaces the text, and Back undoes that", { puzzle: FIRST }, async (visitor) => {
  for (const [text, left] of [
    [SECOND, "10 turns left"],
    ['{"target": "0003"}', "3 turns left"],
    ['["0001"]\n"0002"', "4 turns left"],
    ['String[] deadends = {"0001"}; String target = "0090";', "1 turn left"],
    ["110\n100\n000", "1 press left"],
  ]) {
    await visitor.paste(text, [9, 12]);
    await visitor.sees({ text, left, message: /Back undoes/ });
    await visitor.back();
    await visitor.sees({ text: FIRST, left: "1 turn left" });
  }
});

inBoth("a pasted code or key is an edit, and keeps the level", {}, async (visitor) => {
  const { text } = await visitor.settled();
  const goal = text.indexOf("0202");
  await visitor.paste("0003", [goal, goal + 4]);
  await visitor.sees({ text: text.replace("0202", "0003"), left: "3 turns left" });

  await visitor.write(FIRST + SECOND);
  await visitor.sees({ level: "0" });
  await visitor.fill("#level", "1");
  const target = (FIRST + SECOND).indexOf("0505");
  await visitor.paste("5555", [target, target + 4]);
  await visitor.sees({ level: "1", left: "20 turns left" });

  await visitor.write('deadends = ["0001"]\n');
  await visitor.paste('target = "0002"');
  await visitor.sees({ left: "4 turns left" });
});

inBoth("a paste is new if it has no place in the text, and is otherwise inserted", {}, async (visitor) => {
  const GRID = 'grid = "3x3"\npositions = 3\nstart = "|"';
  const KEYS = '# Dead ends.\ndeadends = ["0100", ]\ngoal = "0011"\n';
  // The bar is the caret.
  for (const [marked, pasted, isNew] of [
    [`${FIRST}|`, "0120\n0110\n0011\n2000", true],
    [`${FIRST}Example 2:\n|`, '["7777"]', true],
    [`${FIRST}|\nExplanation: none`, "0009, 0001", true],
    ['Input: ["8888"], "0009"\nOutput: 1\n|', 'Input: [], "0001"\nOutput: 1', true],
    [`${FIRST}|`, 'openLock(["8888"], "0009")', true],
    [`${KEYS}|`, "0201, 0101", true],
    [KEYS.replace("Dead", "|Dead"), '["0201"]', true],
    ["110\n100\n000\n|", "111\n111\n111", true],
    [`${KEYS}|`, 'target = "0009"', false],
    [`|${KEYS}`, "wrap = false\n", false],
    [`${KEYS}|`, "# moves: fewest to the target: 2", false],
    [KEYS.replace("Dead", "|Dead"), "Two more ", false],
    [KEYS.replace("]", "|]"), '"0200",\n"0300"', false],
    [FIRST.replace("1\n", "|"), "1", false],
    [`${KEYS}# from |`, "level 3", false],
    [`${FIRST}Input: target = "0505"\n|`, "Output: 10", false],
    ['{"levels": [{"goal": "0001"}|]}', ', {"deadends": [], "goal": "0022"}', false],
    ['wheels = 3\n[[levels]]\ngoal = "111"\n|', '[[levels]]\ndeadends = []\ngoal = "222"', false],
    [GRID, "110/100/000", false],
    ["110\n100\n000\n|", "111", false],
    ['{"wheels": 3, "levels": [{"goal": "111"}, |]}', '{"goal": "333"}', false],
  ]) {
    const caret = marked.indexOf("|");
    await visitor.write(marked.replace("|", ""));
    await visitor.paste(pasted, [caret, caret]);
    assert.equal((await visitor.look()).text, isNew ? pasted : marked.replace("|", pasted));
  }
});

inBoth("a refused file changes nothing, and says why", BEGUN, async (visitor) => {
  const { text, address } = await visitor.sees({ code: "0010" });
  const oneWay = tableFile("one-way", "positions = 5\nmoves = [{ turn = [1, 0], reversible = false }]");
  for (const [path, message] of [
    [`${root}docs/page.png`, /^page.png was not opened: not a lockbase table/],
    [oneWay, /^one-way.lockbase was not opened: one-way moves/],
    // It was made by `lockbase generate --wheels 1 --positions 3 --every 1`.
    [`${root}web/test/every.lockbase`, /^every.lockbase was not opened: .* no level to play/],
  ]) {
    await visitor.upload("#file", path);
    await visitor.sees({ message, text, address, code: "0010", error: "" });
  }
});

inBoth("an edit that leaves the rules alone keeps the game and its list", BEGUN, async (visitor) => {
  await visitor.click("#solve");
  const { ahead } = await visitor.sees({ total: /1 turn/ });
  const entries = await visitor.run(() => history.length);
  for (const text of [BEGUN.puzzle.replace("Two", "Two "), '{"goal": "0011", "deadends": [100]}']) {
    await visitor.write(text);
    await visitor.sees({ text, code: "0010", ahead });
  }
  assert.equal(await visitor.run(() => history.length), entries + 1);
});

inBoth(
  "a game returns if an edit of its rules is changed back, or undone by Back",
  BEGUN,
  async (visitor) => {
    for (const text of [
      BEGUN.puzzle.replace("0100", "0200"),
      `${BEGUN.puzzle} =`,
      BEGUN.puzzle.replace("0011", "0012"),
    ]) {
      await visitor.write(text);
      await visitor.sees({ text, played: text.endsWith("=") ? null : /^0 played/ });
      await visitor.write(BEGUN.puzzle);
      await visitor.sees({ code: "0010", notes: [] });
    }
    await visitor.write(BEGUN.puzzle.replace("0011", "0500"));
    await visitor.sees({ code: "0000", notes: /your game of 1 move,/ });
    await visitor.back();
    await visitor.sees({ text: BEGUN.puzzle, code: "0010", message: /^Back has undone/ });
  },
);

inBoth("Back undoes the deletion of the whole text", { puzzle: FIRST }, async (visitor) => {
  await visitor.write("");
  await visitor.sees({ left: null });
  await visitor.back();
  await visitor.sees({ text: FIRST });
});

inBoth("Back undoes Reset", BEGUN, async (visitor) => {
  await visitor.click("#reset");
  await visitor.sees({ code: "0000" });
  await visitor.back();
  await visitor.sees({ code: "0010" });
});

inBoth("changing tabs, by a tap or by Back, undoes no move", BEGUN, async (visitor) => {
  for (const tab of ["plates", "board", "text"]) await visitor.click(`#tab-${tab}`);
  await visitor.tap("↑ Turn wheel 4 up");
  await visitor.sees({ text: BEGUN.puzzle, left: "Open!" });
  await visitor.reload();
  for (const tab of ["tab-board", "tab-plates", "tab-text"]) {
    await visitor.back();
    await visitor.sees({ tab });
  }
  await visitor.sees({ text: BEGUN.puzzle, left: "Open!" });
});

for (const lines of [0, 2]) {
  test(`on a phone, Back from the form keeps a correction made after ${lines} lines`, async (context) => {
    const visitor = await visit(context, await chromium(phone(375, 667)), { puzzle: chain(4) });
    await visitor.click("#tab-plates");
    await visitor.tap("Plate 2 starts at 3");
    await visitor.click("#solve");
    for (let line = 0; line < lines; line += 1) {
      await visitor.sees({ current: RegExp(`^${line + 1} of`) });
      await visitor.press("f");
    }
    const { played } = await visitor.sees({ current: RegExp(`^${lines + 1} of`) });
    await visitor.click("#tab-plates");
    const before = await visitor.settled();
    await visitor.tap("Plate 1 drags plate 2:");
    const { left, address } = await visitor.sees({ played: /^0 played/ });
    await visitor.back();
    await visitor.sees({ tab: "tab-play", left, address, total: null });
    await visitor.back();
    await visitor.sees({ tab: "tab-plates", form: before.form, played });
  });
}

test("on a phone, a board that Back has undone outlasts a change of tab", async (context) => {
  const visitor = await visit(context, await chromium(phone(320, 568)));
  await visitor.click("#tab-board");
  await visitor.light("entry", 3, 3);
  const { board } = await visitor.sees({ left: "11 presses left" });
  await visitor.back();
  await visitor.sees({ left: null, message: /Forward restores it/ });
  await visitor.click("#tab-play");
  await visitor.sees({ code: "0000" });
  await visitor.click("#tab-board");
  await visitor.click("#restore");
  await visitor.sees({ board, left: "11 presses left" });
});

test("on a phone, a link that was copied in a form opens on the game", async (context) => {
  const sender = await visit(context, await chromium(phone(375, 667)));
  await sender.click("#tab-board");
  await sender.light("entry", 3, 3);
  const { address } = await sender.sees({ tab: "tab-board", left: "11 presses left" });
  const link = Object.fromEntries(new URLSearchParams(address));
  const receiver = await visit(context, await chromium(phone(375, 667)), link);
  await receiver.sees({ tab: "tab-play", code: `${"0".repeat(12)}1${"0".repeat(12)}` });
});
