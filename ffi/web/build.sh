#!/usr/bin/env bash
# Builds the page into target/web. It needs Rust's wasm32-unknown-unknown target, and Node.js.
set -euo pipefail
cd "$(dirname "$0")/../.."

[[ -d ffi/web/node_modules ]] || npm --prefix ffi/web ci

site=target/web
built=target/wasm/wasm32-unknown-unknown/small/lockbase_c.wasm
build() {
    cargo rustc --locked -p lockbase-ffi --crate-type cdylib --profile small \
        --target wasm32-unknown-unknown --target-dir target/wasm "$@"
}

rm -rf "$site"
mkdir -p "$site/puzzles"
build --no-default-features
ffi/web/node_modules/.bin/wasm-opt -Oz --enable-bulk-memory-opt --enable-nontrapping-float-to-int \
    "$built" -o "$site/lockbase-reader.wasm"
build
cp "$built" "$site/lockbase.wasm"
cp ffi/web/page/* "$site"
ffi/web/node_modules/.bin/esbuild ffi/web/lockbase.js --bundle --format=esm --target=es2022 \
    --log-level=warning --outdir="$site"
cp data/*.toml "$site/puzzles"
wc -c "$site"/*.wasm
