// Puts the wrapper and the page into target/web, beside the modules that build.sh makes.

import { cpSync, readFileSync } from "node:fs";
import { build } from "esbuild";

const outdir = "../../target/web";
const options = { bundle: true, format: "esm", target: "es2022", outdir, logLevel: "warning" };

await build({
  ...options,
  entryPoints: { lockbase: "lockbase.js", worker: "page/worker/worker.ts", style: "page/style/style.css" },
});
await build({
  ...options,
  entryPoints: ["page/main.tsx"],
  loader: { ".toml": "text" },
  banner: { js: `/*! This file holds Preact.\n\n${readFileSync("node_modules/preact/LICENSE")}*/` },
});
cpSync("page/index.html", `${outdir}/index.html`);
