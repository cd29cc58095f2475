#!/usr/bin/env bash
# Enter on a row of a diff opens a finer diff of the same sides.
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/tui/tmux.bash
. "$top/tests/tui/tmux.bash"

mkdir logs
cp "$top/samples/logs/conv-tuning.log" logs/old.log
sed 's/cost:0.740/cost:0.940/' logs/old.log >logs/new.log
start 80x24 logs
press d
displays "a tuning diff says where Enter leads" "Enter candidates"
press Enter
displays "to both sides' candidates of that problem" "over 5 matched candidates"
exports_as_shown candidates.csv

cp "$top"/samples/training/node0_41200* before.json.gz
cp "$top"/samples/training/node1_41214* after.json.gz
start 80x24 --split before.json.gz after.json.gz
press v && type_text steps && press Enter d
displays "the steps have a diff" "Enter tree"
press Enter
displays "that leads to the tree's" "Δ GPU"
press j Enter
displays "and a path to its kernels'" "Base avg"
exports_as_shown kernels.csv
check_contains "which are those below that path" "ncclDevKernel" exported
check_eq "and no others" "" "$(grep flash_fwd exported)"

finish
