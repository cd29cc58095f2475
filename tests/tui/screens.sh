#!/usr/bin/env bash
# Saved screens of every kind of page, on the samples.
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/tui/tmux.bash
. "$top/tests/tui/tmux.bash"
cp -R "$top/samples" samples
chmod -R u+w samples
rm -r samples/{training,kernels}

start 80x24 --set baseline samples
looks_like overview "Memory · 4"
press 2 j j Enter
looks_like details "Total by run"
press q 5 l l l s s
looks_like metrics "Occupancy▲"
press p
looks_like chart "Metrics · "
press q 6
looks_like tuning "slower picks"
press Enter
looks_like candidates "Candidates"
press Enter
looks_like log "conv-tuning.log:"
press 2 b . d
looks_like diff "1 slower"
press 7 . .
looks_like ranks "8 ranks"
press 4
looks_like more-on-a-row "Total by run"
press v
looks_like views "Find:"
type_text iter
press Enter
looks_like iterations "median"
press '?'
looks_like help "Moving"
press q 1 S
looks_like sets "Sets"
type_text ranks
press Enter
looks_like overview-kernels-only "8 ranks"

start 200x40 --set baseline samples
looks_like overview-wide "Kernels by category"
start 40x10 --set baseline samples
looks_like overview-small "Kernels · 25"
press b . d
looks_like diff-small "slower"
run 80x24 "LC_ALL=C $PROFSIFT --set baseline samples"
looks_like overview-ascii "Memory . 4"

finish
