// Fills dist, after build.sh. The wrapper comes in two forms. lockbase.js reads the module from the
// file beside it. embedded.js holds it as text, which no bundler can leave behind.

import { cpSync, rmSync } from "node:fs";
import { build } from "esbuild";

const site = "../../target/web";
rmSync("dist", { recursive: true, force: true });
for (const name of ["lockbase.wasm", "lockbase-reader.wasm"]) cpSync(`${site}/${name}`, `dist/${name}`);
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(`../../${name}`, `dist/${name}`);

const options = { bundle: true, format: "esm", target: "es2022", outdir: "dist", logLevel: "warning" };
await build({ ...options, entryPoints: ["lockbase.js"] });

// A dynamic import would split the bundle, which Vite 7 refuses in a worker.
const contents = `import bytes from "${site}/lockbase.wasm"; export const ownWasm = () => bytes;`;
await build({
  ...options,
  entryPoints: { embedded: "lockbase.js" },
  plugins: [
    { name: "embed", setup: ({ onLoad }) => onLoad({ filter: /[\\/]wasm\.js$/ }, () => ({ contents })) },
  ],
  loader: { ".wasm": "binary" },
});
