#!/usr/bin/env bash
# Counts the key moves that `analyze` finds: problems.sh PROGRAM FILE. After a heading, each line of
# the file has a position, a tab, and the right moves with spaces between. LIMIT changes the limit.
# shellcheck source=tests/bench/common.sh
. "$(dirname "$0")/common.sh"

problems=${2:?Usage: $0 PROGRAM FILE}
read -ra limit <<<"${LIMIT:---time 10s}"

found=0 total=0
echo "Analysing with ${limit[*]} on one thread"
"$backrank" endgames build 4 >/dev/null
while IFS=$'\t' read -r position keys _; do
    seconds=$(cpu_seconds "$backrank" analyze --json --threads 1 "${limit[@]}" --position "$position")
    read -r move score < <(sed -E 's/^\{"move":"([^"]*)","score":(-?[0-9]+).*/\1 \2/' "$scratch/out")
    verdict=missed
    if [[ " $keys " == *" $move "* ]]; then
        verdict=found found=$((found + 1))
    fi
    total=$((total + 1))
    printf '  %3d %-6s %-8s %6d %6.1f s of CPU\n' "$total" "$verdict" "$move" "$score" "$seconds"
done < <(tail -n +2 "$problems" | tr -d '\r' | grep .)
echo "  $found of $total key moves"
