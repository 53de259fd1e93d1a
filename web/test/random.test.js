// Seeded random visits. After each action all the views must agree, no game may be lost, and a reload,
// Back and Forward must bring back the work that was there.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { assertAgreement, ROWS } from "./agreement.js";
import { chromium, phone } from "./chromium.js";
import { eventually } from "./eventually.js";
import { root, visit } from "./visitor.js";
import { webkit } from "./webkit.js";

const STEPS = Number(process.env.STEPS ?? 200);
const SEED = Number(process.env.SEED ?? 1);
/** Browsers drop the oldest entries of a history that is much longer. */
const MOST_ENTRIES = 40;

/** The longest that a write to the address waits. */
const ADDRESS_DELAY_MS = 550;

const TEXTS = [
  "0001\n00x2",
  '["0001", "0010"]',
  'deadends = ["0000"], target = "0001"',
  'goal = "0202"\ntarget = ["0305", "9100"]',
  '{"deadends": ["8888"], "target": "0009"}\n{"deadends": ["0100"], "target": "0303"}',
  '{"positions": 5, "wrap": false, "start": "041", "goal": "222", "moves": [[1,1,0], [0,1,-1], [0,0,1]]}',
  'Input: deadends = ["8888"], target = "0009"\nOutput: 1',
  'grid = "3x4"\npositions = 3\ntorus = true\nstart = "1101/1000/1000"',
  '{"grid": "9x9", "press": "x"}\n{"grid": "2x2", "start": "11/10"}',
  ROWS,
];
const REFUSED_FILES = [`${root}docs/page.png`, `${root}web/test/every.lockbase`];

/** What may be clicked or chosen, and how likely that is. Some controls have several uses. */
const CONTROLS = [
  { selector: ".move, #lock .light", weight: 6 },
  { selector: ".light:has(.mark)", weight: 6 },
  { selector: "#game #solve", weight: 4 },
  { selector: "#forward", weight: 5 },
  { selector: "#back", weight: 2 },
  { selector: "#hint, #undo, #reset, #scramble, #unscramble", weight: 4 },
  { selector: ".holes input, .drags button, #goal, #entry .light", weight: 5 },
  { selector: "#level, #target", weight: 3 },
  { selector: "#puzzle", weight: 2, use: "write" },
  { selector: "#puzzle", weight: 3, use: "paste" },
  { selector: "#puzzle", weight: 2, use: "space" },
  { selector: "#file", weight: 2, use: "refuse" },
  { selector: "nav button, #summary #solve, #restore", weight: 4 },
  { selector: "[data-example]", weight: 2 },
  { selector: "#clear, #positions, #plate-count, #rows, #columns, #colours, #press, #torus", weight: 2 },
];

/** The actions that must leave the game as it is. */
const HARMLESS = /^(space|refuse|tab-)/;
/** The actions that are meant to take moves back. */
const TAKING_BACK = /^(undo|back)$/;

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
      window.left = [];
      history.pushState = (...values) => {
        window.left.push({ work: history.state.work, address: location.hash.slice(1) });
        History.prototype.pushState.apply(history, values);
      };
      document.querySelector("[data-chosen]")?.removeAttribute("data-chosen");
      const control = document.querySelectorAll(`:is(${selector}):enabled`)[number];
      control.setAttribute("data-chosen", "");
      control.scrollIntoView({ block: "center" });
      const values = [...control.querySelectorAll("option:enabled")].map(({ value }) => value);
      return { id: control.id || control.getAttribute("aria-label") || control.textContent, values };
    },
    [CONTROLS[at].selector, below(counts[at]), below(1e9)],
  );
  const { use } = CONTROLS[at];
  const text = TEXTS[below(TEXTS.length)];
  if (use === "write") await visitor.write(text);
  else if (use === "paste") await visitor.paste(text);
  else if (use === "space") await visitor.write(`${(await visitor.look()).text} `);
  else if (use === "refuse") await visitor.upload("#file", REFUSED_FILES[below(REFUSED_FILES.length)]);
  // The first few sizes keep the tables small.
  else if (values.length > 0) await visitor.fill("[data-chosen]", values[below(Math.min(values.length, 4))]);
  else await visitor.click("[data-chosen]");
  return use ?? id;
}

const movesIn = (address) => new URLSearchParams(address).get("moves")?.split(".").length ?? 0;
const playedIn = ({ played }) => Number.parseInt(played, 10);

async function actAtRandom(visitor, seed, log) {
  const below = randomBelow(seed);
  const workShown = () => visitor.run(() => history.state.work);
  /** The piece of work that each entry of the history belongs to, and the last address of each piece. */
  const entries = [await workShown()];
  const addresses = new Map();
  let entry = 0;
  /** The game when it was last in view. */
  let game = await visitor.settled();

  for (let step = 0; step < STEPS; step += 1) {
    const lot = entries.length > MOST_ENTRIES && entry > MOST_ENTRIES / 2 ? 1 : below(24);
    const way = { 0: 0, 1: -1, 2: -1, 3: 1 }[lot];
    if (entries[entry + way] !== undefined) {
      const action = { [-1]: "back", 0: "reload", 1: "forward" }[way];
      log.push(`browser's ${action}`);
      await setTimeout(ADDRESS_DELAY_MS);
      addresses.set(entries[entry], (await visitor.look()).address);
      await visitor[action]();
      entry += way;
      await eventually(async () => assert.equal(await workShown(), entries[entry]));
      await visitor.sees({ address: addresses.get(entries[entry]) });
      game = await agreed(visitor);
      continue;
    }

    const action = await useControl(visitor, below);
    log.push(action);
    const shown = await agreed(visitor);
    const left = await visitor.run(() => window.left);
    for (const { work, address } of left) addresses.set(work, address);
    if (left.length > 0) {
      entries.splice(entry, Infinity, ...left.map(({ work }) => work), await workShown());
      entry = entries.length - 1;
    }

    if (HARMLESS.test(action) && shown.played !== null && game.played !== null) {
      assert.deepEqual([shown.left, shown.played], [game.left, game.played]);
    } else if (
      !HARMLESS.test(action) &&
      !TAKING_BACK.test(action) &&
      playedIn(game) > (playedIn(shown) || 0)
    ) {
      const earlier = entries.slice(0, entry).filter((work) => work !== entries[entry]);
      assert.ok(
        earlier.some((work) => movesIn(addresses.get(work)) === playedIn(game)),
        "Back leads to the game",
      );
    }
    if (shown.played !== null || !HARMLESS.test(action)) game = shown;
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
    // Another seed or length need not try everything.
    if (process.env.SEED || process.env.STEPS) return;
    for (const action of [/reload/, /browser's back/, /solve/, /paste/, /refuse/, /^row /]) {
      assert.ok(
        log.some((done) => action.test(done)),
        `${action}`,
      );
    }
  });
}
