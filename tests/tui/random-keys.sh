#!/usr/bin/env bash
# Thousands of random keys and resizes, from SEED. Under the sanitizers, any report fails the script.
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/tui/tmux.bash
. "$top/tests/tui/tmux.bash"
cp -R "$top/samples" samples

# Without q and ^C, which would end it early, or / and ~, with which an export could leave this folder.
keys=(j j k h l l g G NPage PPage C-d C-u 1 2 2 3 4 5 6 7 Tab BTab v '!' Enter Enter Enter i Escape Escape
	Escape s '<' '>' n N '&' c - a t Space p ',' S b d x z m w F e y Y C r '?' B P E '|' J X U o I 8 9 0 BSpace
	Up Down C-w C-a '(' é)
RANDOM=${SEED:-1}
start 80x24 --set baseline samples
displays "it starts" "Kernels · 25"
for ((round = 0; round < 60; round++)); do
	batch=()
	for ((i = 0; i < 50; i++)); do
		batch+=("${keys[RANDOM % ${#keys[@]}]}")
	done
	press -- "${batch[@]}" Escape Escape 2 . / e Enter
	term resize-window -t screen -x $((1 + RANDOM % 180)) -y $((1 + RANDOM % 50))
done
term resize-window -t screen -x 80 -y 24
# Keys are taken in order, so this text shows once all the others have been.
press Escape Escape v && type_text 'the end'
displays "it still answers" "Find: the end"
press Escape
# While the files are followed, a ^C may only cancel a slow reload.
eventually eval 'screen_has "status " || { press C-c; screen_has "status "; }'
displays "and ends well" "status 0"

finish
