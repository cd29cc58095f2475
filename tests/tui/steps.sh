#!/usr/bin/env bash
# The Steps tab, its tree, and the ways down from it.
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/tui/tmux.bash
. "$top/tests/tui/tmux.bash"
cp -R "$top/samples/training" .

cursor_is() {
	settle
	screen_text | tail -n 2 | head -n 1 >foot
	check_contains "$1" "$2" foot
}

start 80x24 training
press 8
displays "one key gives the step without its warm-up" "step 40.7 ms"
displays "and its phases" "▸ backward"
displays "the late rank" " late "
displays "and why the GPUs are idle" "enumerate(DataLoader)"
exports_as_shown tree.csv

press j Enter
displays "a phase leads to its kernels" "8 Steps  › backward"
displays "of the steady steps" "all steady steps"
lacks "and to no others" "flash_fwd"
exports_as_shown backward.csv
press Escape l
displays "l unfolds the row that Esc came back to" "▾ backward"
press h
displays "h folds it" "▸ backward"
press o
cursor_is "o goes down the heaviest path to a kernel" "nccl"
press I
displays "I puts the kernels on top" "Inverted tree"
press I / && type_text flash_fwd && press Enter
displays "a search unfolds what hides its match" "▾ forward"

press Tab Enter
displays "the late rank leads to its idle time" "─ Idle time · "
press Enter
displays "and a cause to its gaps" "─ Gaps · "
exports_as_shown gaps.csv
press Escape j j Enter
settle
check "also one without a host" screen_matches 'Gaps · [1-9][0-9]* of [0-9]+ · queue'
press Escape Escape Tab Tab j Enter
displays "a step leads to its own tree" "› step 2"

start 200x50 training
press 8
settle
check "a wide screen has the others beside the tree" screen_matches 'Tree · step[^'$'\n'']*Devices'

printf '%s\n' 'Start (ns),Duration (ns),GrdX,GrdY,GrdZ,BlkX,BlkY,BlkZ,Device,Strm,Name' \
	'0,100,1,1,1,32,1,1,GPU (0),7,scale' '400,100,1,1,1,32,1,1,GPU (0),7,add' >once_cuda_gpu_trace.csv
start 80x24 once_cuda_gpu_trace.csv
press 8
displays "a run without steps shows the whole of it" "Idle time · 1 · 300 ns"
lacks "and does not speak of them" "steady"

finish
