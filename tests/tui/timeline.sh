#!/usr/bin/env bash
# The timeline on the screen: saved screens, the ways in and out, and random keys from SEED.
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/tui/tmux.bash
. "$top/tests/tui/tmux.bash"
cp -R "$top/samples/training" "$top/samples/baseline" .

start 80x24 training
press 9
looks_like timeline-ranks "lined up on their collectives"
press Enter
looks_like timeline-unfolded "stream 7"
press ']'
looks_like timeline-gap "gap 1 of"
press ']'
displays "] goes on to the next longest" "gap 2 of"
press BSpace BSpace '}'
displays "} goes to the next step" "Timeline · step 3 "
press / && type_text flash && press Enter
press f - - o
looks_like timeline-zoomed "Runs    flash"
press o
displays "o comes back to the kernel" "from the start of its call"
press Space l l
displays "Space measures" "Span "
exports_as_shown window.csv
exports_as_shown window.svg

press z
displays "z narrows the tables" "Only what starts from"
displays "which the header says" "range "
press z
lacks "and widens them" "range "

press 2 T
displays "T shows a kernel's longest launch" "This is the longest of its name."
displays "with the cursor on it" "from the start of its call"
press Escape
displays "Esc comes back" "Kernels · "
press v && type_text launches && press Enter T
displays "T shows a launch" "from the start of its call"
press Escape v && type_text steps && press Enter j j j j T
displays "a step" "Timeline · step 5 "
press Escape v && type_text gaps && press Enter j Enter
displays "and Enter a gap" "gap 2 of"

start 200x60 training
press 9 + +
looks_like timeline-wide "a cell"

run 80x24 "LC_ALL=C $(printf %q "$PROFSIFT") training"
eventually screen_has "? help"
press 9 Enter
looks_like timeline-ascii "stream 7"

start 80x24 baseline
press 9
displays "a summary is told what to capture" "nsys profile"

keys=(h l h l j k j k H L '<' '>' g G + + - f '=' '[' ']' '{' '}' o Space '#' n N Enter Enter Escape
	BSpace NPage PPage i y Y z T r d x b S '|' ',' 2 8 9 9 9 9)
RANDOM=${SEED:-1}
start 80x24 training
for ((round = 0; round < 20; round++)); do
	batch=()
	for ((i = 0; i < 40; i++)); do
		batch+=("${keys[RANDOM % ${#keys[@]}]}")
	done
	press -- 9 "${batch[@]}" Escape Escape
	term resize-window -t screen -x $((1 + RANDOM % 200)) -y $((1 + RANDOM % 60))
	settle
done
term resize-window -t screen -x 80 -y 24
press Escape 9 '='
displays "after random keys it still answers" "whole run"
press C-c
displays "and ends well" "status 0"

finish
