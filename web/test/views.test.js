// What a visitor does with the page, in Chromium and in WebKit.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { inBoth } from "./both.js";
import { chain, PLATES } from "./locks.js";
import { root } from "./visitor.js";

const FORM = PLATES.moves.map((drags, plate) => ({ start: "46674"[plate], drags }));

async function enterPlates(visitor) {
  await visitor.click("#tab-plates");
  await visitor.sees({ tab: "tab-plates" });
  await visitor.fill("#plate-count", "5");
  for (const [plate, drags] of PLATES.moves.entries()) {
    await visitor.tap(`Plate ${plate + 1} starts at ${Number(PLATES.start[plate]) + 1}`);
    for (const [other, drag] of drags.entries()) {
      const taps = other === plate ? 0 : [0, 1, -1].indexOf(drag);
      for (let tap = 0; tap < taps; tap += 1)
        await visitor.tap(`Plate ${plate + 1} drags plate ${other + 1}:`);
    }
  }
}

inBoth("the form outlasts a reload and Back, and an edit is answered at once", {}, async (visitor) => {
  await enterPlates(visitor);
  await visitor.sees({ code: "46674", left: "24 turns left" });
  await visitor.click("#solve");
  await visitor.sees({ total: /24 turns/ });
  await visitor.click("#forward");
  const { form, code, current } = await visitor.sees({ current: /^2 of/ });
  await visitor.reload();
  await visitor.sees({ form, code, current });
  await visitor.click("#clear");
  await visitor.sees({ code: "44444", left: "0 turns needed", message: /entries were removed/, total: null });
  await visitor.back();
  await visitor.sees({ form, code, current });

  await visitor.tap("Plate 1 starts at 5");
  await visitor.sees({ code: "56674", played: /^0 played/, total: null });
  await visitor.fill("#goal", "2");
  await visitor.fill("#positions", "9");
  await visitor.sees({ aim: "Slide the plates to 22222", code: "56674" });
});

inBoth("the form takes over pasted plates, unless it would lose a rule", {}, async (visitor) => {
  await visitor.write(JSON.stringify(PLATES));
  await visitor.sees({ code: "35563" });
  await visitor.click("#tab-plates");
  await visitor.sees({ code: "35563", form: { holes: "7", goal: "4", plates: FORM } });
  await visitor.tap("Plate 1 starts at 5");
  await visitor.sees({ code: "56674", message: /returns to the previous puzzle/ });
  await visitor.back();
  await visitor.sees({ code: "35563", left: "24 turns left", tab: "tab-plates" });
  await visitor.click("#tab-text");
  await visitor.sees({ text: JSON.stringify(PLATES) });
  await visitor.write(JSON.stringify({ ...PLATES, deadends: ["00000"] }));
  await visitor.click("#tab-plates");
  await visitor.sees({ code: null, left: null, message: /^Fill in the form/ });
});

inBoth("the goal stays in the middle when the number of holes changes", {}, async (visitor) => {
  await visitor.click("#tab-plates");
  await visitor.fill("#positions", "9");
  await visitor.sees({ aim: "Slide the plates to 555555", code: "555555", left: "0 turns needed" });
  await visitor.tap("Plate 1 starts at 2");
  await visitor.fill("#positions", "7");
  await visitor.sees({ aim: "Slide the plates to 444444", code: "255555" });
  await visitor.fill("#positions", "6");
  await visitor.fill("#goal", "4");
  await visitor.fill("#positions", "9");
  await visitor.sees({ aim: "Slide the plates to 555555", message: "" });
});

inBoth("the box stays while it is typed in", {}, async (visitor) => {
  await visitor.click("[data-example=Plates]");
  const { text } = await visitor.sees({ code: "46674" });
  await visitor.follow({});
  await visitor.sees({ code: "0000" });
  await visitor.write(text);
  await visitor.sees({ code: "46674", text, form: null });
});

