#!/usr/bin/env bash
# Choosing sets, and the diffs of times, metrics and tuning logs.
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/tui/tmux.bash
. "$top/tests/tui/tmux.bash"
cp -R "$top/samples" samples
chmod -R u+w samples

start 80x24 samples
press 2 S && type_text chan && press Enter
displays "S goes to a set by name" "set changed (2/5)"
displays "a cursor at the top stays there" " 1/25"
press d
displays "d asks for a base if there is none" "Choose the base"
type_text base && press Enter
displays "a title too long for its edge goes on below" "└─ overall 3.67 s → 3.74 s (+1.9%)"
press ,
displays "a diff steps over its own base" "set trace"

mkdir metrics
cp samples/metrics/train.csv metrics/new.csv
sed 's/"255"/"128"/' metrics/new.csv >metrics/old.csv
start 80x24 --sms 132 --threads-per-sm 2048 metrics
press d
displays "of two sets, d compares one with the other" "Metrics vs old"
press v && type_text event-cost && press Enter
displays "an error names the key, not the flag" "press a and choose"
displays "a view that was opened from another offers the way back" "q back"
press a && type_text flash_fwd && press Enter
displays "the marker is picked from a list" "Cost per event · 12"

mkdir logs
cp samples/logs/conv-tuning.log logs/old.log
sed 's/cost:0.740/cost:0.940/' logs/old.log >logs/new.log
start 80x24 logs
displays "among several logs, the row's own is named" "logs/new.log"
press d
displays "d compares two logs" "new.log vs old.log · 1 slower"
press j y
displays "after other keys" "clipboard"
displays "its remark is still there" "noise cannot be measured"
exports_as_shown tuning-diff.csv

long=a_set_whose_name_is_far_too_long_for_the_header_of_a_small_terminal
mv samples/baseline "samples/$long"
echo 'many,cells' >>"samples/$long/report1_cuda_gpu_kern_sum.csv"
start 80x24 samples
displays "a set's name yields to its facts and to warnings" "(1/5) · 5 runs  1 warning (!)"

start 80x24 samples/metrics
press v && type_text event-cost && press Enter
displays "a flag that has no key is asked for at the start" "start profsift with"

finish
