// The library, and table files for a visitor to choose.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after } from "node:test";
import { Lockbase } from "../../ffi/web/lockbase.js";
import { root } from "./visitor.js";

export const lockbase = await Lockbase.load(readFileSync(`${root}target/web/lockbase.wasm`));

const folder = mkdtempSync(`${tmpdir()}/lockbase-page-`);
after(() => rmSync(folder, { recursive: true }));

/**
 * Generates a puzzle's table, and returns the path of its file.
 * @type {(name: string, puzzle: string) => string}
 */
export function tableFile(name, puzzle) {
  const path = `${folder}/${name}.lockbase`;
  writeFileSync(path, lockbase.generate(puzzle).bytes());
  return path;
}
