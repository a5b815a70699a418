#!/usr/bin/env bash
# Checks the deep move counts, and times them beside Fairy-Stockfish.
# shellcheck source=tests/bench/common.sh
. "$(dirname "$0")/common.sh"

# count LABEL DEPTH LEAVES OPTION...: sets `speed`, in millions of leaves a second.
count() {
    local label=$1 depth=$2 leaves=$3 seconds
    shift 3
    seconds=$(cpu_seconds "$backrank" perft "$depth" "$@")
    if [[ $(<"$scratch/out") != "$leaves" ]]; then
        echo "$label at depth $depth has $(<"$scratch/out") leaves, not $leaves" >&2
        exit 1
    fi
    speed=$(calculate %.0f "$leaves / 1e6 / ($seconds + 0.0005)")
    printf '  %-32s depth %2d %11d leaves %6.2f s %5d M/s\n' "$label" "$depth" "$leaves" \
        "$seconds" "$speed"
}

echo "Perft, on one thread"
count "Checkers, kings" 9 11560217 --position W:WK22,K1,30,31:B9,10,11,17,18,19,K28
count "Checkers" 11 85242128 --game checkers
count "Checkers" 12 388623673 --game checkers
count "Checkers" 13 1766623630 --game checkers
count "Breakthrough, games that end" 6 43303711 \
    --position '1p2pp1p/2p2ppp/2P5/8/8/3P2P1/1p1P2PP/1PP1PP1P w'
count "Breakthrough" 7 3751915714 --game breakthrough
count "Breakthrough" 6 149264638 --game breakthrough

if have_peer; then
    idle=$(cpu_seconds ask_peer 'go perft 1')
    seconds=$(calculate %.2f "$(cpu_seconds ask_peer 'go perft 6') - $idle")
    grep -q 'Nodes searched: 149264638' "$scratch/out"
    printf '  %-32s depth  6   149264638 leaves %6.2f s %5.0f M/s\n' \
        "Breakthrough, Fairy-Stockfish" "$seconds" "$(calculate %f "149.264638 / $seconds")"
    calculate '  Backrank is %.1f times as fast.\n' "$speed * $seconds / 149.264638"
fi
