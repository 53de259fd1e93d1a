// Finds the WebAssembly module.

/** @returns {Promise<BufferSource>} */
export async function ownWasm() {
  const url = new URL("./lockbase.wasm", import.meta.url);
  // Node cannot fetch a file, and bundlers stumble on an import of its modules.
  if (url.protocol === "file:") return Object(globalThis).process.getBuiltinModule("fs").readFileSync(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}
