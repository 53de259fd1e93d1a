// The default module: the file beside the wrapper. pack.js puts another in its place for bundlers.

import { read } from "./lib/read.js";

export function ownWasm() {
  return read(new URL("./lockbase.wasm", import.meta.url));
}
