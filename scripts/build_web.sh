#!/usr/bin/env bash
# Builds the WebAssembly package in web/pkg, and the site's module in web/site/pkg. The argument `package` or `site` builds only one.
# It needs `rustup target add wasm32-unknown-unknown`. WASM_RUST may name the folder of another toolchain that has that target.
set -euo pipefail
cd "$(dirname "$0")/.."
target=wasm32-unknown-unknown
built=${CARGO_TARGET_DIR:-target}/web-package

# Writes the module with some features, its glue and the networks that it fetches, in a folder.
build() {
    local folder=$1 features=$2
    (
        PATH=${WASM_RUST:+$WASM_RUST/bin:}$PATH
        if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
            echo "Rust has no $target target; add it with: rustup target add $target" >&2
            exit 2
        fi
        # Panic messages would otherwise hold this machine's paths.
        RUSTFLAGS="-C target-feature=+simd128 --remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" \
            cargo build --quiet --locked --profile web --target $target --target-dir "$built" -p ludolab-web --features "$features"
    )
    rm -rf "$folder"
    # With the whole workspace, its dependencies have the features that they do in the lints, and are shared with those.
    cargo build --quiet --locked --workspace --bin ludolab-web-bind
    "${CARGO_TARGET_DIR:-target}/debug/ludolab-web-bind" "$built/$target/web/ludolab_web.wasm" "$folder"
    cp -r strategies/networks/edition-3 "$folder/networks"
}

package() {
    build web/pkg ""
    mv web/pkg/ludolab.js web/pkg/bindings.js
    cp web/js/* web/pkg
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
}

site() {
    build web/site/pkg site
    cp web/src/site/bindings.d.ts web/site/pkg/ludolab.d.ts
    # Under a name that ends in .gz, some servers would have the browser unpack it first.
    gzip -9 <web/site/pkg/ludolab_bg.wasm >web/site/pkg/module.bin
    rm web/site/pkg/ludolab_bg.wasm
    echo "Wrote web/site/pkg. The whole site is web/site, which any server of static files can hold"
}

[ "${1:-}" = site ] || package
[ "${1:-}" = package ] || site
