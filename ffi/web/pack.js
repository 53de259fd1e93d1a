// Fills dist, after build.sh. The wrapper comes in two forms. lockbase.js reads the module from the
// file beside it. embedded.js imports it as a script, which no bundler leaves behind.

import { cpSync, rmSync } from "node:fs";
import { build } from "esbuild";

const site = "../../target/web";
rmSync("dist", { recursive: true, force: true });
for (const name of ["lockbase.js", "lockbase.wasm", "lockbase-reader.wasm"])
  cpSync(`${site}/${name}`, `dist/${name}`);
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(`../../${name}`, `dist/${name}`);

const contents = `export const ownWasm = async () => (await import("${site}/lockbase.wasm")).default;`;
await build({
  entryPoints: { embedded: "lockbase.js" },
  plugins: [
    { name: "embed", setup: ({ onLoad }) => onLoad({ filter: /[\\/]wasm\.js$/ }, () => ({ contents })) },
  ],
  loader: { ".wasm": "binary" },
  bundle: true,
  // The module gets a script of its own, which is not downloaded if `load` is given another.
  splitting: true,
  chunkNames: "embedded-[name]",
  format: "esm",
  target: "es2022",
  outdir: "dist",
  logLevel: "warning",
});
