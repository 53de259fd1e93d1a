// One job at a time in a worker, with a busy sign and a way to cancel it.

import { byId } from "./dom.js";

/** @typedef {{ bytes: Uint8Array, notes: string[], count: number }} Made */

/** Ends the job that is running, if one is. */
let abandon = () => {};
byId("cancel").onclick = () => abandon();

/**
 * @param {string | Uint8Array} source A puzzle's text, or a table file.
 * @returns {Promise<Made>}
 */
export async function inWorker(source) {
  abandon();
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  byId("busy").hidden = false;
  return new Promise((resolve, reject) => {
    const end = () => {
      worker.terminate();
      byId("busy").hidden = true;
    };
    const fail = (/** @type {Error} */ error) => {
      end();
      reject(error);
    };
    abandon = () => fail(new DOMException("cancelled", "AbortError"));
    worker.onerror = () => fail(new Error("the generator could not be downloaded"));
    worker.onmessage = ({ data }) => {
      if (data.error !== undefined) return fail(new Error(data.error));
      end();
      resolve(data);
    };
    worker.postMessage(source);
  });
}
