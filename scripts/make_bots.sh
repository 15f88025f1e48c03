#!/bin/sh
# Makes the five `tuned` strategies, the weights of `expert` and the networks of `champion` again, byte for byte, in the folder given.
# It takes about fifty minutes on 2 cores.
set -eu
ludo=${LUDO:-ludo}
out=${1:?usage: scripts/make_bots.sh FOLDER}
mkdir -p "$out/networks"

"$ludo" tune --against random --against textbook --against capture-then-lead \
    --games 60M --seed 1 --out "$out/tuned.toml"
"$ludo" tune --discover --against random --against tuned --games 50M --seed 1 --out "$out/expert.toml"
for game in partners:10M points:10M pachisi:6M sorry:2M; do
    "$ludo" tune capture-then-lead --rules "${game%:*}" --against random --against capture-then-lead \
        --games "${game#*:}" --seed 1 --out "$out/tuned-${game%:*}.toml"
done
for rules in classic madn; do
    "$ludo" train --rules "$rules" --games 150k --seed 1 --out "$out/networks/$rules.net"
done
for rules in home-straight trouble indian danish; do
    "$ludo" train --rules "$rules" --games 30k --seed 1 --out "$out/networks/$rules.net"
done
