// The page: makes a table from the editor or a file, and hands it to the game.

import { byId, make, say } from "./dom.js";
import { box, keepInAddress, readAddress, replaceText, restoreText } from "./editor.js";
import { Game } from "./game.js";
import { inWorker } from "./jobs.js";
import { Lockbase } from "./lockbase.js";
import { platesText } from "./plates.js";

/** @import { Table } from "./lockbase.js" */

const MOST_SETS = 1000;
const example = /** @type {HTMLSelectElement} */ (byId("example"));
const sets = /** @type {HTMLSelectElement} */ (byId("set"));
const file = /** @type {HTMLInputElement} */ (byId("file"));

/** @type {Lockbase | undefined} */
let lockbase;
/** @type {Table | undefined} */
let table;
/** @type {Game | undefined} */
let game;
/** @type {string | undefined} The text of the lock in play, unless that came from a file. */
let playing;
let chosenSet = "";

/**
 * Shows what went wrong, and leaves the last good lock in play.
 * @param {() => unknown} work
 */
async function attempt(work, prefix = "") {
  say("error", "");
  try {
    await work();
  } catch (error) {
    const { name, message } = /** @type {Error} */ (error);
    if (name !== "AbortError") say("error", prefix + message);
  }
  showWhatIsPlayed();
}

function showWhatIsPlayed() {
  const isFile = game !== undefined && playing === undefined;
  byId("stale").hidden = playing === undefined || playing === box.value;
  box.hidden = isFile;
  say("generate", isFile ? "Back to my puzzle" : "Generate");
}

/** @param {string | Uint8Array} source A puzzle's text, or a table file. */
async function play(source) {
  lockbase ??= await Lockbase.load();
  const { bytes, notes, count } = await inWorker(source);
  const next = lockbase.open(bytes);
  try {
    const names = next.sets(MOST_SETS);
    if (names.length > 1) next.choose(names[0]);
    game = new Game(next);
    sets.replaceChildren(...names.map((name) => new Option(name, name)));
    sets.hidden = names.length < 2;
  } catch (error) {
    next.close();
    throw error;
  }
  table?.close();
  [table, chosenSet] = [next, sets.value];
  playing = typeof source === "string" ? source : undefined;
  if (count > MOST_SETS) notes.push(`Only the first ${MOST_SETS} of ${count} levels are listed.`);
  byId("notes").replaceChildren(...notes.map((note) => make("li", {}, note)));
}

async function generate() {
  const began = performance.now();
  await play(box.value);
  say("timing", `Ready in ${(performance.now() - began).toFixed(0)} ms.`);
}

/** @param {() => unknown} edit */
function generateAfter(edit) {
  return attempt(async () => {
    await edit();
    await generate();
  });
}

/** @param {string} name */
async function exampleText(name) {
  if (name === "classic") return box.defaultValue;
  const response = await fetch(`puzzles/${name}.toml`);
  if (!response.ok) throw new Error(`${name}.toml could not be downloaded: ${response.status}`);
  return response.text();
}

/** @type {Record<string, [string, () => unknown]>} Each button, with its key. */
const actions = {
  hint: ["h", () => game?.hint()],
  solve: ["s", () => game?.solve()],
  undo: ["u", () => game?.undo()],
  shuffle: ["n", () => game?.shuffle()],
  reset: ["r", () => game?.reset()],
  back: ["b", () => game?.back()],
  forward: ["f", () => game?.forward()],
  copy: ["", () => game?.copy()],
};
for (const [id, [, act]] of Object.entries(actions)) byId(id).onclick = () => attempt(act);

document.onkeydown = (event) => {
  const isCommand = event.ctrlKey || event.metaKey || event.altKey;
  if (event.target === box && isCommand && event.key === "Enter") attempt(generate);
  if (isCommand || /** @type {Element} */ (event.target).matches("textarea, select, input")) return;
  const action = Object.values(actions).find(([key]) => key === event.key.toLowerCase());
  if (action) attempt(action[1]);
  else game?.press(event);
};

box.oninput = () => {
  showWhatIsPlayed();
  keepInAddress();
};
window.onhashchange = () => generateAfter(readAddress);
byId("generate").onclick = () => attempt(generate);
byId("restore").onclick = () => generateAfter(restoreText);
byId("load").onclick = () => file.click();
byId("use-plates").onclick = async () => {
  await generateAfter(() => replaceText(platesText()));
  byId("game").scrollIntoView();
};

example.onchange = () => {
  const name = example.value;
  // The list is only a menu, so that a failed download can be chosen again.
  example.value = "";
  example.blur();
  generateAfter(async () => replaceText(await exampleText(name)));
};

file.onchange = () => {
  const chosen = file.files?.[0];
  if (chosen === undefined) return;
  file.value = "";
  attempt(async () => {
    await play(new Uint8Array(await chosen.arrayBuffer()));
    say("timing", `Playing ${chosen.name}.`);
  }, `${chosen.name}: `);
};

sets.onchange = () =>
  attempt(() => {
    if (table === undefined) return;
    try {
      table.choose(sets.value);
      game = new Game(table);
      chosenSet = sets.value;
    } finally {
      table.choose(chosenSet);
      sets.value = chosenSet;
      sets.blur();
    }
  });

await generateAfter(readAddress);
