# shellcheck shell=bash
# Completion for profsift. Commands, views and flags are read from its --help, so they stay current.

# _profsift_listed HEADING HELP: the names under that heading.
_profsift_listed() {
	sed -n "/^$1/,/^\$/s/^  \([a-z][a-z-]*\( [a-z][a-z-]*\)\{0,1\}\)  .*/\1/p" <<<"$2"
}

_profsift() {
	local program=$1 current=$2 previous=$3 help commands command words=
	help=$("$program" --help 2>/dev/null)
	commands=$(_profsift_listed Commands "$help")
	command=$(grep -Fx -e "${COMP_WORDS[1]}" -e "${COMP_WORDS[*]:1:2}" <<<"$commands")
	case $previous in
	--format) words='text csv tsv markdown json' ;;
	--group) words='name base category shape launch' ;;
	--by) words='avg total' ;;
	--kind) words='bars columns pie lines' ;;
	--metric) words='read_speed write_speed' ;;
	--view | show) words=$(_profsift_listed Views "$help") ;;
	plot) words="diff $(_profsift_listed Views "$help")" ;;
	rules | compat) words=$(sed -n "s/^$previous //p" <<<"$commands") ;;
	esac
	if [[ $current == -* ]]; then
		# shellcheck disable=SC2086 # a command may be two words
		words=$("$program" $command --help 2>/dev/null | grep -o -- '--[a-z][a-z_-]*' | sort -u)
	elif ((COMP_CWORD == 1)); then
		words=$(cut -d' ' -f1 <<<"$commands" | uniq)
	fi
	mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
	if ((COMP_CWORD == 1)) && [[ $current != -* ]]; then
		compopt -o filenames 2>/dev/null
		mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$current")
	fi
}

complete -o default -F _profsift profsift
