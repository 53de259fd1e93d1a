// Reads the WebAssembly module from a URL.

/**
 * @param {string | { href: string }} address
 * @returns {Promise<ArrayBuffer | ArrayBufferView>}
 */
export async function read(address) {
  const url = typeof address === "string" ? address : address.href;
  // Node cannot fetch a file, and bundlers stumble on an import of its modules.
  if (url.startsWith("file:"))
    return Object(globalThis).process.getBuiltinModule("fs").readFileSync(new URL(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave ${response.status} ${response.statusText}`);
  // A development server answers for a missing file with its front page.
  if (response.headers.get("content-type")?.startsWith("text/html"))
    throw new Error(`${url} gave a web page`);
  return response.arrayBuffer();
}
