#!/usr/bin/env bash
# Times `collection`, `find`, `explore` and `save` at the prompt beside check, on a large PDN archive
# and on ten copies of it. The archive is $ARCHIVE, by default ../shared/games/oca-2.0.pdn.
# shellcheck source=tests/bench/common.sh
. "$(dirname "$0")/common.sh"

archive=${ARCHIVE:-$(dirname "$0")/../../../shared/games/oca-2.0.pdn}
readonly steps=200 finds=10
echo "Exploring an archive"
if [[ ! -f $archive || ! -x /usr/bin/time ]]; then
    echo "  (set ARCHIVE to a large PDN file of checkers games, and install the package time)"
    exit
fi

# measure NAME ARGUMENT...: runs the program, and notes its seconds of CPU and its megabytes.
measure() {
    /usr/bin/time -f '%U %S %M' -o "$scratch/time" "$backrank" "${@:2}" >"$scratch/out" 2>/dev/null
    awk '{ print $1 + $2, $3 * 1024 / 1e6 }' "$scratch/time" >>"$scratch/$1.runs"
}

# median NAME [COLUMN]
median() {
    cut -d ' ' -f "${2:-1}" "$scratch/$1.runs" | sort -g |
        awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'
}

# often COUNT LINES [LINE...]: a script that opens the collection, and after the lines repeats some.
often() {
    printf '%s\n' "collection $file" "${@:3}"
    for _ in $(seq "$1"); do echo "$2"; done
}

# each NAME COUNT: the milliseconds that each of so many took, beyond opening the collection.
each() {
    calculate %.1f "($(median "$1") - $(median open)) * 1000 / $2"
}

# Steps between the first two positions are the dearest, since most games reach those.
readonly opening='line 11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20' to_and_fro=$'back\nnext'
readonly queries=('marion tinsley' 'no such words' 'tinsley --result lost --opening 57'
    '--player "Marion Tinsley"' '--opening cross' '--after 11-15' '--position B:WK32:BK1' --duplicates)

cp "$archive" "$scratch/1.pdn"
chmod u+w "$scratch/1.pdn"
for _ in {1..10}; do cat "$archive"; done >"$scratch/10.pdn"
for copies in 1 10; do
    file=$scratch/$copies.pdn
    rm -f "$scratch"/*.runs
    # Runs take turns, so that a busy spell of the machine falls on them all.
    for _ in {1..3}; do
        measure check check "$file"
        measure open play checkers --friend <<<"collection $file"
        often $((steps / 2)) "$to_and_fro" 11-15 'explore on' | measure start play checkers --friend
        often $((steps / 2)) "$to_and_fro" "$opening" 'explore on' | measure deep play checkers --friend
        grep -q '^Next move' "$scratch/out"
        often $((steps / 2)) "$to_and_fro" 11-15 'find --year 1-9999' 'explore on' |
            measure narrowed play checkers --friend
        for i in "${!queries[@]}"; do
            often "$finds" "find ${queries[i]}" | measure "find$i" play checkers --friend
            grep -q 'matched\.$' "$scratch/out"
        done
        measure append play checkers --friend <<<$'9-13\n'"save --append $file"
    done
    printf '  %s of it: check %.2f s, collection %.2f s and %.0f MB, append %.2f s\n' "${copies}x" \
        "$(median check)" "$(median open)" "$(median start 2)" "$(median append)"
    echo "    a step with the explorer on: $(each start $steps) ms at the start," \
        "$(each narrowed $steps) ms there after a find, $(each deep $steps) ms at ply 8"
    for i in "${!queries[@]}"; do
        printf '    %6s ms  find %s\n' "$(each "find$i" $finds)" "${queries[i]}"
    done
done
