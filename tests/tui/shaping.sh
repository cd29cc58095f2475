#!/usr/bin/env bash
# Grouping, pivoting and extracting on the screen, and sets side by side.
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/tui/tmux.bash
. "$top/tests/tui/tmux.bash"

# In set nN, the two GEMMs take N and 2N µs, and the softmax 10 µs.
mkdir sweep
for n in 1 2 3 4 5 6 7 8 16; do
	mkdir "sweep/n$n"
	{
		echo 'Time (%),Total Time (ns),Instances,Avg (ns),Name'
		echo "1,${n}000,1,${n}000,sgemm_64x64"
		echo "1,$((2 * n))000,1,$((2 * n))000,sgemm_128x64"
		echo "1,10000,1,10000,softmax_forward"
	} >"sweep/n$n/app_cuda_gpu_kern_sum.csv"
done

row_is() {
	settle
	screen_text | grep -m 1 "^│ $2 " | tr -s ' ' >row
	check_contains "$1" "$3" row
}

start 80x24 sweep
displays "more than eight sets open side by side" "9 sets"
row_is "each with its change" sgemm_64x64 "│ sgemm_64x64 1.00 µs 2.00 µs +100% 3.00 µs +200%"
press a a
row_is "two keys give a category a row and a set a column" GEMM "│ GEMM 3.00 µs 6.00 µs +100%"
exports_as_shown categories.csv
"$PROFSIFT" show kernels --group category --pivot set --format csv sweep >wanted
check "which is what show gives" cmp wanted exported

press l b
displays "b makes the set under the cursor the base" "against n2"
row_is "and the changes follow" GEMM "│ GEMM 6.00 µs 3.00 µs -50%"
exports_as_shown rebased.txt
press Enter
displays "Enter on a row lists it set by set" "9 of 18"
press Escape '|'
displays "| leaves for the set under the cursor" "set n2 (2/9, base)"

start 80x24 --set n4 sweep
press 2 B
displays "B on a measured column asks for another" "Group by which column?"
type_text categ && press Enter
displays "the trail names the grouping" "› by category"
row_is "a group has the sum of its rows" GEMM "│ GEMM 2 12.0 µs"
exports_as_shown groups.csv
press Enter
displays "Enter on a group shows its rows" "sgemm_128x64"
lacks "and no others" "softmax"
exports_as_shown members.csv
press Escape P
type_text set && press Enter
row_is "a pivot on the set takes in all sets" GEMM "│ GEMM 3.00 µs 6.00 µs"
press P
type_text calls && press Enter
row_is "P in a pivot chooses its cells" GEMM "│ GEMM 2 2 0%"
exports_as_shown calls.csv

press 2 '&' && type_text gemm && press Enter h E
type_text '_(\d+)' && press Enter
displays "a pattern without a named group is refused" "needs a named group"
lacks "and opens no page" "parts of"
press E && type_text '_(?<tile>\d+)' && press Enter
displays "E makes a column of each named group" "tile"
press P && type_text tile && press Enter
displays "to pivot on" "Total by tile"
exports_as_shown tiles.csv

start 80x24 --set n4 sweep
press 2 J && type_text n2 && press Tab C-u && type_text n4 && press Tab Enter
displays "J joins the sets that are ticked" "/8) · 2 runs"
row_is "which are then averaged" sgemm_64x64 "│ sgemm_64x64 3.00 µs"
exports_as_shown joined.csv
press X
displays "X gives each run a set" "/9) · 1 run"
exports_as_shown split.csv
press U
displays "U takes the last edit back" "/8) · 2 runs"
press U v && type_text sets && press Enter j Space Space Space J
displays "in the table of sets, J joins those that are selected" "Joined 3 sets"
displays "which leaves fewer" "Sets · 7"

start 80x24 --pivot sett sweep
displays "a pivot that cannot be made says why" "unknown column 'sett'"

finish
