#!/usr/bin/env bash
# Builds the files of a release into target/dist, for this machine's platform: the command line,
# the C library with its header, the Python wheel, the npm package and the web page.
# It needs Rust with the wasm32-unknown-unknown target, Node.js, Python and maturin.
set -euo pipefail
cd "$(dirname "$0")"

for tool in cargo npm maturin; do
    command -v "$tool" >/dev/null || { echo "release.sh needs $tool on the PATH" >&2 && exit 1; }
done
[[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]] ||
    { echo "release.sh needs a target: run rustup target add wasm32-unknown-unknown" >&2 && exit 1; }
export CARGO_TARGET_DIR=$PWD/target
dist=$PWD/target/dist
stage=$PWD/target/dist-stage
version=$(node -p 'require("./ffi/web/package.json").version')
platform=$(rustc --print host-tuple)
rm -rf "$dist" "$stage"
mkdir -p "$dist"

# add FOLDER FILE...: copies the files into a folder of the next archive.
add() {
    mkdir -p "$stage/$1"
    cp -R "${@:2}" "$stage/$1"
}

# archive NAME: packs the added files. It lists no folders, so unpacking it into a prefix such as
# ~/.local leaves the permissions of existing folders alone.
archive() {
    (cd "$stage" && find -- * -type f | sort | tar -czf "$dist/$1.tar.gz" --owner=0 --group=0 -T -)
    rm -r "$stage"
}

web/build.sh
add lockbase-page target/web/* LICENSE-*
archive "lockbase-page-$version"

npm pack ./ffi/web --silent --pack-destination "$dist"

cargo build --locked --release
add bin target/release/lockbase
add share/doc/lockbase ./*.md docs LICENSE-*
archive "lockbase-cli-$version-$platform"

cargo build --locked --release -p lockbase-ffi
add include ffi/include/lockbase.h
for library in target/release/{liblockbase_c.{a,so,dylib},lockbase_c.{lib,dll,dll.lib}}; do
    [[ ! -f $library ]] || add lib "$library"
done
add share/lockbase ffi/csharp/Lockbase.cs LICENSE-*
archive "lockbase-c-$version-$platform"

maturin build --locked --release --manifest-path ffi/python/Cargo.toml --out "$dist"

ls "$dist"