inBoth("a scramble moves the form's pins, or is noted, and can be undone", {}, async (visitor) => {
  await visitor.click("#scramble");
  await visitor.sees({ notes: /has been scrambled/ });
  await visitor.click("#unscramble");
  await visitor.sees({ code: "0000", notes: [] });

  await visitor.click("[data-example=Plates]");
  await visitor.click("#tab-plates");
  const before = await visitor.sees({ code: "46674", tab: "tab-plates" });
  await visitor.click("#scramble");
  const { form, code } = await visitor.sees({ message: /undoes the scramble/, notes: [] });
  assert.equal(form.plates.map(({ start }) => start).join(""), code);
  await visitor.back();
  await visitor.sees({ code: "46674", form: before.form });
});

inBoth("the list leads from the lock as it stands", { puzzle: 'goal = "0340"' }, async (visitor) => {
  await visitor.click("#solve");
  const { ahead } = await visitor.sees({ total: "From 0000 to 0340: 7 turns in 2 lines" });
  assert.deepEqual(ahead, ["↑ Turn wheel 2 up 3 times, to 0300", "↑ Turn wheel 3 up 4 times, to 0340"]);
  await visitor.click("#forward");
  await visitor.tap("↓ Turn wheel 2 down");
  await visitor.sees({ code: "0200", current: "1 of 2 ↑ Turn wheel 2 up once more" });
  await visitor.click("#back");
  await visitor.sees({ code: "0000", played: "0 played, par 7", ahead });

  await visitor.tap("↑ Turn wheel 2 up");
  await visitor.tap("↑ Turn wheel 1 up");
  const { buttons } = await visitor.sees({ current: "You are off the list.", ahead: [], advised: [] });
  assert.ok(!buttons.includes("copy"));
  await visitor.click("#back");
  await visitor.sees({ code: "0100", current: /twice more$/ });
  await visitor.tap("↑ Turn wheel 4 up");
  await visitor.sees({ code: "0101" });
  await visitor.click("#forward");
  await visitor.sees({ total: /^From 0101 to 0340: 7 turns/ });
  for (const _ of "123") await visitor.press("f");
  await visitor.sees({ left: "Open!", played: "9 played, par 7" });
});

inBoth(
  "with no clipboard, Copy shows its text",
  { puzzle: 'goal = "0340"', from: "0000", simplest: "2.2.2.4.4.4.4", moves: "2" },
  async (visitor) => {
    await visitor.run(() => void Object.defineProperty(navigator, "clipboard", { value: undefined }));
    await visitor.click("#copy");
    const lines = "1. ↑ Turn wheel 2 up twice, to 0300\n2. ↑ Turn wheel 3 up 4 times, to 0340\n";
    await visitor.sees({ copied: `Start: 0100\nGoal: 0340\nTotal: 6 turns\n${lines}` });
  },
);

inBoth("a scramble, a case and a visitor's own text are all kept", {}, async (visitor) => {
  await visitor.write('["0001"]');
  await visitor.sees({ aim: "Turn the lock back to 0000", notes: /no target or goal/ });
  await visitor.click("#scramble");
  const { code } = await visitor.sees({ address: /seed=/ });
  await visitor.reload();
  await visitor.sees({ code });

  const text =
    'Input: deadends = [], target = "0009"\nOutput: 1\n\nInput: deadends = [], target = "0505"\nOutput: 10\n';
  await visitor.write(text);
  await visitor.sees({ left: "1 turn left" });
  await visitor.fill("#level", "1");
  await visitor.click("[data-example=Bolts]");
  await visitor.reload();
  await visitor.sees({ code: "0414" });
  await visitor.back();
  await visitor.sees({ text, level: "1", left: "10 turns left" });
});

inBoth("a target beside a goal is where the lock begins", {}, async (visitor) => {
  await visitor.write('goal = "0202"\ntarget = ["0305", "9202"]');
  await visitor.sees({ code: "0305", left: "4 turns left", notes: /begins at the target/ });
  await visitor.fill("#target", "9202");
  await visitor.sees({ code: "9202", left: "1 turn left" });
});

