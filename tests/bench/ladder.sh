#!/usr/bin/env bash
# Plays each level against the one below, and prints the table of doc/measurements.md. It fails where a
# full match is outside the ladder's bounds. These settings come from the environment:
#
#   KINDS    the games
#   LEVELS   the stronger level of each match
#   GAMES    in a match; 0 only prints what has been measured
#   RESULTS  the folder that keeps each finished batch, so that a run resumes where it was stopped.
#            Remove GAME-LEVEL-* there after a change to that level or the one below.
#
# The expert has 100 ms a move on one core, so level 20 needs an idle machine.
# shellcheck source=tests/bench/common.sh
. "$(dirname "$0")/common.sh"

full=400
batch=20
kinds=${KINDS:-breakthrough checkers}
levels=${LEVELS:-$(seq 2 20)}
games=${GAMES:-$full}
results=${RESULTS:-$(dirname "$backrank")/ladder}
mkdir -p "$results"

measure() {
    local kind=$1 level=$2 seed file
    for ((seed = 1; (seed - 1) * batch < games; seed++)); do
        file=$results/$kind-$level-$seed
        [[ -s $file ]] && continue
        "$backrank" match "$level" $((level - 1)) --game "$kind" --games $batch --time 100ms \
            --seed "$seed" --json | tail -n 1 >"$scratch/totals"
        # An interrupted match also prints its totals.
        grep -q "\"games\": *${batch}[,}]" "$scratch/totals"
        mv "$scratch/totals" "$file"
    done
}

# Prints a match's cells, and fails if it is full and out of bounds. Draws prevail at the top of
# checkers, so less will do there.
report() {
    local kind=$1 level=$2 least=57
    [[ $kind == checkers && $level -gt 15 ]] && least=52
    find "$results" -name "$kind-$level-*" -exec cat {} + |
        awk -F '[{},:" ]+' -v least=$least -v full=$full '
            { for (i = 1; i < NF; i++) total[$i] += $(i + 1) }
            END {
                games = total["games"]
                score = games ? 100 * (total["wins"] + total["draws"] / 2) / games : 0
                printf(games ? " %.1f%% of %d |" : " |", score, games)
                exit games >= full && (score < least || score > 80)
            }'
}

status=0
printf '| Level |'
for kind in $kinds; do
    printf ' %s |' "${kind^}"
done
printf '\n| --- |%s\n' "$(for kind in $kinds; do printf ' --- |'; done)"
for level in $levels; do
    printf '| %d |' "$level"
    for kind in $kinds; do
        measure "$kind" "$level"
        report "$kind" "$level" || { printf ' out of bounds' && status=1; }
    done
    echo
done
exit $status
