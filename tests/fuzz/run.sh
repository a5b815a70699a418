#!/usr/bin/env bash
# Builds the libFuzzer targets with clang, ASan and UBSan in build-fuzz, and runs each in turn
# for so many seconds of CPU time.
#
#     tests/fuzz/run.sh [SECONDS [TARGET...]]
#
# A target's corpus and any input that broke it are kept in build-fuzz/TARGET.
set -euo pipefail
top=$(realpath "$(dirname "$0")/../..")
build=$top/build-fuzz
seconds=${1:-600}
targets=("${@:2}")
[[ ${#targets[@]} -gt 0 ]] || targets=(pdn lines yaml positions moves uci prompt)
flags=(-O1 -g '-fsanitize=address,undefined' -fno-sanitize-recover=all)

build_library() {
    [[ -x $top/configure ]] || autoreconf -i "$top"
    mkdir -p "$build"
    [[ -f $build/Makefile ]] || (cd "$build" &&
        ../configure --quiet CC=clang CFLAGS="${flags[*]} -fsanitize=fuzzer-no-link")
    make -s -C "$build" libbackrank.a >/dev/null
}

build_target() {
    local libraries
    read -ra libraries <<<"$(sed -n 's/^LIBS = //p' "$build/Makefile")"
    clang "${flags[@]}" -fsanitize=fuzzer -pthread -I"$top/src" -o "$build/$1/target" \
        "$top/tests/fuzz/$1.c" "$top/tests/fuzz/fuzz.c" "$build/libbackrank.a" "${libraries[@]}"
}

seed() {
    local corpus=$build/$1/corpus
    case $1 in
    pdn) cp "$top"/tests/record/{files,as-written}/*.pdn "$corpus" ;;
    lines) cp "$top"/tests/record/{files,as-written}/*.txt "$corpus" ;;
    yaml) cp "$top"/tests/record/{files,as-written}/*.yaml "$corpus" ;;
    positions) printf 'W:W21-32:BK1,02.' >"$corpus/1" && printf 'p1p/3/3/PP1 b - 0' >"$corpus/2" ;;
    moves) printf 'B:W14,15,22,23:BK10\n10x19x10\ne2d3*\n11 - 15' >"$corpus/1" ;;
    uci) printf 'uci\nisready\nucinewgame\nposition startpos moves e2d3\ngo nodes 9\n' >"$corpus/1" ;;
    prompt)
        printf '%s\n' 'new checkers' 'opponent friend' 11 15 22-18 moves back 23-19 mainline undo redo \
            history 'position board' 'save a.pdn' 'load a.pdn' flip 'highlight on' resign help >"$corpus/1"
        printf '%s\n' 'new breakthrough' 'level easy' 'e2 d3' 'side black' go \
            first next last 'position pp/pp/2/PP/PP w' rules tips games quit >"$corpus/2"
        ;;
    esac
}

# libFuzzer's own limit is by the clock, which gives a busy machine less than was asked for.
limited() {
    ulimit -S -c 0 -t "$seconds"
    "$@"
}

# Runs in a scratch folder that is also its home, which is all that the prompt can write to.
run_target() {
    local folder=$build/$1 status=0
    mkdir "$folder/scratch"
    (cd "$folder/scratch" && HOME=$PWD XDG_STATE_HOME=$PWD XDG_CACHE_HOME=$PWD \
        limited ../target -timeout=60 -max_len=2048 \
        -dict="$top/tests/fuzz/words.dict" -artifact_prefix="$folder/" ../corpus </dev/null) \
        >"$folder/log" 2>&1 || status=$?
    if [[ $status -ne $((128 + $(kill -l XCPU))) ]]; then
        echo "$1: FAILED; see $folder/log"
        return 1
    fi
    echo "$1: no finding in $seconds s of CPU time and at least" \
        "$(sed -n 's/^#\([0-9]*\).*/\1/p' "$folder/log" | tail -n 1) runs"
}

build_library
failed=0
for target in "${targets[@]}"; do
    rm -rf "${build:?}/$target/scratch"
    mkdir -p "$build/$target/corpus"
    build_target "$target"
    seed "$target"
    run_target "$target" || failed=1
done
exit "$failed"
