#!/usr/bin/env bash
# Times a player who starts with no tables, asks for a 6-piece ending to be solved, and accepts the
# offer: offer.sh [PROGRAM [POSITION]]. The default is Second Position, Gould's problem 2. Needs tmux.
# shellcheck source=tests/bench/common.sh
. "$(dirname "$0")/common.sh"

position=${2:-B:WK8,12,13:BK1,3,6}
export XDG_CONFIG_HOME=$scratch/config INPUTRC=/dev/null

window() {
    tmux -S "$scratch/socket" -f /dev/null "$@"
}
trap 'window kill-server; rm -rf "$scratch"' EXIT

# await PATTERN WHAT: waits for the screen to match, and says how long after the start that was.
await() {
    local deadline=$((SECONDS + 600))
    until window capture-pane -p | grep -Eq "$1"; do
        ((SECONDS < deadline)) || { window capture-pane -p && exit 1; }
        sleep 0.1
    done
    calculate "  %5.1f s  $2\n" "$EPOCHREALTIME - $started"
}

echo "From an empty cache to the exact answer for $position"
started=$EPOCHREALTIME
window new-session -d -x 120 -y 60 "$backrank" play checkers --friend --position "$position"
await '>' 'the prompt'
window send-keys solve Enter
await 'tables would settle it' 'the offer, which is accepted'
window send-keys tables Enter
await 'to move: (White wins|Black wins|a draw)' 'the value'
await 'wins in|a draw with' 'the length, if it has one'
