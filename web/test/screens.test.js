// Fingers, the mouse, and what is in view. It leaves screenshots in target/web-shots.

import assert from "node:assert/strict";
import { test } from "node:test";
import { chromium, phone } from "./chromium.js";
import { eventually } from "./eventually.js";
import { chain, WALLED } from "./locks.js";
import { root, visit } from "./visitor.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, name: string) => Promise<void>} */
async function shoot(page, name) {
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({
      path: `${root}target/web-shots/${name}-${colorScheme}.png`,
      animations: "disabled",
    });
  }
}

/**
 * Each must be on the screen, with nothing over it, and nothing may be wider than the screen.
 * @type {(page: Page, selectors: string[]) => Promise<void>}
 */
async function assertInView(page, selectors) {
  const isInView = (/** @type {Element} */ element) => {
    const { left, width, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) =>
      element.contains(document.elementFromPoint(left + width / 2, y)),
    );
  };
  for (const selector of selectors) assert.ok(await page.locator(selector).evaluate(isInView), selector);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), page.viewportSize()?.width);
}

test("a phone's first screen offers every way in, and each shows its answer or its error", async (context) => {
  const visitor = await visit(context, await chromium(phone(375, 667)));
  await assertInView(visitor.page, ["#tab-text", "#tab-plates", "#tab-board", "#lock", "#solve"]);
  await shoot(visitor.page, "phone");
  await visitor.click("#tab-text");
  await visitor.write("0001\n00x2");
  await visitor.sees({ error: /^Line 2/ });
  await assertInView(visitor.page, ["#puzzle", "#error"]);
  await shoot(visitor.page, "phone-text");
  await visitor.write(WALLED);
  await visitor.sees({ waiting: "true", message: "Searching…" });
  await assertInView(visitor.page, ["#puzzle", "#cancel"]);

  await visitor.click("#tab-plates");
  await visitor.tap("Plate 6 starts at 7");
  await visitor.sees({ left: "3 turns left" });
  await assertInView(visitor.page, ["#left", "#solve"]);
  await shoot(visitor.page, "phone-form");
  await visitor.click("#solve");
  await visitor.sees({ current: "1 of 1 → Slide plate 6 right 3 times" });
  await assertInView(visitor.page, ["#lock", "#current"]);
});

for (const [plates, width, height] of [
  [6, 375, 667],
  [12, 375, 667],
  [12, 320, 568],
  [8, 667, 375],
  [6, 915, 340],
]) {
  test(`${plates} plates and their current line are in view together at ${width} x ${height}`, async (context) => {
    const visitor = await visit(context, await chromium(phone(width, height)), { puzzle: chain(plates) });
    await visitor.click("#solve");
    for (const line of [1, 2, 3, 4]) {
      await visitor.sees({ current: RegExp(`^${line} of`) });
      await assertInView(visitor.page, ["#lock", "#left", "#current", "#forward"]);
      await visitor.click("#forward");
    }
    await visitor.settled();
    await shoot(visitor.page, `phone-${plates}-plates-${width}`);
  });
}

test("a board of 12 x 12 is entered, solved and played by touch at 320 px", async (context) => {
  const visitor = await visit(context, await chromium(phone(320, 568)));
  await visitor.click("#tab-board");
  await assertInView(visitor.page, ["#rows", "#torus", "#entry"]);
  await visitor.light("entry", 1, 1);
  await visitor.sees({ left: "No solution (-1)" });
  await assertInView(visitor.page, ["#entry", "#message", "#solve"]);
  await shoot(visitor.page, "phone-board-form");
  await visitor.click("#clear");
  for (const side of ["#rows", "#columns"]) await visitor.fill(side, "12");
  await visitor.fill("#colours", "3");
  for (const [row, column] of [
    [12, 12],
    [12, 11],
    [11, 12],
  ])
    await visitor.light("entry", row, column);
  await visitor.sees({ left: "2 presses left" });
  await visitor.click("#tab-play");
  await visitor.click("#scramble");
  await visitor.sees({ message: /undoes the scramble/ });
  await visitor.click("#tab-board");
  await visitor.click("#solve");
  const { marks } = await visitor.sees({ current: /^1 of/ });
  await assertInView(visitor.page, ["#lock", "#left", "#current", "#forward"]);
  assert.ok(await visitor.page.locator("#lock").evaluate((board) => board.scrollWidth === board.clientWidth));
  await shoot(visitor.page, "phone-board");
  const cell = marks.lastIndexOf("2");
  await visitor.light("lock", Math.floor(cell / 12) + 1, (cell % 12) + 1);
  await visitor.sees({ marks: [...marks].with(cell, "1").join("") });
});

