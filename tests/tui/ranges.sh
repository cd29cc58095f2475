#!/usr/bin/env bash
# Narrowing every pane to an NVTX range.
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/tui/tmux.bash
. "$top/tests/tui/tmux.bash"
command -v sqlite3 >/dev/null || skip_all "making a database takes sqlite3"
mkdir night
sqlite3 night/ranges.sqlite <"$top/tests/data/views/ranges.sql"
cp "$top"/samples/baseline/report1_{cuda_gpu_kern,nvtx}_sum.csv night

start 80x24 --set ranges night
displays "at first every kernel counts" "Kernels · 4 · 100 ns"
press z
displays "z elsewhere says where it works" "in the NVTX view"
press v && type_text nvtx && press Enter
displays "the ranges are listed" "outer"
press z
displays "z keeps what the range launched" "Kernels · 2 · 50 ns"
displays "and the top line names it" "range outer"
rm night/ranges.sqlite
press 2 a a a
displays "another tab and grouping read no file again" "by shape"
press a a 7
displays "nor do the runs" "Runs · 1"
sqlite3 night/ranges.sqlite <"$top/tests/data/views/ranges.sql"
press 2
exports_as_shown narrowed.csv
press Escape z
displays "z again widens" "Kernels · 4 · 100 ns"
press . v && type_text nvtx && press Enter z
displays "summaries cannot be narrowed" "Narrowing needs"

start 80x24 --range outer night/report1_cuda_gpu_kern_sum.csv
displays "nor can they from the start" "arrowing to a range needs"

finish
