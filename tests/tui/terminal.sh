#!/usr/bin/env bash
# The terminal: odd kinds, resizes, signals, and being given back as it was.
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/tui/tmux.bash
. "$top/tests/tui/tmux.bash"
folder=$top/samples/baseline
program=$(printf '%q ' "$PROFSIFT" "$folder")

for kind in xterm-256color screen tmux-256color vt100 no-such-terminal; do
	run 80x24 "TERM=$kind $program"
	displays "TERM=$kind gets the screen" "Kernels · 25"
	press Down
	displays "and its arrow keys" "2/25"
	press q
	displays "and ends well" "status 0"
done
run 200x60 "TERM=dumb $program"
displays "a dumb terminal ends well" "status 0"
displays "with the first view as text" "flash_fwd_kernel"
run 80x24 "LC_ALL= LC_CTYPE= LANG=C $program"
displays "LANG=C gets the screen" "q quit"
check_eq "in ASCII" 0 "$(screen_text | LC_ALL=C grep -c '[^ -~]')"
run 80x24 "LC_ALL=xx_XX.UTF-8 $program 2>/dev/null"
displays "a UTF-8 locale that is not installed still gets UTF-8" "┌─ Kernels · 25"
run 80x24 "env -u TERM $program"
displays "no TERM at all gets the screen" "Kernels · 25"

# colours_with ENVIRONMENT: the foreground colours on the first screen.
colours_with() {
	run 80x24 "$1 $program"
	eventually screen_has "Summed GPU time"
	term capture-pane -e -p -t screen | grep -oE '[[;]3([1-7]|8;5;[0-9]+)m' | tr -d '[m' |
		sed 's/.*;//' | sort -nu | xargs
}
check_eq "256 colours give those that suit any background" "32 166 244" \
	"$(colours_with TERM=xterm-256color)"
check_eq "8 colours give cyan, and magenta to warn" "35 36" "$(colours_with TERM=xterm)"
check_eq "NO_COLOR gives none" "" "$(colours_with 'NO_COLOR=1 TERM=xterm-256color')"

run 80x24 "cat $(printf '%q' "$folder")/report1_cuda_gpu_kern_sum.csv | $PROFSIFT -"
displays "data can come on standard input" "Kernels · 25"
press G
displays "with keys from the terminal" "25/25"

printf 'Time (%%),Total Time (ns),Instances,Name\n60.0,60,1,矩阵乘法\n30.0,30,1,cafe\xcc\x81\n10.0,10,1,a\x07b\n' >wide.csv
start 80x24 wide.csv
displays "control characters are replaced" "a?b"
check_eq "wide and combining characters keep the columns straight" 80 \
	"$(screen_text | grep -E '矩阵.*ns|caf.*ns' | while IFS= read -r line; do wc -L <<<"$line"; done | sort -u)"

start 80x24 "$folder"
displays "before a resize" "Kernels · 25"
press 2 '&' && type_text flash
for size in 10x3 1x1 200x60 100x30; do
	term resize-window -t screen -x "${size%x*}" -y "${size#*x}"
done
displays "a resize keeps the typed text" "Filter: flash"
displays "and the view" "& flash: 4 of 25"
width_is() {
	(($(screen_text | wc -L) == $1))
}
check "and uses the new width" eventually width_is 100

# shellcheck disable=SC2016
restoring='stty -g >before; bash -c "echo \$\$ >pid; exec '"$program"'"; echo "ended $?"; stty -g >after'
run 80x24 "$restoring"
displays "before a signal" "Kernels · 25"
kill -TERM "$(<pid)"
displays "SIGTERM ends it" "ended 143"
displays "and the shell goes on" "status 0"
check "with the terminal's modes restored" cmp before after
check_eq "and its own screen" 0 "$(term display -p -t screen '#{alternate_on}')"

run 80x24 "trap '' HUP; $restoring"
displays "before a dropped connection" "Kernels · 25"
term kill-session -t screen
check "it exits even where hang-ups are ignored" eventually eval "! grep -qv ') Z' /proc/$(<pid)/stat 2>/dev/null"

run 80x24 "PS1='shell> ' bash --norc -i"
type_text "$program" && press Enter
displays "before a suspend" "Kernels · 25"
press / && type_text typed && press C-z
displays "^Z suspends, even in a prompt" "Stopped"
check_eq "to the shell's own screen" 0 "$(term display -p -t screen '#{alternate_on}')"
type_text fg && press Enter
displays "fg resumes where it was" "/typed"
press C-c j
displays "with the keys working" "2/25"

mkdir empty
start 80x24 empty
displays "nothing to read is an error" "status 2"

if [[ ! $SANITIZERS ]]; then
	{ echo 'Time (%),Total Time (ns),Instances,Name' && seq 400000 | sed 's/.*/1.0,1,1,k&/'; } >many.csv
	run 80x24 "(ulimit -v 65536; exec $PROFSIFT --jobs 1 many.csv)"
	displays "running out of memory is told after the screen has gone" "profsift: out of memory"
	check_eq "which it has" 0 "$(term display -p -t screen '#{alternate_on}')"
fi

finish