test("the second tap of a double tap on Solve lands on nothing", async (context) => {
  const visitor = await visit(context, await chromium(phone(375, 667)), { puzzle: chain(8), moves: "0" });
  await visitor.click("#tab-plates");
  // The page goes by the events' times, so both are made at once, however busy the machine is.
  await visitor.run(() => {
    const { x, y, width, height } = document.querySelector("#solve").getBoundingClientRect();
    const place = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true };
    window.taps = [new MouseEvent("click", place), new MouseEvent("click", place)];
  });
  for (const wanted of ["solve", "reset"]) {
    const hit = await visitor.run(() => {
      const tap = window.taps.shift();
      const button = document.elementFromPoint(tap.clientX, tap.clientY);
      button.dispatchEvent(tap);
      return button.id;
    });
    assert.equal(hit, wanted);
    await visitor.sees({ played: /^1 played/, current: /^1 of/ });
  }
});

test("with no clipboard, the text to copy comes into view", async (context) => {
  const visitor = await visit(context, await chromium(phone(375, 667)), { puzzle: chain(6) });
  await visitor.click("#solve");
  await visitor.run(() => void Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await visitor.click("#copy");
  await visitor.sees({ copied: /^Start: 133335/ });
  await assertInView(visitor.page, ["#copied"]);
});

test("a swipe over a wheel scrolls the page and plays nothing, even after a tap", async (context) => {
  const visitor = await visit(context, await chromium(phone(375, 520)));
  await visitor.click("#solve");
  await visitor.sees({ total: /6 turns/ });
  const { page } = visitor;
  await visitor.click(".drum");
  const { x, y } = Object(await page.locator(".drum").first().boundingBox());
  const screen = await page.context().newCDPSession(page);
  for (const [type, down] of [
    ["touchStart", 80],
    ["touchMove", 40],
    ["touchMove", 0],
  ]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + 20, y: y + down }] });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await eventually(async () => assert.ok(await page.evaluate("scrollY > 0")));
  await visitor.sees({ code: "0000", played: /^0 played/ });
});

test("a paste replaces an example, and is added to a visitor's own text", async (context) => {
  const visitor = await visit(context, await chromium());
  await visitor.page.context().grantPermissions(["clipboard-write"]);
  await visitor.click("#tab-text");
  await visitor.run(() => navigator.clipboard.writeText("0001\r\n"));
  await visitor.press("Control+v");
  await visitor.sees({ text: "0001\n" });
  await visitor.press("Control+v");
  await visitor.sees({ text: "0001\n0001\n" });
});

test("a mouse turns a wheel by a drag, and never by its own wheel", async (context) => {
  const visitor = await visit(context, await chromium());
  const { mouse } = visitor.page;
  const { x, y } = Object(await visitor.page.locator(".drum").first().boundingBox());
  await mouse.move(x + 20, y + 100);
  await mouse.down();
  await mouse.move(x + 20, y + 50);
  await mouse.up();
  await mouse.wheel(0, 200);
  await visitor.sees({ code: "1000", played: /^1 played/ });
  await visitor.click("#hint");
  await visitor.sees({ message: /^Hint/ });
  await shoot(visitor.page, "desktop");
});

test("a plate slides the way that its words say, and the list reaches the clipboard", async (context) => {
  const visitor = await visit(context, await chromium());
  const { page } = visitor;
  await visitor.click("[data-example=Plates]");
  await visitor.click("#tab-plates");
  await visitor.sees({ code: "46674" });
  await page.emulateMedia({ reducedMotion: "reduce" });
  const edge = async () => Object(await page.locator(".bar").first().boundingBox()).x;
  const before = await edge();
  await visitor.tap("← Slide plate 1 left");
  await visitor.sees({ code: "56674" });
  assert.ok((await edge()) < before);

  for (const key of "usff") {
    await visitor.press(key);
    await visitor.settled();
  }
  await page.mouse.click(0, 0);
  // The README's picture is this one.
  await shoot(page, "desktop-plates");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await visitor.click("#copy");
  const { code, left } = await visitor.sees({ message: "Copied." });
  const copied = await page.evaluate("navigator.clipboard.readText()");
  assert.ok(
    copied.startsWith(`Start: ${code}\nGoal: 44444\nTotal: ${left.replace(" left", "")}\n3. `),
    copied,
  );
});

test("a board is shown beside its form", async (context) => {
  const visitor = await visit(context, await chromium());
  await visitor.click("[data-example=Lights]");
  await visitor.click("#tab-board");
  await visitor.click("#solve");
  await visitor.sees({ total: /^7 presses/ });
  await assertInView(visitor.page, ["#entry", "#lock", "#forward"]);
  await shoot(visitor.page, "desktop-board");
});
