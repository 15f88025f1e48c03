#!/usr/bin/env bash
# Holds the vector engine to the scalar one on other processors, under emulation: 64-bit Arm, which has NEON, and POWER,
# which gets the portable fallback. Arguments go to `cargo test`. On Debian it needs:
#
#   rustup target add aarch64-unknown-linux-gnu powerpc64le-unknown-linux-gnu
#   apt-get install qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross gcc-powerpc64le-linux-gnu libc6-dev-ppc64el-cross
set -euo pipefail
cd "$(dirname "$0")/.."

for pair in aarch64:aarch64 powerpc64le:ppc64le; do
    processor=${pair%:*}
    target=$processor-unknown-linux-gnu
    cargo test --locked --release --package ludolab-lanes --test processors --target "$target" \
        --config "target.$target.linker='$processor-linux-gnu-gcc'" \
        --config "target.$target.runner='qemu-${pair#*:} -L /usr/$processor-linux-gnu'" \
        "$@" -- --nocapture
done
