#!/usr/bin/env bash
# Usage: tests/install.sh TARBALL|GIT-URL
# Builds from a release or a clone, installs into an empty prefix, removes the source, and uses
# what was installed.
set -euo pipefail

origin=${1:?give a tarball from make dist, or the URL of a git repository}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix=$scratch/prefix

if [[ $origin == *.tar.gz ]]; then
    mkdir "$scratch/source"
    tar -xzf "$origin" -C "$scratch/source" --strip-components=1
else
    git clone -q "$origin" "$scratch/source"
    (cd "$scratch/source" && autoreconf -i 2>/dev/null)
fi
cd "$scratch/source"
./configure --quiet --prefix="$prefix" CFLAGS=-O1
make -s -j"$(nproc)" install DESTDIR="$scratch/stage" >/dev/null
[[ ! -e $prefix ]]
mv "$scratch/stage$prefix" "$prefix"
cd "$scratch"
rm -rf source

export PATH=$prefix/bin:$PATH HOME=$scratch
unset XDG_STATE_HOME XDG_CACHE_HOME
examples=$prefix/share/doc/backrank/examples

# Fails unless the standard input has a line that matches.
expect() {
    local text
    text=$(cat)
    grep -Eq -- "$1" <<<"$text" || {
        printf 'install.sh: nothing matches %s in:\n%s\n' "$1" "$text" >&2
        return 1
    }
}

# Prints each link of the pages below a folder that leads to no file.
broken_links() {
    local page target
    grep -rEo --include='*.md' --include=NEWS '\]\([^)#:]+[)#]' "$1" |
        while IFS=: read -r page target; do
            target=${target:2:${#target}-3}
            [[ -e ${page%/*}/$target ]] || echo "$page: $target is not installed"
        done
}

[[ $(ls "$prefix/bin") == backrank ]]
backrank --version | sed -n 1p | expect '^backrank [0-9]+\.[0-9]+'
broken_links "$prefix/share/doc/backrank" | diff /dev/null -
printf 'e2-e3\nsave game.yaml\n' | backrank play breakthrough --level expert --time 10ms >/dev/null
backrank check game.yaml --json | expect '"status":"legal".*"plies":2'
backrank run "$(grep -rl '^goal:' "$examples" | sort | sed -n 1p)" | expect '^ok 1'
printf 'solution\n' | backrank puzzle breakthrough | expect '[a-h][1-8][-x][a-h][1-8]'
groff -man -Tascii -P-cbou -ww "$prefix/share/man/man1/backrank.1" 2>warnings |
    expect 'backrank perft .*DEPTH'
diff /dev/null warnings
# shellcheck disable=SC2016 # the inner shell expands these
bash -c '. "$0"; COMP_WORDS=(backrank perf) COMP_CWORD=1; _backrank backrank; echo "${COMPREPLY[*]}"' \
    "$prefix/share/bash-completion/completions/backrank" | expect '^perft$'
echo "The installation from $origin works."
