#!/usr/bin/env bash
# From a kernel to its source lines, its instructions and its roofline.
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/tui/tmux.bash
. "$top/tests/tui/tmux.bash"
cp -R "$top/samples/kernels" kernels

start 80x24 kernels
press j L
looks_like source "Source · matmul.cu"
press ']'
displays "] goes to the next hottest line" "#2 · 78% of its samples: the queue that mostly"
press '[' '['
displays "[ stops at the hottest" "This is the hottest line."
press Enter
displays "Enter lists the line's instructions" "LDS R20, [R12]"
displays "with their problem in full" "bank conflicts 32×"
lacks "and no others" "BAR.SYNC"
exports_as_shown line.csv
press q q R
looks_like roofline "fp32 59.3 TFLOP/s"
press Escape
displays "under the chart is the memory traffic" "L2 ↔ DRAM    50.3 MB read · 16.8 MB written"
press v && type_text "source" && press Enter j Enter
displays "a hot line leads to its place in the file" "#2 · 70% of its samples: waiting out the fixed"
press 5 Enter Enter
displays "Enter goes from a kernel through its details to its source" "Source · matmul.cu"
press q L
displays "and so does L" "Source · matmul.cu"
press 0 Enter
displays "a finding on waste leads to the lines that have it" "uncoalesced 6.6×"

lines=('"Kernel Name","k"' '"Address","Source","# Samples","Instructions Executed"')
for ((i = 1; i <= 60; i++)); do
	lines+=("$(printf '"0x%x0","OP%d","%d","1"' "$i" "$i" $((i == 50 ? 500 : 1)))")
done
printf '%s\n' "${lines[@]}" >long.csv
start 80x24 long.csv
press Enter
displays "instructions open on the hottest" "50/60"

mkdir src
printf 'first line\nsecond line\n' >src/k.cu
printf '%s\n' '"File Path","/far/k.cu"' '"Function Name","k"' \
	'"Line No","Source","Address","Source","Instructions Executed"' '"2","","-","-","1"' \
	'"","","0x10","NOP","1"' >page.csv
start 80x24 page.csv
press L
displays "the way to missing text is named" "--source-dir DIR"
press a && type_text src && press Enter
displays "a takes it from a folder" "1 first line"

for version in first second; do
	cp kernels/matmul.ncu-rep "a_name_so_long_that_only_its_end_tells_the_${version}_version.ncu-rep"
done
start 80x24 a_name_so_long_*
press 2 S
displays "a list of sets keeps the ends of their names" "second_version  Kernels"
press Escape '|'
displays "and so do their columns" "first_version  …"

start 80x24 "$top/samples/metrics"
press L
displays "without counters, L says what to capture" "profile it with ncu --set full"

finish