inBoth("a lock that is no game says why", {}, async (visitor) => {
  for (const [text, message] of Object.entries({
    'deadends = ["0000"], target = "0001"': "The start is a dead end.",
    'deadends = ["0001"], target = "0001"': "The goal is a dead end.",
    'deadends = ["0001"], target = "0000"': "It starts at its goal.",
  })) {
    await visitor.write(text);
    await visitor.sees({ message });
  }
});

inBoth("an error stands alone, outlasts a reload and a hint, and leads to its line", {}, async (visitor) => {
  await visitor.write('["988"]\n"0009"');
  await visitor.sees({ left: "1 turn left", notes: /^Line 1: read 988 as 0988/ });
  await visitor.write("0001\n00x2\n0003");
  const broken = { error: /^Line 2: "00x2" has "x" on wheel 3/, notes: [], code: null, message: "" };
  await visitor.sees({ ...broken, numberedLines: 3 });
  await visitor.reload();
  await visitor.sees(broken);
  await visitor.press("h");
  await visitor.click("#to-line");
  await visitor.sees(broken);
  const selected = await visitor.run(() => {
    const { value, selectionStart, selectionEnd } = document.activeElement;
    return value.slice(selectionStart, selectionEnd);
  });
  assert.equal(selected, "00x2");
});

inBoth("a damaged link says so", { moves: "2.6.0" }, async (visitor) => {
  await visitor.sees({ code: "0100", notes: /Move 2 of this link cannot be played/ });
  await visitor.follow({ moves: "2.x" });
  await visitor.sees({ code: "0000", message: /damaged/ });
  await visitor.follow({ from: "0000", simplest: "2.2" });
  await visitor.sees({ total: null, notes: /solution does not fit/ });
  await visitor.follow({ start: "00x0" });
  await visitor.sees({ error: /"00x0"/ });
});

inBoth("fast typing reaches the address, within WebKit's limit on writes", {}, async (visitor) => {
  const writes = await visitor.run(() => {
    let writes = 0;
    const replace = history.replaceState.bind(history);
    history.replaceState = (...values) => {
      writes += 1;
      replace(...values);
    };
    const box = document.querySelector("#puzzle");
    for (let goal = 1000; goal <= 1300; goal += 1) {
      box.value = `goal = "${goal}"`;
      box.dispatchEvent(new Event("input"));
    }
    return writes;
  });
  assert.ok(writes < 100, `${writes} writes`);
  await visitor.sees({ address: /1300/, left: "4 turns left", message: "" });
});

inBoth("a reload keeps what was typed an instant before", {}, async (visitor) => {
  for (let goal = 1000; goal <= 1060; goal += 1) await visitor.write(`goal = "${goal}"`);
  await visitor.reload();
  await visitor.sees({ text: 'goal = "1060"', address: /1060/ });
});

inBoth("a reload keeps a late write that came after it took its address", {}, async (visitor) => {
  const taken = await visitor.run(() => {
    const box = document.querySelector("#puzzle");
    for (let goal = 1000; goal <= 1060; goal += 1) {
      box.value = `goal = "${goal}"`;
      box.dispatchEvent(new Event("input"));
    }
    return location.hash;
  });
  await visitor.sees({ address: /1060/ });
  await visitor.run((address) => history.replaceState(history.state, "", address), taken);
  await visitor.reload();
  await visitor.sees({ text: 'goal = "1060"', address: /1060/ });
});

inBoth("a puzzle that is too long for the address says so, and outlasts a reload", {}, async (visitor) => {
  const text = `${"# A remark.\n".repeat(3000)}goal = "0004"`;
  await visitor.write(text);
  await visitor.sees({ address: "too-long", notes: /too long for the address/ });
  await visitor.tap("↑ Turn wheel 4 up");
  await visitor.sees({ code: "0001" });
  await visitor.reload();
  await visitor.sees({ text, left: "3 turns left" });
  await visitor.run(() => history.replaceState(null, ""));
  await visitor.reload();
  await visitor.sees({ text: "", message: /too long for it/ });
});

