// The puzzle's text. It lives in the address, and whatever replaces it can be undone.

import { byId } from "./dom.js";

export const box = /** @type {HTMLTextAreaElement} */ (byId("puzzle"));
/** @type {string[]} */
const replaced = [];

export function keepInAddress() {
  history.replaceState(null, "", `#${new URLSearchParams({ puzzle: box.value })}`);
}

export function readAddress() {
  box.value = new URLSearchParams(location.hash.slice(1)).get("puzzle") ?? box.value;
}

/** @param {string} text */
export function replaceText(text) {
  if (text !== box.value) replaced.push(box.value);
  show(text);
}

export function restoreText() {
  show(replaced.pop() ?? box.value);
}

/** @param {string} text */
function show(text) {
  box.value = text;
  byId("restore").hidden = replaced.length === 0;
  keepInAddress();
}
