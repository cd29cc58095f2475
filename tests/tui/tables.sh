#!/usr/bin/env bash
# Sorting, searching, filtering, columns, runs, and that an export equals its `show` command.
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/tui/tmux.bash
. "$top/tests/tui/tmux.bash"
cp -R "$top/samples" samples
chmod -R u+w samples
rm -r samples/kernels

start 80x24 samples/baseline
displays "it opens on the runs of the folder" "5 runs"
check_eq "and says when it is idle" idle "$(term display -p -t screen '#{pane_title}')"
press 2
exports_as_shown kernels.csv
check "an untouched view exports as plain show does" \
	cmp exported <("$PROFSIFT" show kernels --format csv samples/baseline)

press / && type_text 'AdamFunctor' && press Enter y
displays "search looks at full names" "clipboard: the full name."
copied() {
	[[ $(term show-buffer) == *"$1"* ]]
}
check "y copies through OSC 52" eventually copied AdamFunctor
press C
displays "C shows an ncu command" "--kernel-name 'regex:^multi_tensor_apply_kernel\$'"

press '&' && type_text 'total>500ms'
displays "the filter follows the typing" "& total>500ms: 4 of 25"
press C-u && type_text 'flash('
displays "a half-typed filter keeps the last good rows" "& flash: 4 of 25"
press BSpace C-a && type_text '!' && press Enter
displays "a filter can exclude" "& !flash: 21 of 25"
press l l l s s
displays "s sorts by the column under the cursor, and again reverses" "Calls▲"
press Space j Space
displays "Space selects rows" "2 selected"
exports_as_shown picked.json
check_eq "only the selected rows are exported" 2 "$(grep -c '"name"' exported)"
press Escape
lacks "Esc clears the selection" "selected"
press Escape
displays "Esc then clears the filter" "Kernels · 25"
press - c && type_text 'max_ns' && press Enter
exports_as_shown columns.tsv
check_eq "a hidden column is not exported" 0 "$(head -n 1 exported | grep -c calls)"
press a a
displays "a changes the grouping" "Kernels by category"
exports_as_shown categories.svg

press 7 x
displays "x leaves a run out" "4 of 5 runs"
press 3
exports_as_shown api.csv
check_eq "and so out of the means" 4 "$(sed -n 2p exported | cut -d, -f4)"
press 7 x
lacks "x puts it back" "4 of 5"

echo precious >old.csv
press 3 e C-u && type_text ol && press Tab Enter
displays "Tab completes a path, and overwriting is asked about" "old.csv exists. Overwrite it?"
press n e C-u && type_text samples/baseline/report1_cuda_api_sum.csv && press Enter
displays "an input is never the target" "is one of the inputs"
check_eq "a declined export changes nothing" precious "$(<old.csv)"
rm samples/baseline/report5_*
press r
displays "r notices files that have gone" "4 runs"
press q
displays "q quits" "status 0"

start 80x24 --set baseline samples
displays "several sets" "set baseline (1/"
press 5 s '&' && type_text gemm && press Enter
exports_as_shown metrics.csv
check_eq "a filtered view exports its rows" 4 "$(wc -l <exported)"
press 2 b . d
exports_as_shown diff.md
check_contains "the diff opens with its verdict" "1 slower" exported
press 6 Enter
exports_as_shown candidates.csv

press 2 g Enter / && type_text 'waves per' && press Enter
displays "details can be searched" "›Waves Per SM"
press '?'
lacks "? opens the help over them" "›Waves Per SM"
press '?'
displays "? closes the help that it opened" "›Waves Per SM"

start 80x24 samples/baseline
press 2 '&' && type_text Adam && press Enter Escape
displays "clearing a filter keeps the cursor on its row" "7/25"
press '&' && type_text gemm
lacks "another filter moves it" "7/25"
press Escape
displays "so does giving one up" "Kernels · 25 · 3.67 s"
displays "on the same row" "7/25"
press Space '&' && type_text gemm && press Enter
displays "a filter hides the selected row" "& gemm:"
press 7 x
displays "the model changes" "3 of 4 runs"
press x 2
displays "a selected row that a filter hides outlasts a reload" "1 selected"
press c && type_text calls && press Tab
displays "a column is switched off in the list" "[ ] calls"
press Escape e C-u && type_text kept.csv && press Enter
displays "after Esc in the list of columns" "Wrote"
check_contains "they are as they were" ,calls, kept.csv

start 80x24 samples/baseline
press 7 j
displays "the room under a short table follows the cursor" "report2_cuda_api_sum.csv"
press '&' && type_text report4
displays "also while a filter is typed" "report4_cuda_api_sum.csv"

start 80x24 --group shape samples/trace
displays "a grouping by shape opens on the Kernels tab" "Kernels by shape"
press 1
displays "and the Overview shows it beside the other panes" "─ Memory · 2"
displays "with the same grouping" "Kernels by shape"

finish
