#!/usr/bin/env bash
# Builds the page into target/web. It needs Rust's wasm32-unknown-unknown target, and Node.js.
set -euo pipefail
cd "$(dirname "$0")"

[[ -d node_modules ]] || npm ci
rm -rf ../target/web
../ffi/web/build.sh
node bundle.js
