#!/usr/bin/env bash
# Times check and find on a large PDN archive beside gzip -1, and measures their memory.
# The archive is $ARCHIVE, by default ../shared/games/oca-2.0.pdn.
# shellcheck source=tests/bench/common.sh
. "$(dirname "$0")/common.sh"

archive=${ARCHIVE:-$(dirname "$0")/../../../shared/games/oca-2.0.pdn}
echo "Reading an archive"
if [[ ! -f $archive ]]; then
    echo "  (set ARCHIVE to a large PDN file of checkers games)"
    exit
fi

quietly() {
    "$@" 2>/dev/null
}

# Prints the median of the numbers in a file.
median() {
    sort -g "$1" | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'
}

# Prints the most memory that `check` takes on a file, in MB.
check_megabytes() {
    /usr/bin/time -f %M -o "$scratch/memory" "$backrank" check "$1" >/dev/null 2>&1 || true
    calculate %.1f "$(tail -n 1 "$scratch/memory") * 1024 / 1e6"
}

# Prints the seconds on the clock that a command takes, which is where a second core shows.
clock_seconds() {
    local TIMEFORMAT=%3R
    { time "$@" >/dev/null 2>&1; } 2>&1
}

# Runs take turns, so that a busy spell of the machine falls on them all.
for _ in {1..10}; do cat "$archive"; done >"$scratch/ten.pdn"
for round in {1..5}; do
    cpu_seconds gzip -1 -c "$archive" >>"$scratch/gzip"
    clock_seconds gzip -1 -c "$archive" >>"$scratch/gzip-clock"
    clock_seconds "$backrank" check "$archive" >>"$scratch/check-clock"
    cpu_seconds quietly taskset -c 0 "$backrank" check "$archive" >>"$scratch/one-core"
    cpu_seconds quietly "$backrank" find "$archive" --position B:W19,21,22,24-32:B1-10,12,15 \
        >>"$scratch/find"
    [[ $((round % 2)) -eq 0 ]] ||
        cpu_seconds quietly "$backrank" check "$scratch/ten.pdn" >>"$scratch/ten"
    cpu_seconds quietly "$backrank" check "$archive" >>"$scratch/check"
done
echo "  $(<"$scratch/out")"

gzip=$(median "$scratch/gzip")
check=$(median "$scratch/check")
printf '  %-20s %5.2f s\n' "gzip -1" "$gzip"
row() {
    printf '  %-20s %5.2f s %5.2f times %s\n' "$1" "$2" "$(calculate %f "$2 / $3")" "$4"
}
row check "$check" "$gzip" "gzip -1"
row "check, one core" "$(median "$scratch/one-core")" "$gzip" "gzip -1"
row "check, by the clock" "$(median "$scratch/check-clock")" "$(median "$scratch/gzip-clock")" \
    "gzip -1"
row "find --position" "$(median "$scratch/find")" "$gzip" "gzip -1"
row "check, ten copies" "$(median "$scratch/ten")" "$check" "one copy"

if [[ ! -x /usr/bin/time ]]; then
    echo "  (install the package time for the memory)"
    exit
fi
quietly "$backrank" convert "$archive" -o "$scratch/one.yaml"
for _ in {1..3}; do cat "$scratch/one.yaml" - <<<---; done >"$scratch/three.yaml"
echo "  Memory of check: PDN $(check_megabytes "$archive") MB," \
    "ten copies $(check_megabytes "$scratch/ten.pdn") MB;" \
    "YAML $(check_megabytes "$scratch/one.yaml") MB," \
    "three copies $(check_megabytes "$scratch/three.yaml") MB"
