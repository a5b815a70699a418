#!/bin/sh
# Trains generation after generation: self-play with the newest network, then a fit to the newest
# samples. FOLDER holds N.samples, played by N.net, and from them (N+1).net. Stop it at any time,
# and run it again to resume.
set -eu

if [ $# -ne 3 ]; then
    echo "Usage: $0 GAME FOLDER LAST_GENERATION" >&2
    exit 2
fi
game=$1 folder=$2 last=$3
: "${TRAIN:=build/backrank-train}" "${THREADS:=$(nproc)}"
: "${POSITIONS:=1M}" "${NODES:=}" "${SIZES:=}" "${WINDOW:=6}" "${EPOCHS:=4}" "${RATE:=0.004}"
: "${HIDDEN:=256}" "${ENDGAME_PIECES:=4}" "${KIND:=}" "${GUIDE:=}"

mkdir -p "$folder"
for next in $(seq 1 "$last"); do
    [ ! -e "$folder/$next.net" ] || continue
    current=$((next - 1))
    if [ "$current" -eq 0 ]; then
        player=--classic start=--hidden=$HIDDEN
    else
        player=--weights=$folder/$current.net start=$player
    fi
    set -- ${NODES:+"--nodes=$NODES"}
    for size in $SIZES; do
        set -- "$@" "--size=$size"
    done
    "$TRAIN" selfplay --game "$game" --threads "$THREADS" --positions "$POSITIONS" \
        --endgame-pieces "$ENDGAME_PIECES" "$player" "$@" "$folder/$current.samples"

    set -- ${KIND:+"--$KIND"} ${GUIDE:+"--guide=$GUIDE"}
    for recent in $(seq $((next > WINDOW ? next - WINDOW : 0)) "$current"); do
        set -- "$@" "$folder/$recent.samples"
    done
    echo "Generation $next"
    "$TRAIN" fit --game "$game" --epochs "$EPOCHS" --rate "$RATE" "$start" \
        --output "$folder/$next.net" "$@"
done
