#!/usr/bin/env bash
# Measures the search's speed with each evaluation, beside Fairy-Stockfish.
# shellcheck source=tests/bench/common.sh
. "$(dirname "$0")/common.sh"

declare -rA depths=([breakthrough]=11 [checkers]=15)
readonly peer_positions=(
    'startpos'
    'startpos moves h2g3 a7b6 a2b3 h7g6 d2d3 e7e6 e2e3 d7d6'
    'startpos moves b2c3 g7f6 g2f3 b7c6 a1b2 h8g7 h1g2 a8b7 d2d3 e7e6 c3d4 f6e5 e2e3 d7d6'
)

# Sets `peer_speed`, in nodes a second.
measure_peer() {
    local position commands=() idle seconds nodes
    for position in "${peer_positions[@]}"; do
        commands+=("position $position" 'go nodes 400000')
    done
    idle=$(cpu_seconds ask_peer 'go depth 1')
    seconds=$(cpu_seconds ask_peer "${commands[@]}")
    nodes=$(awk '{ for (i = 1; i < NF; i++) if ($i == "nodes") last = $(i + 1) }
                 /^bestmove/ { total += last } END { print total }' "$scratch/out")
    peer_speed=$(calculate %.0f "$nodes / ($seconds - $idle)")
    printf '  %-34s %9d nodes %6.2f M/s\n' "breakthrough, Fairy-Stockfish" "$nodes" \
        "$(calculate %f "$peer_speed / 1e6")"
}

# measure GAME LABEL [OPTION]
measure() {
    local game=$1 label=$2 seconds nodes
    shift 2
    seconds=$(cpu_seconds "$backrank" bench --game "$game" --depth "${depths[$game]}" "$@")
    read -r _ nodes _ <"$scratch/out"
    printf '  %-34s %9d nodes %6.2f M/s' "$game, $label" "$nodes" \
        "$(calculate %f "$nodes / $seconds / 1e6")"
    if [[ $game == breakthrough && -n $peer ]]; then
        calculate '  %.1f times the peer' "$nodes / $seconds / $peer_speed"
    fi
    echo
}

echo "Search, on one thread"
if have_peer; then
    measure_peer
fi
kernel=$("$backrank" bench --depth 1 --json | sed -En '1s/.*"kernel":"([^"]*)".*/\1/p')
for game in breakthrough checkers; do
    measure "$game" classic --classic
    [[ $kernel == portable ]] || measure "$game" "network, $kernel"
    BACKRANK_PORTABLE=1 measure "$game" "network, portable"
done
