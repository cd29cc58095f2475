# shellcheck shell=bash
# Drives the screen in a private tmux. Nothing sleeps for a fixed time: each step waits for text.

command -v tmux >/dev/null || skip_all "tmux is not installed"

term() {
	tmux -u -f /dev/null -L test "$@"
}

# Killed outright: a hang-up that arrives during LeakSanitizer's check at exit makes that spin.
close_window() {
	local leader
	if leader=$(term list-panes -t screen -F '#{pane_pid}' 2>/dev/null); then
		pkill -KILL -s "$leader"
		term kill-session -t screen 2>/dev/null
	fi
}

at_exit 'close_window; term kill-server 2>/dev/null'
term start-server \; set-option -g exit-empty off \; set-option -g escape-time 0 \; \
	set-option -g set-clipboard on \; set-option -g status off

# run WIDTHxHEIGHT SHELL_COMMAND: in a new window, which then shows the exit status.
run() {
	can_settle=
	close_window
	term new-session -d -s screen -x "${1%x*}" -y "${1#*x}" -c "$PWD" \
		bash --norc -c "$2; echo \"status \$?\"; read -r"
}

# start WIDTHxHEIGHT ARGUMENT...: the program itself. Returns once it takes keys, or has ended.
start() {
	local size=$1
	shift
	run "$size" "$(printf '%q ' "$PROFSIFT" "$@")"
	eventually screen_matches '\? help|status [0-9]'
	can_settle=1
}

press() {
	term send-keys -t screen "$@"
}

type_text() {
	term send-keys -t screen -l -- "$1"
}

screen_text() {
	term capture-pane -p -t screen
}

is_idle_or_gone() {
	[[ $(term display -p -t screen '#{pane_title} #{alternate_on}') != "busy 1" ]]
}

# settle: waits until a program that `start` began has handled every key so far, or has ended.
settle() {
	[[ $can_settle ]] || return 0
	term select-pane -t screen -T busy
	is_idle_or_gone && return
	type_text $'\e[999~'
	eventually is_idle_or_gone
}

screen_has() {
	[[ $(screen_text) == *"$1"* ]]
}

screen_lacks() {
	! screen_has "$1"
}

screen_matches() {
	[[ $(screen_text) =~ $1 ]]
}

saved_screen_has() {
	screen_text >screen.txt
	grep -qF -- "$1" screen.txt
}

# displays DESCRIPTION TEXT: once every key is handled. The text may still take a while to come.
displays() {
	settle
	eventually saved_screen_has "$2"
	check_contains "$1" "$2" screen.txt
}

# lacks DESCRIPTION TEXT: once every key is handled.
lacks() {
	settle
	check_eq "$1" "" "$(screen_text | grep -F -- "$2")"
}

screen_is() {
	screen_text | cmp -s - "$1"
}

# looks_like NAME TEXT: once TEXT is there, the screen comes to equal tests/golden/screens/NAME.
looks_like() {
	displays "the screen $1 appears" "$2"
	if [[ ${UPDATE_GOLDEN:-} != 1 ]]; then
		# shellcheck disable=SC2154
		eventually screen_is "$top/tests/golden/screens/$1"
	fi
	check_golden "screens/$1" screen_text
}

# The command under "The same from a shell:", which the screen cuts only at its edge.
shown_command() {
	screen_text | sed -n '/The same from a shell:/,$p' | sed '1d;$d' |
		awk -v width="$1" '{ printf "%-" width "s", $0 }'
}

# exports_as_shown NAME: the file, and the command that the screen then shows, agree.
exports_as_shown() {
	press e C-u
	type_text "$1"
	press Enter
	displays "$1 is written" "to $1. The same from a shell:"
	mv "$1" exported
	PATH=${PROFSIFT%/*}:$PATH bash -c "$(shown_command 80)" >printed 2>/dev/null
	[[ -e $1 ]] && mv "$1" printed
	check "$1 equals the output of its command" cmp exported printed
}
