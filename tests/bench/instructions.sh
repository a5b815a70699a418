#!/usr/bin/env bash
# Counts the instructions that perft takes for a leaf, which no load on the machine changes.
# shellcheck source=tests/bench/common.sh
. "$(dirname "$0")/common.sh"

# count GAME DEPTH
count() {
    local leaves instructions
    leaves=$(valgrind --quiet --tool=callgrind --callgrind-out-file="$scratch/profile" \
        "$backrank" perft "$2" --game "$1")
    instructions=$(sed -n 's/^summary: //p' "$scratch/profile")
    calculate "  $1, perft $2: %.1f instructions a leaf\\n" "$instructions / $leaves"
}

echo "Instructions, under callgrind"
if command -v valgrind >/dev/null; then
    count checkers 10
    count breakthrough 5
else
    echo "  (install the package valgrind for these)"
fi
