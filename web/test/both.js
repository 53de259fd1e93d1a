// Tests that run in both Chromium and WebKit.

import { test } from "node:test";
import { chromium } from "./chromium.js";
import { visit } from "./visitor.js";
import { webkit } from "./webkit.js";

/** @type {(name: string, address: Record<string, string>, body: (visitor: any) => Promise<void>) => void} */
export function inBoth(name, address, body) {
  for (const open of [chromium, webkit]) {
    test(`${open.name}: ${name}`, async (context) => body(await visit(context, await open(), address)));
  }
}
