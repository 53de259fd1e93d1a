// Puts the page into target/web, beside the modules that ffi/web/build.sh makes.

import { cpSync, readFileSync } from "node:fs";
import { build } from "esbuild";

const outdir = "../target/web";
const options = { bundle: true, format: "esm", target: "es2022", outdir, logLevel: "warning" };

await build({ ...options, entryPoints: { worker: "src/worker/worker.ts", style: "src/style/style.css" } });
await build({
  ...options,
  entryPoints: ["src/main.tsx"],
  loader: { ".toml": "text" },
  banner: { js: `/*! This file holds Preact.\n\n${readFileSync("node_modules/preact/LICENSE")}*/` },
});
cpSync("src/index.html", `${outdir}/index.html`);
