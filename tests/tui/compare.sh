#!/usr/bin/env bash
# Choosing sets, and the diffs of times, metrics and tuning logs.
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/tui/tmux.bash
. "$top/tests/tui/tmux.bash"
cp -R "$top/samples" samples
chmod -R u+w samples
rm -r samples/{training,kernels}

start 80x24 --set baseline samples
press 2 S && type_text chan && press Enter
displays "S goes to a set by name" "set changed (2/5)"
displays "a cursor at the top stays there" " 1/25"
press d
displays "a title too long for its edge goes on below" "└─ 1 slower, 1 unsure, 1 new, 1 gone"
press ,
displays "a diff steps over its own base" "set trace"

# The second side takes twice as long.
side() {
	mkdir -p "$1"
	printf '%s\n100,%s,1,%s,%s,%s,%s,0,relax\n' \
		'Time (%),Total Time (ns),Instances,Avg (ns),Med (ns),Min (ns),Max (ns),StdDev (ns),Name' \
		"$2" "$2" "$2" "$2" "$2" >"$1/app_cuda_gpu_kern_sum.csv"
}
side pair/one 1000 && side pair/two 2000
start 80x24 pair/one pair/two
displays "paths that give an order open on the first" "set one"
displays "the key line offers the diff" "d diff"
press d
displays "which is the base, as for diff" "1 slower"

start 80x24 samples/baseline
press d
displays "runs that were taken for one set can be parted" "X splits it"
start 80x24 pair/two pair/one
press . d
displays "whichever set is on show" "1 faster"
exports_as_shown reversed.md
side pair/three 4000
start 80x24 pair/one pair/two pair/three
press d && type_text three && press Enter
displays "the trail names both sides" "diff one → three"
exports_as_shown of-three.csv
rm -r pair/three
start 80x24 pair
displays "a folder opens on the set with most GPU time" "set two"
press d
displays "d asks for a base if nothing names one" "Choose the base"
type_text one && press Enter
displays "and compares the other set with it" "1 slower"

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
displays "d compares two logs" "new.log vs old.log · geometric mean +2.2%"
press j y
displays "after other keys" "clipboard"
displays "its remark is still there" "noise cannot be measured"
exports_as_shown tuning-diff.csv

long=a_set_whose_name_is_far_too_long_for_the_header_of_a_small_terminal
mv samples/baseline "samples/$long"
echo '1.0,200,3' >>"samples/$long/report1_cuda_gpu_kern_sum.csv"
start 80x24 --set a_set samples
displays "a set's name yields to its facts and to warnings" "(1/5) · 5 runs  1 warning (!)"

start 80x24 samples/metrics
press v && type_text event-cost && press Enter
displays "a flag that has no key is asked for at the start" "start profsift with"

finish
