// Waiting for the page.

import { setTimeout } from "node:timers/promises";

/** Only a test that fails waits this long. */
const LONGEST_WAIT_MS = 60_000;

/**
 * Tries a check until it no longer throws.
 * @template T
 * @param {() => Promise<T>} check
 */
export async function eventually(check) {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(20);
    }
  }
}
