#!/usr/bin/env bash
# Builds the WebAssembly package in web/pkg. It needs `rustup target add wasm32-unknown-unknown`.
# WASM_RUST may name the folder of another Rust toolchain that has that target.
set -euo pipefail
cd "$(dirname "$0")/.."
target=wasm32-unknown-unknown
built=${CARGO_TARGET_DIR:-target}/web-package

(
    PATH=${WASM_RUST:+$WASM_RUST/bin:}$PATH
    if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
        echo "Rust has no $target target; add it with: rustup target add $target" >&2
        exit 2
    fi
    # Panic messages would otherwise hold this machine's paths.
    RUSTFLAGS="-C target-feature=+simd128 --remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" \
        cargo build --quiet --locked --profile web --target $target --target-dir "$built" -p ludolab-web
)
rm -rf web/pkg
cargo run --quiet --locked -p ludolab-web-bind -- "$built/$target/web/ludolab_web.wasm" web/pkg
mv web/pkg/ludolab.js web/pkg/bindings.js
cp web/js/* web/pkg
cp -r strategies/networks/edition-3 web/pkg/networks
cat >web/pkg/package.json <<END
{
  "name": "ludolab",
  "version": "$(cargo pkgid -p ludolab-web | sed 's/.*[#@]//')",
  "description": "The rules of Ludo, and bots to play it, as WebAssembly",
  "type": "module",
  "main": "ludolab.js",
  "types": "ludolab.d.ts"
}
END
echo "Wrote web/pkg: $(cat web/pkg/*.js web/pkg/*.wasm | gzip | wc -c) bytes compressed, without the networks that it fetches"
