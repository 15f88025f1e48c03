#!/bin/sh
# Solves the large two-player games of results/README.md into the folder given.
# It needs 14 GB, and about a quarter of an hour on 2 cores.
set -eu
ludo=${LUDO:-ludo}
out=${1:?usage: scripts/solve_games.sh FOLDER}
mkdir -p "$out"

"$ludo" solve --set pieces=2 --out "$out/classic-2.csv"
"$ludo" solve --rules madn --set pieces=3 --out "$out/madn-3.csv"
"$ludo" solve --set pieces=3 --residual 1e-6 --out "$out/classic-3.csv"
"$ludo" solve --rules trouble --residual 1e-6 --out "$out/trouble-4.csv"
