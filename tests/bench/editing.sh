#!/usr/bin/env bash
# Measures the time and memory of edits in a large tree: the first 24 plies of an archive, merged.
# The archive is $ARCHIVE, by default ../shared/games/oca-2.0.pdn.
# shellcheck source=tests/bench/common.sh
. "$(dirname "$0")/common.sh"

archive=${ARCHIVE:-$(dirname "$0")/../../../shared/games/oca-2.0.pdn}
readonly edits=1000
export TERM=xterm INPUTRC=/dev/null SHELL=/bin/sh XDG_CONFIG_HOME=$scratch/config backrank scratch
if [[ ! -f $archive || ! -x /usr/bin/time ]]; then
    echo "Editing (set ARCHIVE to a large PDN file of checkers games, and install the package time)"
    exit
fi
"$backrank" convert "$archive" --merge --plies 24 -o "$scratch/tree.pdn" 2>/dev/null

# shellcheck disable=SC2016 # the inner shell expands these
readonly timed='/usr/bin/time -f "%U %S %M" -o "$scratch/time" \
    "$backrank" play "$scratch/tree.pdn" --friend'

in_a_script() {
    sh -c "$timed"
}

on_a_terminal() {
    script -qec "$timed" /dev/null
}

# measure WAY COUNT LINES: types LINES so many times, with N for the count so far, and prints the
# seconds of CPU and the megabytes.
measure() {
    rm -rf "$XDG_STATE_HOME"
    {
        echo 'goto 10'
        for ((count = 0; count < $2; count++)); do
            printf '%b\n' "${3//N/$count}"
        done
        echo quit
    } >"$scratch/keys"
    "$1" <"$scratch/keys" >"$scratch/out"
    awk '{ print $1 + $2, $3 * 1024 / 1e6 }' "$scratch/time"
}

# report NAME LINES COUNT ANSWER: LINES hold COUNT edits, and ANSWER shows that they were made.
report() {
    local seconds megabytes
    read -r seconds megabytes < <(measure "$way" $((edits / $3)) "$2")
    grep -q "$4" "$scratch/out"
    printf '    %-16s %6.2f ms %5.0f MB\n' "$1" \
        "$(calculate %f "($seconds - $idle) * 1000 / $edits")" "$megabytes"
}

echo "$edits edits in a tree of $(wc -c <"$scratch/tree.pdn") bytes: CPU time for each, and memory"
for way in in_a_script on_a_terminal; do
    read -r idle megabytes < <(measure "$way" 0 '')
    calculate "  ${way//_/ }, with no edit: %.0f MB\\n" "$megabytes"
    report step 'back\nnext' 2 'step 9 of'
    report comment 'comment Take N.' 1 'Replaced the comment'
    report tag 'tag Round N' 1 'Set the tag'
    report 'delete and undo' 'delete\nundo' 2 'Took back the deletion'
    report promote 'first\n9-13\npromote\nfirst\n11-15\npromote' 2 'now the main line'
done
