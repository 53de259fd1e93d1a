// Someone who uses the page, in either browser.

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { serve } from "../../ffi/web/test/browser.js";
import { eventually } from "./eventually.js";

/**
 * @typedef {object} Driver
 * @property {(url: string) => Promise<unknown>} goto
 * @property {() => Promise<unknown>} reload
 * @property {() => Promise<unknown>} back
 * @property {() => Promise<unknown>} forward
 * @property {(selector: string) => Promise<unknown>} click
 * @property {(selector: string, path: string) => Promise<unknown>} upload
 * @property {(key: string) => Promise<unknown>} press
 * @property {(script: (value: any) => any, value?: unknown) => Promise<any>} run
 * @property {() => Promise<unknown>} close
 */

export const root = fileURLToPath(new URL("../../", import.meta.url));
const site = await serve(process.env.LOCKBASE_PAGE ?? `${root}target/web`);

/**
 * Opens the page for a test, and closes it after.
 * @template {Driver} D
 * @param {import("node:test").TestContext} context
 * @param {D} driver
 * @param {Record<string, string>} address
 */
export async function visit(context, driver, address = {}) {
  context.after(() => driver.close());
  const look = () => driver.run(whatIsShown);

  /** What the page shows once it has all its answers. */
  const settled = () =>
    eventually(async () => {
      const shown = await look();
      assert.equal(shown.waiting, "false");
      return shown;
    });

  /** @type {(selector: string, value: string) => Promise<void>} */
  const fill = (selector, value) =>
    driver.run(
      ([selector, value]) => {
        const field = Object.assign(document.querySelector(selector), { value });
        field.dispatchEvent(new Event(field.matches("select") ? "change" : "input"));
      },
      [selector, value],
    );

  const visitor = {
    ...driver,
    look,
    settled,
    fill,
    /** @param {string} text */
    write: (text) => fill("#puzzle", text),
    /**
     * Pastes as the browser would: into the selection, unless the page takes the text for itself.
     * @param {string} text
     * @param {[number, number]} [selection] By default, the end of the box's text.
     */
    paste: (text, selection) =>
      driver.run(
        ([text, selection]) => {
          const box = document.querySelector("#puzzle");
          box.setSelectionRange(...(selection ?? [box.value.length, box.value.length]));
          const event = Object.assign(new Event("paste", { cancelable: true }), {
            clipboardData: { getData: () => text },
          });
          if (!box.dispatchEvent(event)) return;
          box.setRangeText(text);
          box.dispatchEvent(new Event("input"));
        },
        [text, selection],
      ),
    /** @param {Record<string, string>} address */
    follow: (address) => driver.goto(`${site}/index.html#${new URLSearchParams(address)}`),
    /** @type {(board: "entry" | "lock", row: number, column: number) => Promise<unknown>} */
    light: (board, row, column) => driver.click(`#${board} [aria-label^="row ${row}, column ${column}:"]`),
    /** @param {string} label The beginning of a button's spoken name. */
    tap: (label) => driver.click(`[aria-label^="${label}"]`),
    /** @param {Record<string, unknown>} wanted Values of `whatIsShown`, or patterns for them. */
    sees: (wanted) =>
      eventually(async () => {
        const shown = await look();
        for (const [name, value] of Object.entries({ waiting: "false", ...wanted })) {
          if (value instanceof RegExp) assert.match(`${shown[name]}`, value);
          else assert.deepEqual({ [name]: shown[name] }, { [name]: value });
        }
        return shown;
      }),
  };
  await visitor.follow(address);
  await settled();
  return visitor;
}

/** Runs in the page. What is not there is null. */
function whatIsShown() {
  const one = (/** @type {string} */ selector) => document.querySelector(selector);
  const all = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)];
  const text = (/** @type {string} */ selector) => one(selector)?.textContent ?? null;
  const value = (/** @type {string} */ selector) => one(selector)?.value ?? null;
  const plates = all("fieldset").map((plate) => ({
    start: plate.querySelector(":checked + span").textContent,
    drags: [...plate.querySelector(".drags").children].map((drag) => Number(drag.dataset.drag ?? 1)),
  }));
  /** @param {string} selector */
  const labels = (selector) =>
    all(selector).reduce((code, part) => code + (part.dataset.label ?? part.textContent), "");
  const board = one("#entry") && {
    grid: `${value("#rows")}x${value("#columns")}`,
    positions: Number(value("#colours")),
    press: value("#press"),
    torus: one("#torus").checked,
    start: labels("#entry .light"),
  };
  return {
    waiting: one("main")?.dataset.waiting ?? null,
    address: location.hash.slice(1),
    tab: one("nav [aria-pressed=true]")?.id ?? null,
    text: value("#puzzle"),
    numberedLines: all("#line-numbers > *").length,
    board,
    form: plates.length ? { holes: value("#positions"), goal: value("#goal"), plates } : null,
    level: value("#level"),
    levels: all("#level option").map((option) => option.textContent),
    aim: text("#aim"),
    code: one("#lock") && labels("#lock :is(.shown, .light)"),
    // How often each cell is marked to be pressed.
    marks: all("#lock .light").reduce((marks, cell) => {
      const mark = cell.querySelector(".mark");
      return marks + (mark ? mark.textContent || 1 : 0);
    }, ""),
    left: text("#left"),
    played: text("#played"),
    error: text("#error"),
    message: text("#message"),
    notes: all("#notes li").map((note) => note.textContent),
    method: text("#method"),
    current: text("#current"),
    total: text("#total"),
    ahead: all("#solution:not(.off) #lines li:not(.done)").map((line) => line.textContent),
    done: all("#lines .done").map((line) => line.textContent),
    moves: all(".move").map((move) => move.getAttribute("aria-label")),
    advised: all(".advised").map((move) => move.getAttribute("aria-label")),
    copied: value("#copied"),
    focus: document.activeElement?.id,
    buttons: all("button[id]:enabled").map((button) => button.id),
  };
}
