#!/usr/bin/env bash
# Runs each batch command on some games and on ten times as many, and fails where that costs more
# than 15 times the CPU. $GAMES is the smaller count, by default 4,000 and at most 11,000.
# shellcheck source=tests/bench/common.sh
. "$(dirname "$0")/common.sh"

readonly games=${GAMES:-4000} limit=15 tries=3
readonly shapes=(same moves starts)

# generate SHAPE COUNT: games of Breakthrough that have the same moves, each its own moves, or each
# its own start. Names recur, as in a real archive, and some games have a tag that others lack.
generate() {
    awk -v shape="$1" -v count="$2" '
        # The files of three different pawns, as one of 336 orders.
        function pick(order, files,    left, i, at) {
            left = "abcdefgh"
            for (i = 0; i < 3; i++) {
                at = order % (8 - i) + 1
                order = int(order / (8 - i))
                files[i] = substr(left, at, 1)
                left = substr(left, 1, at - 1) substr(left, at + 1)
            }
        }
        function rank(bits, piece,    text, i) {
            for (i = 0; i < 8; i++)
                text = text (int(bits / 2 ^ i) % 2 ? piece : "1")
            for (i = 8; i > 1; i--)
                gsub(substr("11111111", 1, i), i, text)
            return text
        }
        BEGIN {
            for (n = 0; n < count; n++) {
                printf "[Date \"%d.01.01\"]\n[White \"w%d\"]\n[Black \"b%d\"]\n", 1900 + n % 97,
                    n % 251, n % 241
                printf "%s[Result \"1-0\"]\n[Variant \"Breakthrough\"]\n", n % 2 ? "[Round \"1\"]\n" : ""
                if (shape == "starts")
                    printf "[FEN \"8/pppppppp/%s/%s/%s/8/PPPPPPPP/8 w\"]\n", "8",
                        rank(n % 256, "p"), rank(int(n / 256) % 256, "P")
                pick(shape == "moves" ? n % 336 : 0, white)
                pick(shape == "moves" ? int(n / 336) : 0, black)
                for (i = 0; i < 3; i++)
                    printf "%d. %s2-%s3 %s7-%s6 ", i + 1, white[i], white[i], black[i], black[i]
                printf "%s*\n\n", n % 3 ? "" : "{note " n "} "
            }
        }'
}

# input SHAPE COUNT KIND: prints the path of such games, which are made when first asked for. KIND is
# a file's ending, `scenarios`, `folder` for a file a game, or `career` for as many results.
input() {
    local pdn=$scratch/$1-$2.pdn path=$scratch/$1-$2.$3
    [[ -f $pdn ]] || generate "$1" "$2" >"$pdn"
    [[ -e $path ]] || case $3 in
    scenarios)
        awk '/^result:/ { $0 = "name: s" NR "\nsteps: [{expect: {turn: white}}]" } 1' \
            "$(input "$1" "$2" yaml)" >"$path"
        ;;
    career)
        mkdir -p "$path/backrank"
        awk -v RS= 'NR == 1 { print "format: 1\nresults:" }
            { printf "  - {game: checkers, level: %d, result: %s, rated: true}\n", NR % 20 + 1,
                  NR % 3 ? "win" : "loss" }' "$pdn" >"$path/backrank/career.yaml"
        ;;
    folder)
        mkdir "$path"
        awk -v RS= -v to="$path/" '{ name = to NR ".pdn"; print >name; close(name) }' "$pdn"
        ;;
    *) "$backrank" convert "$pdn" -o "$path" 2>/dev/null ;;
    esac
    echo "$path"
}

# run_on PATH ARGUMENT...: runs the program on an input. `-o SELF` has it replace a copy of that.
# shellcheck disable=SC2317 # cpu_seconds calls it
run_on() {
    local words=("${@:2}" "$1") state=$XDG_STATE_HOME
    if [[ $1 == *.career ]]; then
        words=("${@:2}") state=$1
    elif [[ ${*: -1} == SELF ]]; then
        cp "$1" "$scratch/self.pdn"
        words=("${@:2:$#-2}" "$scratch/self.pdn" "$scratch/self.pdn")
    fi
    XDG_STATE_HOME=$state "$backrank" "${words[@]}" 2>"$scratch/errors" ||
        { head -n 3 "$scratch/errors" >&2 && exit 2; }
}

# scale SHARE KIND ARGUMENT...: prints a row. A costly command gets one in SHARE of the games.
# Other work on the machine only ever adds time, so a ratio that is too high is measured again.
scale() {
    local count=$((games / $1)) shape few many small large ratio try
    printf '  %-44.44s' "${*:3}$([[ $2 == pdn ]] || echo " ($2)")"
    for shape in "${shapes[@]}"; do
        few=$(input "$shape" "$count" "$2")
        many=$(input "$shape" $((10 * count)) "$2")
        for ((try = 0; try < tries; try++)); do
            small=$(cpu_seconds run_on "$few" "${@:3}")
            large=$(cpu_seconds run_on "$many" "${@:3}")
            ratio=$(calculate %.0f "$large / ($small > 0.001 ? $small : 0.001)")
            [[ $ratio -gt $limit ]] || break
        done
        printf ' %6.2f s %3d' "$large" "$ratio"
        [[ $ratio -le $limit ]] || status=1
    done
    echo
}

status=0
echo "Ten times the games: the CPU time, and its ratio"
printf '  %-44s %12s %12s %12s\n' "" "same moves" "own moves" "own starts"
scale 1 pdn check
scale 1 pdn check --json
scale 1 txt check
scale 4 yaml check
scale 1 pdn convert --to pdn
scale 1 pdn convert --to yaml
scale 1 pdn convert --to lines
scale 10 pdn convert --to html
scale 1 pdn convert --unique --to pdn
scale 1 pdn convert --merge --to pdn
scale 2 pdn convert --unique -o SELF
scale 2 pdn convert --merge -o SELF
scale 2 pdn find --player w1 -o SELF
scale 1 pdn find --duplicates
scale 1 pdn find --player w1 --year 1900-1950 --json
scale 1 pdn find --after a2-a3
scale 1 pdn find --summary --position "8/pppppppp/8/8/8/8/PPPPPPPP/8 w"
scale 20 folder convert --unique --to pdn
scale 10 scenarios run
scale 4 career stats
scale 400 pdn review --nodes 10 --jobs 1
[[ $status -eq 0 ]] || echo "  Some ratio is above $limit."
exit $status
