#!/bin/sh
# Makes `tuned`, the weights of `expert` and the networks of `champion` again, byte for byte, in the folder given.
# It takes about forty minutes on 2 cores.
set -eu
ludo=${LUDO:-ludo}
out=${1:?usage: scripts/make_bots.sh FOLDER}
mkdir -p "$out/networks"

"$ludo" tune --against random --against textbook --against capture-then-lead \
    --games 60M --seed 1 --out "$out/tuned.toml"
"$ludo" tune --discover --against random --against tuned --games 50M --seed 1 --out "$out/expert.toml"
for rules in classic madn; do
    "$ludo" train --rules "$rules" --games 150k --seed 1 --out "$out/networks/$rules.net"
done
for rules in home-straight trouble indian danish; do
    "$ludo" train --rules "$rules" --games 30k --seed 1 --out "$out/networks/$rules.net"
done
