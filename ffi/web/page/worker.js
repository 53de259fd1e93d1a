// The slow work, away from the page: generating a table, or checking every set of a file.

import { Lockbase } from "./lockbase.js";

/** @param {MessageEvent<string | Uint8Array>} event */
self.onmessage = async ({ data }) => {
  try {
    const lockbase = await Lockbase.load();
    const table = typeof data === "string" ? lockbase.generateGame(data) : lockbase.open(data);
    const names = table.sets();
    // Choosing a set checks its cells.
    if (typeof data !== "string") for (const name of names) table.choose(name);
    const bytes = table.bytes();
    postMessage({ bytes, notes: table.notes(), count: names.length }, { transfer: [bytes.buffer] });
  } catch (error) {
    postMessage({ error: /** @type {Error} */ (error).message });
  }
};
