#!/usr/bin/env bash
# Builds the two WebAssembly modules into target/web. It needs Rust's wasm32-unknown-unknown target,
# and Node.js.
set -euo pipefail
cd "$(dirname "$0")/../.."

[[ -d ffi/web/node_modules ]] || npm --prefix ffi/web ci

site=target/web
# Takes the module's name, the profile, wasm-opt's passes, and any flags for cargo.
build() {
    local built=target/wasm/wasm32-unknown-unknown/$2/lockbase_c.wasm module=$site/$1.wasm passes
    cargo rustc --locked -p lockbase-ffi --crate-type cdylib --profile "$2" \
        --target wasm32-unknown-unknown --target-dir target/wasm "${@:4}"
    [[ $module -nt $built && $module -nt ffi/web/build.sh ]] && return
    read -ra passes <<<"$3"
    ffi/web/node_modules/.bin/wasm-opt "${passes[@]}" --enable-bulk-memory-opt \
        --enable-nontrapping-float-to-int "$built" -o "$module"
}

mkdir -p "$site"
# Rebuilding the control flow saves about 1 KB, which keeps the reader under 110 KiB.
build lockbase-reader small "-Oz --flatten --rereloop -Oz -Oz --converge" --no-default-features
build lockbase web -Os
wc -c "$site"/*.wasm
