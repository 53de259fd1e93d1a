// The page in headless Chromium. It leaves screenshots in target/web-shots.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { browser, serve } from "./browser.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const root = fileURLToPath(new URL("../../../", import.meta.url));
const site = await serve(`${root}target/web`);

/**
 * @param {string} name
 * @param {(page: Page) => Promise<void>} body
 * @param {BrowserContextOptions} [options]
 */
function inPage(name, body, options = { viewport: { width: 1080, height: 680 } }) {
  test(name, async () => {
    const page = await browser.newPage(options);
    /** @type {Error[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(`${site}/index.html`);
    await shows(page, "0000");
    await body(page);
    assert.deepEqual(errors, []);
    await page.close();
  });
}

/** @type {(page: Page, code: string) => Promise<void>} */
const shows = (page, code) => page.locator(`#game[data-code="${code}"]`).waitFor();
/** @type {(page: Page, id: string, text: string) => Promise<void>} */
const says = (page, id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();
/** @type {(page: Page, name: string) => Promise<Buffer>} */
const shoot = (page, name) =>
  page.screenshot({ path: `${root}target/web-shots/${name}.png`, fullPage: true, animations: "disabled" });

inPage("wheels turn by mouse and keys, and refuse a dead end", async (page) => {
  await says(page, "left", "6 turns left");
  await page.getByLabel("Wheel 2 up").click();
  await shows(page, "0100");
  await page.getByRole("spinbutton").nth(2).focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowUp");
  await says(page, "message", "0101 is a dead end");
  await page.getByRole("spinbutton").nth(1).hover();
  await page.mouse.wheel(0, -100);
  await page.getByRole("spinbutton").first().click();
  await page.mouse.wheel(0, 100);
  await shows(page, "9100");
  await page.keyboard.press("h");
  await says(page, "message", "Turn wheel 2 up, to 9200");
  await shoot(page, "desktop");
});

/** @type {(page: Page, text: string) => Promise<void>} */
async function generate(page, text) {
  await page.fill("#puzzle", text);
  await page.click("#generate");
}

/** @param {Page} page */
async function followSolution(page) {
  await page.click("#solve");
  for (const _ of await page.locator("#runs li").all()) await page.click("#forward");
  await says(page, "left", "Open!");
}

inPage("the solution is a list to step through and copy", async (page) => {
  await followSolution(page);
  await says(page, "played", "6 turns played, par 6");
  await page.click("#back");
  await page.locator("#runs li:last-child[aria-current]").waitFor();
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.click("#copy");
  await says(page, "message", "Copied");
  assert.match(await page.evaluate("navigator.clipboard.readText()"), /^1\. Turn wheel .*to 0202\n$/s);
  await shoot(page, "solution");
  await page.click("#shuffle");
  await page.click("#reset");
  await shows(page, "0000");
  await generate(page, "0001");
  await says(page, "aim", "back to 0000");
  await followSolution(page);
});

inPage("the page counts to what it asks for, and shows the reader's notes", async (page) => {
  await generate(page, '["988"]\n"0009"');
  await says(page, "left", "1 turn left");
  await says(page, "notes", "0988");
  await generate(page, '["0201","0101","0102","1212","2002"]\nTarget: 0202');
  await says(page, "left", "6 turns left");
  await generate(page, 'deadends = ["8888"], taget = "0202"');
  await says(page, "error", "taget");
  await page.locator("#stale").waitFor();
  await generate(page, 'deadends = ["0000"], target = "0001"');
  await says(page, "left", "No way through");
  await page.getByLabel("Wheel 4 up").click();
  await says(page, "message", "cannot be left");
  await generate(page, String(await readFile(`${root}data/gears.toml`)).replace(/^goals.*/m, ""));
  await says(page, "aim", "back to 527");
  const par = Number.parseInt(await page.innerText("#left"), 10);
  await followSolution(page);
  await says(page, "played", `played, par ${par}`);
  assert.equal(Number.parseInt(await page.innerText("#played"), 10), par);
});

inPage("what is typed survives a reload and an example, and the sample grows", async (page) => {
  const sample = await page.inputValue("#puzzle");
  const grown = sample.replace("wheels = 4", "wheels = 5").replaceAll(/"(\d{4})"/g, '"0$1"');
  await page.fill("#puzzle", grown);
  await page.reload();
  await shows(page, "00000");
  await page.route("**/bolts.toml", (route) => route.abort(), { times: 1 });
  await page.selectOption("#example", "bolts");
  await says(page, "error", "fetch");
  await page.selectOption("#example", "bolts");
  await shows(page, "0414");
  await page.click("#restore");
  await shows(page, "00000");
  assert.equal(await page.inputValue("#puzzle"), grown);
});

inPage("the lock stays playable during long work, which can be cancelled", async (page) => {
  await generate(
    page,
    'wheels = 8\ndeadends = ["1*******"]\nmoves = [[1,1,0,0,0,0,0,0], [0,1,2,0,0,0,0,0], [0,0,1,3,0,0,0,0], [0,0,0,1,1,0,0,0], [0,0,0,0,1,1,0,0], [0,0,0,0,0,1,1,0], [0,0,0,0,0,0,1,1], [0,0,0,0,0,0,0,1]]',
  );
  await page.getByLabel("Wheel 1 up").click();
  await page.click("#cancel");
  await page.locator("#busy").waitFor({ state: "hidden" });
  await page.keyboard.press("ArrowUp");
  await shows(page, "2000");
  await page.keyboard.press("u");
  await shows(page, "1000");
});

inPage(
  "a linked lock is entered by taps, and seven wheels fit a narrow phone",
  async (page) => {
    await page.tap("#linked summary");
    await page.selectOption("#plate-count", "7");
    await page.getByLabel("Plate 2 starts at 7").tap();
    await page.getByLabel("Plate 1 drags plate 2").tap();
    await page.getByLabel("Plate 1 drags plate 2").tap();
    await page.tap("#use-plates");
    await shows(page, "1711111");
    await says(page, "left", "18 turns left");
    const top = async (/** @type {string} */ name) =>
      (await page.getByRole("img", { name }).boundingBox())?.y;
    assert.equal(await top("Wheel 2: 7"), await top("Wheel 7: 1"));
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("Enter");
    await shows(page, "1711112");
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);
    await shoot(page, "plates");
  },
  { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true },
);

inPage("a pasted problem is generated, and a bad one explained", async (page) => {
  await page.fill("#puzzle", 'Input: deadends = ["8888"], target = "0009"');
  await page.click("#generate");
  await says(page, "left", "1 turn left");
  await page.fill("#puzzle", "0001\n00x2");
  await page.click("#generate");
  await says(page, "error", 'puzzle:2: "00x2" has "x" on wheel 3');
  await says(page, "left", "1 turn left");
});

inPage("linked moves get buttons and keys, and their names stay text", async (page) => {
  await page.selectOption("#example", "bolts");
  await shows(page, "0414");
  await page.keyboard.press("Tab");
  await page.click("#hint");
  await shoot(page, "bolts");
  await page.keyboard.press("1");
  await says(page, "message", "at its end");
  await page.fill("#puzzle", 'wheels = 2\ngoals = ["11"]\n[[moves]]\nname = "<img src=x>"\nturn = [1, 1]');
  await page.click("#generate");
  await page.getByRole("button", { name: "<img src=x>+" }).click();
  await says(page, "left", "Open!");
  assert.equal(await page.locator("img").count(), 0);
});

inPage("a table file is loaded and its sets offered, and another file refused", async (page) => {
  await page.setInputFiles("#file", `${root}tests/golden/compact.lockbase`);
  await page.selectOption("#set", "huge");
  await says(page, "aim", "back to 0000000000000000");
  await page.setInputFiles("#file", `${root}README.md`);
  await says(page, "error", "README.md: ");
  const buffer = await readFile(`${root}tests/golden/dense.lockbase`);
  buffer[buffer.length - 1] ^= 1;
  await page.setInputFiles("#file", { name: "bad.lockbase", mimeType: "application/octet-stream", buffer });
  await says(page, "error", "bad.lockbase: ");
  await says(page, "aim", "back to 0000000000000000");
  assert.ok(await page.isHidden("#puzzle"));
});

inPage(
  "on a phone it fits the screen, and turns by tap and swipe",
  async (page) => {
    await page.getByLabel("Wheel 1 up").tap();
    await shows(page, "1000");
    await page.getByRole("spinbutton").nth(1).tap();
    const { x, y } = Object(await page.getByRole("spinbutton").nth(1).boundingBox());
    const touch = await page.context().newCDPSession(page);
    await touch.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [{ x: x + 20, y: y + 120 }],
    });
    await touch.send("Input.dispatchTouchEvent", {
      type: "touchMove",
      touchPoints: [{ x: x + 20, y: y + 70 }],
    });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await shows(page, "1100");
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 375);
    await shoot(page, "phone");
  },
  { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
);
