# Bash completion for backrank. The commands and options come from the program's own help.

# Adds to COMPREPLY what fits $2 of the values that help shows as $1, such as "GAME|FILE".
_backrank_values() {
    local kind words=
    for kind in ${1//[^[:alnum:]]/ }; do
        case $kind in
        GAME) words+=' breakthrough checkers' ;;
        LEVEL) words+=' auto easy medium hard expert' ;;
        A | B | PLAYER) words+=' easy medium hard expert classic random' ;;
        SIDE) words+=' white black' ;;
        RESULT) words+=' white black draw unfinished' ;;
        FILE)
            compopt -o filenames 2>/dev/null
            mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
            ;;
        [[:lower:]]*) words+=" $kind" ;;
        esac
    done
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$words" -- "$2" | sort -u)
}

_backrank() {
    local program=${1/#\~/$HOME} current=${COMP_WORDS[COMP_CWORD]}
    local previous=${COMP_WORDS[COMP_CWORD - 1]} commands command='' word help value=''
    COMPREPLY=()
    # Bash splits --game=checkers into three words.
    [[ $current == = ]] && current=
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}

    commands=$("$program" --help 2>/dev/null | sed -n 's/^  \([a-z][a-z]*\)  .*/\1/p' | tr '\n' ' ')
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ -z $command && " $commands" == *" $word "* ]] && command=$word
    done
    help=$("$program" ${command:+"$command"} --help 2>/dev/null)
    if [[ $previous =~ ^-[a-z-]+$ ]]; then
        value=$(sed -En "s/^  (-., )?($previous|$previous, [^ ]+) ([^ ]+).*/\\3/p" <<<"$help")
    fi

    if [[ -n $value ]]; then
        _backrank_values "$value" "$current"
    elif [[ $current == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W \
            "$(sed -En 's/^  (-., )?(--[a-z-]+).*/\2/p' <<<"$help")" -- "$current")
    elif [[ -n $command ]]; then
        _backrank_values "$(sed -n "1s/^Usage: backrank $command//p" <<<"$help")" "$current"
    else
        _backrank_values "$commands" "$current"
    fi
}

complete -F _backrank backrank
