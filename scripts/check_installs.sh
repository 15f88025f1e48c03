#!/usr/bin/env bash
# Installs the committed tree in each way that users can, outside the checkout, and runs the main job.
# It builds the library five times, which takes about twenty minutes on 2 cores.
# It also checks that the code compiles for other systems, and has rustup add their targets for that.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=$work/target
cd "$work"
git clone --quiet "$root" clone

check_program() {
    cargo install --quiet --locked --root "$work/$1" "${@:2}"
    "$1/bin/ludo" run --seed 1 --json >"$1.json" 2>/dev/null
    echo "$1: $(grep -m1 '"wins"' "$1.json")"
}
check_module() {
    python3 -m venv "$1"
    "$1/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir "$2"
    "$1/bin/python" -c 'import json, ludolab; assert ludolab.run(seed=1).to_dict() == json.load(open("git.json"))'
    PATH=$work/$1/bin ludo run --seed 1 --json 2>/dev/null | cmp - git.json
    echo "$1: the same result from the module, and from the command with no Rust on the path"
}

for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
    rustup target add $target
    cargo check --quiet --locked --manifest-path clone/Cargo.toml --target $target --workspace --exclude "ludolab-web*"
    echo "$target: compiles"
done

check_program git --git "file://$work/clone" ludolab
(cd clone && cargo package --quiet --locked --no-verify)
for name in ludolab ludolab-core ludolab-lanes ludolab-solver; do
    mkdir "$name"
    tar -xzf target/package/"$name"-[0-9]*.crate --strip-components 1 -C "$name"
done
# The unpacked crates stand in for their copies in a registry.
mkdir .cargo
printf '[patch.crates-io]\nludolab-core.path = "ludolab-core"\nludolab-lanes.path = "ludolab-lanes"\n' >.cargo/config.toml
echo 'ludolab-solver.path = "ludolab-solver"' >>.cargo/config.toml
cargo metadata --quiet --format-version 1 --manifest-path ludolab/Cargo.toml >/dev/null
check_program archive --path ludolab
rm -r .cargo
cmp git.json archive.json

python3 -m venv tools
tools/bin/pip install --quiet --disable-pip-version-check maturin
tools/bin/maturin build --quiet --manifest-path clone/python/Cargo.toml --out dist
tools/bin/maturin sdist --manifest-path clone/python/Cargo.toml --out dist
check_module wheel dist/*.whl
check_module source dist/*.tar.gz
check_module url "git+file://$work/clone#subdirectory=python"
