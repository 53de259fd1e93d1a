// Chromium, driven through Playwright.

import assert from "node:assert/strict";
import { browser } from "../../ffi/web/test/browser.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */
/** @import { Driver } from "./visitor.js" */

/** @type {(width: number, height: number) => BrowserContextOptions} */
export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

/**
 * @param {BrowserContextOptions} options
 * @returns {Promise<Driver & { page: Page }>}
 */
export async function chromium(options = { viewport: { width: 1080, height: 840 } }) {
  const page = await browser.newPage(options);
  /** @type {Error[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  return {
    page,
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    back: () => page.goBack(),
    forward: () => page.goForward(),
    click: (selector) => (options.hasTouch ? page.tap(selector) : page.click(selector)),
    upload: (selector, path) => page.setInputFiles(selector, path),
    press: (key) => page.keyboard.press(key),
    run: (script, value) => page.evaluate(script, value),
    close: async () => {
      await page.close();
      assert.deepEqual(errors, []);
    },
  };
}
