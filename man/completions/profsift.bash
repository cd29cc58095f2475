# shellcheck shell=bash
# Completion for profsift, which lists the words itself from its tables of commands and options.

_profsift() {
	mapfile -t COMPREPLY < <("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null | cut -f1)
	if ((COMP_CWORD == 1)) && [[ $2 != -* ]]; then
		compopt -o filenames 2>/dev/null
		mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
	fi
}

complete -o default -F _profsift profsift
