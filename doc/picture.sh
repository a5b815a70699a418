#!/usr/bin/env bash
# Prints a picture of the real program's screen, as SVG. It needs tmux.
#
#   doc/picture.sh > doc/screen.svg                           the README's picture
#   doc/picture.sh 40x16 light 'new checkers' 11-15 > x.svg   a size, a theme and lines to type
#
# NO_COLOR is heeded, TERMINAL is the program's TERM, and BACKRANK names the program if that is not
# build/backrank.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
program=$(realpath "${BACKRANK:-$here/../build/backrank}")
[[ $# -gt 0 ]] || set -- 140x44 dark 'pieces unicode' 'opponent friend' 'new checkers' \
    11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20 11-15 28-24 8-11 26-23 9-14 31-26 6-9 13x6 2x9 \
    26-22 1-6 'opponent computer' 'analysis on' 22
size=$1 theme=$2
shift 2

home=$(mktemp -d)
terminal() {
    tmux -u -S "$home/socket" -f /dev/null "$@"
}
trap 'while terminal send-keys C-d 2>/dev/null; do sleep 0.2; done; rm -rf "$home"' EXIT

# The program has caught up once it shows a word that is typed after all else.
catch_up() {
    terminal send-keys -l 'ready'
    until terminal capture-pane -p | grep -q 'ready$'; do sleep 0.1; done
    terminal send-keys C-u
    while terminal capture-pane -p | grep -q 'ready$'; do sleep 0.1; done
}

terminal new-session -d -x "${size%x*}" -y "${size#*x}" env -i HOME="$home" LANG=C.UTF-8 \
    TERM="${TERMINAL:-xterm-256color}" NO_COLOR="${NO_COLOR:-}" "$program" --seed 1 \; set status off
catch_up
for line in "$@"; do
    terminal send-keys -l -- "$line" \; send-keys Enter
done
catch_up
terminal capture-pane -p -e -N |
    LC_ALL=C awk -v columns="${size%x*}" -v rows="${size#*x}" -v theme="$theme" -f "$here/picture.awk"
