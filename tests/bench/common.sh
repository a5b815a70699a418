# shellcheck shell=bash
# What the benchmarks share. Each takes the program's path, by default build/backrank.
set -euo pipefail
export LC_ALL=C

backrank=$(realpath "${1:-$(dirname "$0")/../../build/backrank}")
peer=$(PATH=$PATH:/usr/games command -v fairy-stockfish || true)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export HOME=$scratch XDG_STATE_HOME=$scratch/state XDG_CACHE_HOME=$scratch/cache
[[ -x $backrank ]]

# Runs a command with its output in $scratch/out, and prints the seconds of CPU that it used, which
# other work on the machine disturbs less than the time on the clock.
cpu_seconds() {
    local TIMEFORMAT='%3U %3S'
    { time "$@" >"$scratch/out" 2>&3; } 3>&2 2>"$scratch/time"
    awk '{ print $1 + $2 }' "$scratch/time"
}

# Prints the value of an expression in a printf format.
calculate() {
    awk "BEGIN { printf \"$1\", ($2) }"
}

# Gives Fairy-Stockfish these commands for Breakthrough, waiting after each `go` for its answer.
ask_peer() {
    local command line
    coproc engine { "$peer"; }
    local pid=$! input=${engine[1]} output=${engine[0]}
    for command in 'setoption name UCI_Variant value breakthrough' 'position startpos' "$@"; do
        echo "$command" >&"$input"
        [[ $command == go* ]] || continue
        while read -r line <&"$output"; do
            echo "$line"
            [[ $line != bestmove* && $line != 'Nodes searched'* ]] || break
        done
    done
    echo quit >&"$input"
    wait "$pid"
}

# Whether Fairy-Stockfish is there to compare with. If not, says so.
have_peer() {
    [[ -n $peer ]] || echo "  (install the package fairy-stockfish for the comparison)"
    [[ -n $peer ]]
}
