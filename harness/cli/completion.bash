# Completion for runback. Commands and flags come from its --help, so they are never out of date.
# shellcheck shell=bash

_runback() {
    local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} help value choices=
    local agents='adaptive random yomi frequent repeat match idle'
    if ((COMP_CWORD == 1)); then
        choices="$("$program" --help | sed -n 's/^  \([a-z]*\)  .*/\1/p') --help --version"
    else
        help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null)
        value=$(awk -v flag="$before" '/^  -/ { sub(/^  (-., )?/, ""); split($0, words, / /); if (words[1] == flag) print words[2] }' <<<"$help")
        case $before:$value:$word in
        --game:*) choices='duel brawl' ;;
        --mode:*) choices='decisions shadow takeover ghost' ;;
        --view:*) choices='bodies shapes both' ;;
        --inconclusive:*) choices='pass fail' ;;
        --vs:*) choices="$agents personas rivals" ;;
        *:AGENT*) choices=$agents ;;
        *::-*) choices="$(sed -n 's/^  \(-., \)\{0,1\}\(--[a-z0-9-]*\).*/\2/p' <<<"$help") --help" ;;
        *::*) [[ $help != *"usage: runback ${COMP_WORDS[1]} AGENT"* ]] || choices=$agents ;;
        esac
    fi
    # shellcheck disable=SC2207 # no choice holds a space, and old shells lack mapfile
    COMPREPLY=($(compgen -W "$choices" -- "$word"))
}

# With no match, the shell offers files.
complete -o default -F _runback runback
