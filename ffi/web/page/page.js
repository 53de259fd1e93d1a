// The page: makes a table from the editor or a file, and hands it to the game.

import { byId, Game } from "./game.js";
import { Lockbase } from "./lockbase.js";

/** @import { Table } from "./lockbase.js" */

const MOST_SETS = 1000;
const puzzle = /** @type {HTMLTextAreaElement} */ (byId("puzzle"));
const example = /** @type {HTMLSelectElement} */ (byId("example"));
const sets = /** @type {HTMLSelectElement} */ (byId("set"));
const file = /** @type {HTMLInputElement} */ (byId("file"));

/** @type {Table | undefined} */
let table;
/** @type {Game | undefined} */
let game;

/** @param {string} path */
async function download(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.statusText}`);
  return response;
}

const library = download("lockbase.wasm").then(async (response) =>
  Lockbase.load(await response.arrayBuffer()),
);

/**
 * Shows what went wrong, and leaves the last good lock in play.
 * @param {() => Promise<void> | void} work
 */
async function attempt(work) {
  try {
    await work();
    byId("error").textContent = "";
  } catch (error) {
    byId("error").textContent = /** @type {Error} */ (error).message;
  }
}

/** @param {Table} next */
function use(next) {
  try {
    const names = next.sets(MOST_SETS);
    if (names.length > 1) next.choose(names[0]);
    const started = new Game(next);
    game?.stop();
    table?.close();
    [table, game] = [next, started];
    sets.replaceChildren(...names.map((name) => new Option(name, name)));
    sets.hidden = names.length < 2;
  } catch (error) {
    next.close();
    throw error;
  }
}

async function generate() {
  const lockbase = await library;
  const began = performance.now();
  // To a player, the target of a pasted problem is the goal.
  const made = lockbase.generate(puzzle.value.replace(/\btarget(?="?\s*[=:])/, "goals"));
  const took = performance.now() - began;
  use(made);
  byId("timing").textContent =
    `Generated in ${took.toFixed(1)} ms. Edit the dead ends, or paste a list or a TOML puzzle.`;
}

/** @type {Record<string, [string, () => void]>} Each button, with its key. */
const actions = {
  hint: ["h", () => game?.hint()],
  solve: ["s", () => game?.solve()],
  shuffle: ["n", () => game?.shuffle()],
  reset: ["r", () => game?.reset()],
};
for (const [id, [, act]] of Object.entries(actions)) byId(id).onclick = act;

document.onkeydown = (event) => {
  const isCommand = event.ctrlKey || event.metaKey || event.altKey;
  if (event.target === puzzle && isCommand && event.key === "Enter") attempt(generate);
  if (isCommand || event.target === puzzle || event.target instanceof HTMLSelectElement) return;
  Object.values(actions).find(([key]) => key === event.key.toLowerCase())?.[1]();
  game?.press(event.key);
};

byId("generate").onclick = () => attempt(generate);
byId("load").onclick = () => file.click();

example.onchange = () =>
  attempt(async () => {
    puzzle.value = example.value
      ? await (await download(`puzzles/${example.value}.toml`)).text()
      : puzzle.defaultValue;
    await generate();
  });

file.onchange = () =>
  attempt(async () => {
    const chosen = file.files?.[0];
    if (chosen === undefined) return;
    file.value = "";
    use((await library).open(new Uint8Array(await chosen.arrayBuffer())));
    byId("timing").textContent = `Playing ${chosen.name}.`;
  });

sets.onchange = () =>
  attempt(() => {
    if (table === undefined) return;
    table.choose(sets.value);
    game?.stop();
    game = new Game(table);
  });

await attempt(generate);
