#!/usr/bin/env bash
# Measures the wait for the first prompt, and the memory of a game at the hard level, on a
# pseudo-terminal and with nothing cached.
# shellcheck source=tests/bench/common.sh
. "$(dirname "$0")/common.sh"

readonly runs=11
export TERM=xterm INPUTRC=/dev/null SHELL=/bin/sh backrank scratch

# Prints the milliseconds until Readline, about to show its prompt, turns bracketed paste on.
first_prompt() {
    local offset
    rm -rf "$XDG_STATE_HOME" "$XDG_CACHE_HOME"
    # shellcheck disable=SC2016 # the inner shell expands these
    { sleep 0.3 && echo quit; } |
        script -qe -T "$scratch/timing" -c 'exec "$backrank" play '"$1" /dev/null >"$scratch/out"
    offset=$(grep -abo -m 1 '?2004h' "$scratch/out" | sed -n '1s/:.*//p')
    awk -v offset="${offset:?no prompt was shown}" '{ seconds += $1; bytes += $2 }
        bytes > offset { printf "%.1f\n", 1000 * seconds; exit }' "$scratch/timing"
}

# Prints the peak kilobytes while the computer plays both sides of a game.
peak_memory() {
    rm -rf "$XDG_STATE_HOME" "$XDG_CACHE_HOME"
    # shellcheck disable=SC2016 # the inner shell expands these
    { printf 'go\n%.0s' {1..300} && echo quit; } |
        script -qec '/usr/bin/time -f %M -o "$scratch/peak" "$backrank" play --level hard \
            --seed 1 '"$1" /dev/null >"$scratch/out"
    grep -Eq 'wins|Draw' "$scratch/out"
    cat "$scratch/peak"
}

echo "Start-up and memory"
for game in breakthrough checkers; do
    for ((run = 0; run < runs; run++)); do
        first_prompt "$game"
    done | sort -n >"$scratch/times"
    echo "  $game: first prompt after $(sed -n "$((runs / 2 + 1))p" "$scratch/times") ms" \
        "(median of $runs)"
    if [[ -x /usr/bin/time ]]; then
        peak=$(peak_memory "$game")
        calculate "  $game: a game at the hard level peaks at %.1f MB\\n" "$peak / 1024"
    else
        echo "  (install the package time for the memory)"
    fi
done
