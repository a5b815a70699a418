#!/usr/bin/env bash
# Fails if any of the C files that are named use each other in a circle, and lists those files.
# It reads their compiled symbols, so a function or a table that is only pointed to counts as used.
set -euo pipefail
export LC_ALL=C

top=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
touch "$scratch/defined" "$scratch/used"

for file; do
    ${CC:-cc} -std=c11 -O0 -w -I"$top/src" -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE \
        -c "$file" -o "$scratch/file.o"
    nm -P -g "$scratch/file.o" |
        awk -v file="$file" -v to="$scratch" '{ print $1, file >>(to ($2 == "U" ? "/used" : "/defined")) }'
done

join <(sort "$scratch/used") <(sort "$scratch/defined") | cut -d ' ' -f 2,3 | tsort >/dev/null
