// Large locks, slow work, and downloads that fail.

import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { chromium } from "./chromium.js";
import { lockbase } from "./files.js";
import { chain, FENCED, WALLED } from "./locks.js";
import { root, visit } from "./visitor.js";

/** @type {(name: string, bytes: Uint8Array) => object} */
const fileOf = (name, bytes) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });

test("a small lock gets a table, and ten plates are solved and scrambled by search", async (context) => {
  const visitor = await visit(context, await chromium());
  await visitor.sees({ method: /a table/ });
  await visitor.write(chain(10));
  await visitor.click("#solve");
  await visitor.sees({ method: /a search/, total: /18 turns in 9 lines/, message: "" });
  await visitor.click("#scramble");
  const { code } = await visitor.sees({ address: /seed=/, left: /^\d+ turns left/ });
  await visitor.reload();
  await visitor.sees({ code });
});

test("during a long search the lock is played, and the search is cancelled or dropped", async (context) => {
  const visitor = await visit(context, await chromium());
  await visitor.write(WALLED);
  const searching = { waiting: "true", message: "Searching…", left: "? turns left" };
  await visitor.sees({ ...searching, code: "000000000" });
  for (const way of ["↑ Turn wheel 2 up", "↑ Turn wheel 2 up", "↓ Turn wheel 2 down"]) await visitor.tap(way);
  await visitor.click("#tab-text");
  await visitor.sees({ ...searching, code: "010000000" });
  await visitor.click("#cancel");
  await visitor.sees({ error: "Cancelled.", code: "010000000" });
  await visitor.click("#retry");
  await visitor.sees({ ...searching, error: "" });
  await visitor.click("#cancel");
  await visitor.click("#solve");
  await visitor.sees({ ...searching, error: "" });
  await visitor.click("[data-example=Gears]");
  await visitor.sees({ left: "14 turns left" });
});

test("a plain route stands in for a simplest one that takes too long, and says so", async (context) => {
  const visitor = await visit(context, await chromium());
  await visitor.upload("#file", fileOf("fenced.lockbase", lockbase.generate(FENCED).bytes()));
  await visitor.sees({ left: "80 turns left" });
  await visitor.click("#solve");
  const { ahead } = await visitor.sees({ total: /80 turns/, message: /a list of fewer lines/, error: "" });
  await visitor.click("#keep-looking");
  await visitor.sees({ waiting: "true", message: "Seeking fewer lines…", ahead });
  await visitor.click("#cancel");
  await visitor.sees({ ahead, error: "", address: /plain=/ });
  for (const _ of ahead) await visitor.press("f");
  await visitor.sees({ left: "Open!", played: "80 played, par 80" });
});

test("a link lists the route that its sender saw, and a plain one can be bettered", async (context) => {
  const address = { puzzle: 'goal = "0022"', from: "0000", plain: "4.6.4.6" };
  const visitor = await visit(context, await chromium(), address);
  await visitor.press("s");
  await visitor.sees({ total: /4 turns in 4 lines/, message: /a list of fewer lines/ });
  await visitor.click("#keep-looking");
  await visitor.sees({ total: /4 turns in 2 lines/, message: "", address: /simplest=/ });
});

test("a file's levels are offered, and a damaged one is refused", async (context) => {
  const visitor = await visit(context, await chromium());
  await visitor.upload("#file", `${root}tests/golden/compact.lockbase`);
  await visitor.page.selectOption("#level", { label: "huge" });
  await visitor.sees({ aim: "Turn the lock back to 0000000000000000", left: /^\d+ turns left/ });
  const bytes = await readFile(`${root}data/gears.lockbase`);
  bytes[bytes.length - 1] ^= 1;
  await visitor.upload("#file", fileOf("bad.lockbase", bytes));
  await visitor.sees({ message: /^bad.lockbase was not opened: /, aim: /back to 0{16}$/ });
});

test("Back tells two files of one name apart", async (context) => {
  const visitor = await visit(context, await chromium());
  for (const goal of ["0202", "0303"]) {
    await visitor.upload("#file", fileOf("t.lockbase", lockbase.generate({ goal }).bytes()));
    await visitor.sees({ aim: `Turn the lock to ${goal}` });
  }
  await visitor.back();
  await visitor.sees({ aim: "Turn the lock to 0202" });
});

test("a failed download says so, and can be tried again", async (context) => {
  const visitor = await visit(context, await chromium());
  for (const name of ["worker.js", "lockbase.wasm"]) {
    await visitor.page.context().route(`**/${name}`, (route) => route.abort(), { times: 1 });
    await visitor.reload();
    await visitor.sees({ error: /could not be loaded/ });
    await visitor.click("#retry");
    await visitor.sees({ left: "6 turns left", error: "" });
  }
});