inBoth("arrow keys work the wheel in focus, and nothing while Help is read", {}, async (visitor) => {
  await visitor.click(".wheel:nth-child(2) .drum");
  await visitor.press("ArrowUp");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowUp"]) await visitor.press(key);
  await visitor.sees({ code: "0100", message: "0101 is a dead end." });
  await visitor.press("h");
  await visitor.sees({ message: "Hint: ↑ Turn wheel 2 up", advised: ["↑ Turn wheel 2 up"] });
  await visitor.click("#help summary");
  for (const part of ["#help dt", "#help summary"]) {
    await visitor.click(part);
    for (const key of ["ArrowDown", "ArrowLeft", "u"]) await visitor.press(key);
  }
  await visitor.sees({ code: "0100" });
});

inBoth("a drag does not select the lock's labels", {}, async (visitor) => {
  const selectable = await visitor.run(
    () => getComputedStyle(document.querySelector("#lock")).webkitUserSelect,
  );
  assert.equal(selectable, "none");
});

inBoth("keys reach all twelve moves of six plates", { puzzle: chain(6) }, async (visitor) => {
  await visitor.click(".plate .slot");
  for (let plate = 0; plate < 6; plate += 1) {
    for (const key of ["ArrowLeft", "ArrowRight", "ArrowDown"]) await visitor.press(key);
  }
  await visitor.sees({ address: /moves=0.1.2.3.4.5.6.7.8.9.10.11$/ });
  await visitor.press("ArrowRight");
  await visitor.press("ArrowRight");
  await visitor.sees({ code: "043335", message: "A plate is at its end." });
});

inBoth("a lock's own moves are said in words, and their names stay text", {}, async (visitor) => {
  await visitor.write('wheels = 2\ngoal = "19"\n[[moves]]\nname = "<img src=x>"\nturn = [1, -1]');
  await visitor.sees({ moves: ["Play <img src=x> (1↑ 2↓)", "Play <img src=x> backward (1↓ 2↑)"] });
  await visitor.click(".move");
  await visitor.sees({ left: "Open!" });
  assert.equal(await visitor.run(() => document.images.length), 0);
  await visitor.write('positions = 2\ngoal = "11"\nmoves = [[1, 1], [0, 1]]');
  await visitor.sees({ moves: ["Play move 1 (1↑ 2↑)", "Play move 2 (2↑)"] });
});

inBoth("one-way moves with no goal lead back to the start", {}, async (visitor) => {
  await visitor.write(String(await readFile(`${root}data/gears.toml`)).replace(/^goals.*/m, ""));
  await visitor.sees({ aim: "Turn the lock back to 527" });
  await visitor.click("#solve");
  const { ahead } = await visitor.sees({ total: / to 527:/ });
  for (const _ of ahead) await visitor.press("f");
  await visitor.sees({ code: "527", played: /^(\d+) played, par \1$/ });
});

inBoth("a table file's game goes on once the file is loaded again", {}, async (visitor) => {
  await visitor.upload("#file", `${root}data/words.lockbase`);
  await visitor.sees({ code: "BARK", text: "" });
  await visitor.tap("↑ Turn wheel 1 up");
  await visitor.sees({ code: "CARK" });
  await visitor.reload();
  await visitor.sees({ error: /^words.lockbase: a reload .*Load it again/, code: null });
  await visitor.upload("#file", `${root}data/words.lockbase`);
  await visitor.sees({ code: "CARK" });
});

