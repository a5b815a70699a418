#!/usr/bin/env bash
# Measures the wait for the first prompt, and the memory of a game at the hard level, on a
# pseudo-terminal and with nothing cached.
# shellcheck source=tests/bench/common.sh
. "$(dirname "$0")/common.sh"

readonly runs=11
export TERM=xterm INPUTRC=/dev/null SHELL=$BASH backrank scratch

# Prints the milliseconds until Readline, about to show its prompt, turns bracketed paste on.
first_prompt() {
    local started text=
    rm -rf "$XDG_STATE_HOME" "$XDG_CACHE_HOME"
    # shellcheck disable=SC2016 # the inner shell expands these
    coproc terminal { script -qfc 'echo $EPOCHREALTIME; exec "$backrank" play '"$1" /dev/null; }
    local pid=$! input=${terminal[1]} output=${terminal[0]}
    read -r started <&"$output"
    until [[ $text == *'[?2004' ]]; do
        read -r -t 10 -dh text <&"$output"
    done
    calculate '%.1f\n' "1000 * ($EPOCHREALTIME - ${started%$'\r'})"
    echo quit >&"$input"
    wait "$pid"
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
