// Seeded random visits. After each action all the views must agree, and a reload, Back and Forward
// must bring back just what was shown.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAgreement } from "./agreement.js";
import { chromium, phone } from "./chromium.js";
import { eventually } from "./eventually.js";
import { visit } from "./visitor.js";
import { webkit } from "./webkit.js";

const STEPS = Number(process.env.STEPS ?? 150);
const SEED = Number(process.env.SEED ?? 1);
/** Browsers drop the oldest entries of a history that is much longer. */
const MOST_ENTRIES = 40;

const TEXTS = [
  "0001\n00x2",
  '["0001", "0010"]',
  'deadends = ["0000"], target = "0001"',
  'goal = "0202"\ntarget = ["0305", "9100"]',
  '{"deadends": ["8888"], "target": "0009"}\n{"deadends": ["0100"], "target": "0303"}',
  '{"positions": 5, "wrap": false, "start": "041", "goal": "222", "moves": [[1,1,0], [0,1,-1], [0,0,1]]}',
];

/** What may be clicked or chosen, and how likely that is. */
const CONTROLS = [
  { selector: ".move", weight: 6 },
  { selector: "#game #solve", weight: 4 },
  { selector: "#forward", weight: 6 },
  { selector: "#back", weight: 3 },
  { selector: "#hint, #undo, #reset, #scramble, #unscramble", weight: 4 },
  { selector: ".holes input, .drags button, #goal", weight: 6 },
  { selector: "#level, #target", weight: 3 },
  { selector: "#puzzle", weight: 2 },
  { selector: "nav button, #summary #solve", weight: 3 },
  { selector: "[data-example]", weight: 2 },
  { selector: "#clear, #positions, #plate-count", weight: 1 },
];

/** @param {number} seed */
function randomBelow(seed) {
  let state = seed;
  return (/** @type {number} */ limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

/** Uses one control, and says which. */
async function useControl(visitor, below) {
  const counts = await visitor.run(
    (controls) =>
      controls.map(({ selector }) => document.querySelectorAll(`:is(${selector}):enabled`).length),
    CONTROLS,
  );
  const lots = CONTROLS.flatMap(({ weight }, at) => (counts[at] ? Array(weight).fill(at) : []));
  const at = lots[below(lots.length)];
  const { id, values } = await visitor.run(
    ([selector, number, seed]) => {
      // Scramble draws its seed by this.
      Math.random = () => seed / 1e9;
      window.hasPushed = false;
      history.pushState = (...values) => {
        window.hasPushed = true;
        History.prototype.pushState.apply(history, values);
      };
      document.querySelector("[data-chosen]")?.removeAttribute("data-chosen");
      const control = document.querySelectorAll(`:is(${selector}):enabled`)[number];
      control.setAttribute("data-chosen", "");
      control.scrollIntoView({ block: "center" });
      const values = [...(control.options ?? [])].map(({ value }) => value);
      return { id: control.id || control.getAttribute("aria-label") || control.textContent, values };
    },
    [CONTROLS[at].selector, below(counts[at]), below(1e9)],
  );
  if (id === "puzzle") await visitor.paste(TEXTS[below(TEXTS.length)]);
  // The first few sizes keep the tables small.
  else if (values.length > 0) await visitor.fill("[data-chosen]", values[below(Math.min(values.length, 4))]);
  else await visitor.click("[data-chosen]");
  return id;
}

/** A remark and a hint are not kept, and the address may have been waiting to be written. */
const lasting = ({ message, advised, address, ...kept }) => kept;

async function actAtRandom(visitor, seed, log) {
  const below = randomBelow(seed);
  /** What was last shown at each entry of the history. */
  const entries = [lasting(await visitor.settled())];
  let entry = 0;
  for (let step = 0; step < STEPS; step += 1) {
    const lot = entries.length > MOST_ENTRIES && entry > MOST_ENTRIES / 2 ? 1 : below(20);
    if (lot === 0) {
      log.push("reload");
      await visitor.reload();
    } else if (lot <= 2 && entry > 0) {
      log.push("Back");
      await visitor.back();
      entry -= 1;
    } else if (lot === 3 && entry + 1 < entries.length) {
      log.push("Forward");
      await visitor.forward();
      entry += 1;
    } else {
      log.push(await useControl(visitor, below));
      const shown = await agreed(visitor);
      if (await visitor.run(() => window.hasPushed)) {
        entry += 1;
        entries.length = entry;
      }
      entries[entry] = lasting(shown);
      continue;
    }
    await visitor.sees(entries[entry]);
  }
}

function agreed(visitor) {
  return eventually(async () => {
    const shown = await visitor.settled();
    assertAgreement(shown);
    return shown;
  });
}

const BROWSERS = { Chromium: chromium, "a phone": () => chromium(phone(375, 667)), WebKit: webkit };
for (const [at, [name, open]] of Object.entries(BROWSERS).entries()) {
  test(`in ${name}, the views agree after every random action`, async (context) => {
    const log = [];
    try {
      await actAtRandom(await visit(context, await open()), 3 * SEED + at, log);
    } catch (error) {
      context.diagnostic(`after: ${log.join(", ")}`);
      throw error;
    }
    for (const action of ["reload", "Back", "solve", "forward"]) assert.ok(log.includes(action), action);
  });
}