inBoth(
  "a stray move leaves the finished lines struck through",
  { puzzle: 'goal = "0340"' },
  async (visitor) => {
    for (const key of "sf") {
      await visitor.press(key);
      await visitor.settled();
    }
    await visitor.tap("↑ Turn wheel 1 up");
    await visitor.sees({ current: "You are off the list.", done: ["↑ Turn wheel 2 up 3 times, to 0300"] });
  },
);

inBoth("examples are named by their targets, and a wrong Output is pointed out", {}, async (visitor) => {
  await visitor.write(
    [
      'Input: deadends = ["8888"], target = "0009"\nOutput: 1',
      'Input: deadends = ["0000"], target = "8888"\nOutput: 4',
      'Input: deadends = ["0001"], target = "0001"\nOutput: -1',
    ].join("\n\n"),
  );
  const notes = ["In level 2, the text expects 4 for 8888, but the answer is -1."];
  await visitor.sees({ levels: ["1: target 0009", "2: target 8888", "3: target 0001"], notes });
  await visitor.fill("#level", "1");
  await visitor.sees({ left: "No solution (-1)", notes });
  for (const [text, note] of Object.entries({
    'targets = ["0001", "0005"]\nexpected = [2, 4]': [
      "The text expects 2 for 0001, but the answer is 1.",
      "The text expects 4 for 0005, but the answer is 5.",
    ],
    'target = "0001"\nexpected = [1, 4]': "The text has 2 answers for 1 target.",
    'grid = "3x3"\nstart = "110/100/000"\nexpected = 2': "The text expects 2, but the answer is 1.",
  })) {
    await visitor.write(text);
    await visitor.sees({ notes: [note].flat() });
  }
  await visitor.write('{"target": "0001", "expected": 2}\n'.repeat(7));
  await visitor.sees({ notes: /level 5, [^.]+\.,2 more answers are wrong\.$/ });
});

inBoth(
  "Scramble says when it can change nothing, and otherwise always changes the start",
  {},
  async (visitor) => {
    await visitor.write('wheels = 1\npositions = 2\nstart = "1"\ngoal = "0"');
    await visitor.sees({ code: "1" });
    await visitor.tap("↑ Turn wheel 1 up");
    await visitor.sees({ left: "Open!" });
    await visitor.click("#scramble");
    await visitor.sees({ message: /^Nothing was scrambled/, played: /^1 played/, notes: [] });
    await visitor.write('wheels = 1\npositions = 3\nstart = "1"\ngoal = "0"');
    for (const code of "2121") {
      await visitor.click("#scramble");
      await visitor.sees({ code });
    }
  },
);

inBoth("an error gives only advice that can be followed on the page", {}, async (visitor) => {
  for (const [text, error] of [
    ['{"goal": "0202", "stars": 3}', /"stars".*; if it does not affect the answer, remove it$/],
    ['[{"guess": "0202"}]', /remove it, or name only the column of codes "code"$/],
    ["id,guess\n1,0202", /; name only the column of codes "code"$/],
    ["code,start\n0202,0001", /; write the puzzles as JSON or TOML, .* remove it$/],
    ['code,note\n0201,"\n0101,"', /; remove the stray quote$/],
    ["wheels = 30", /only if every level is a grid/],
  ]) {
    await visitor.write(text);
    await visitor.sees({ error });
  }
});

inBoth("the box wraps long lines, numbers them, and has the focus after Clear", {}, async (visitor) => {
  await visitor.write(`${`deadends = [${'"0201",'.repeat(60)}]\n`}${"\n".repeat(20)}goal = "0202"`);
  const [width, scrollWidth, height, numberedHeight] = await visitor.run(() => {
    const { clientWidth, scrollWidth, scrollHeight } = document.querySelector("#puzzle");
    return [clientWidth, scrollWidth, scrollHeight, document.querySelector("#line-numbers").scrollHeight];
  });
  assert.deepEqual([scrollWidth, numberedHeight], [width, height]);
  await visitor.click("#clear");
  await visitor.sees({ text: "", focus: "puzzle" });
});
