#!/usr/bin/env bash
# profsift bench on a source folder as it stands: steps, options, failures and the dry run.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/bench/setup.sh
. "$top/tests/data/bench/setup.sh"

new_project 'my project'
rm -rf 'my project/.git'
mkdir 'my data'
here=$(pwd -P)
bench+=(--source 'my project')

check_status "a benchmark needs no repository" 0 "${bench[@]}" --target app -D SCALE=3 \
	--events 7 --data 'my data' --format csv --columns name,events,rec_throughput,latency \
	-- app '{data}/x' '--events={events}' '{source}' '{other}' "it's" ''
check_eq "it gives the event cost" $'ccl_kernel,2,50,100\nfit,2,1500,3000' "$(tail -n +2 out)"
check_eq "each step is timed" "configure build profile analyse" \
	"$(awk '/^  [a-z]+ +[0-9.]+ [^ ]*s$/ { print $1 }' err | paste -sd ' ')"
check_eq "arguments are filled in and stay whole" \
	"<$here/my data/x> <--events=7> <$here/my project> <{other}> <it's> <>" \
	"$(sed -n 's/^argument //p' journal | paste -sd ' ')"
check_eq "the work folder is removed" "" "$(ls -A "$TMPDIR")"

check_status "several architectures are swept" 0 "${bench[@]}" --cc 80,90 -o cc.csv -- bin/app
check_eq "each is built for" "80000 90000" "$(fit_times cc.csv)"
check_eq "and named" $'cc\n80\n90' "$(cut -d, -f2 cc.csv | uniq)"

printf '#!/bin/sh\necho "wrapped <$%s>" >>"%s"\nshift\nexec "$%s"\n' 1 "$NCU_JOURNAL" @ >wrap
chmod +x wrap
check_status "a wrapper runs" 0 "${bench[@]}" --wrapper "./wrap 'two words'" --keep -- '{build}/bin/app'
check_contains "in front of ncu" "wrapped <two words>" journal
check "it works under the current folder, and --keep keeps that" \
	test -s profsift-bench-*/tree/report/app.ncu-rep
rm -r profsift-bench-*

check_status "a work folder may have a percent sign" 0 "${bench[@]}" --work-dir 'a/100%% b' -- app
check_eq "and is left empty" "" "$(ls -A 'a/100%% b')"

check_status "a misspelt column fails" 2 "${bench[@]}" --columns latencey -- app
check_contains "but the result is not lost" "ccl_kernel" out

check_status "a broken build fails" 2 "${bench[@]}" -D SCALE=oops -- app
check_contains "with its command" '$ cmake --build ' err
check_contains "its status" "exit status " err
check_contains "the end of its output" "oops" err
log=$(sed -n 's/.*The whole log is kept in //p' err)
check_contains "and a log that is kept" "oops" "$log"
check "without the build" test ! -e "${log%/*}/build"

# fails_with TEXT ARG...
fails_with() {
	refuses "$1" "${bench[@]:1}" "${@:2}"
}

NCU_FAULT=permission fails_with "no permission for the GPU's counters" --cc 80,90 -- app
check_contains "that ends a sweep" "0 measured, 0 already in the history, 1 failed" err
NCU_FAULT=driver fails_with "no usable GPU driver" -- app
NCU_FAULT=no-kernels fails_with "The program launched no kernel" -- app
NCU_FAULT=garbage fails_with "The report is kept in" -- app
fails_with "absent_kernel" --marker absent_kernel -- app
fails_with "no program called 'true'" -- true

# fails_early TEXT ARG...
fails_early() {
	fails_with "$@"
	check_eq "before any build" 0 "$(grep -c '^  configure' err)"
}

fails_early "cannot find no-such-ncu" --ncu no-such-ncu -- app
fails_early "here or through the wrapper" --wrapper env --ncu no-such-ncu -- app
fails_early "cannot find the wrapper" --wrapper no-such-wrapper -- app
fails_early "no program to profile"
fails_early "{data} needs --data" -- app '{data}'
fails_early "needs VAR=VALUE" -D SCALE -- app
fails_early "needs architectures" --cc ../80 -- app
fails_early "needs a whole number" --events 0 -- app
fails_early "lacks a closing" --wrapper "env 'a" -- app
fails_early "has no CMakeLists.txt" --source 'my data' -- app
fails_early "cannot write" -o absent/out.csv -- app
check_status "cmake is looked for" 2 env PATH=/nonexistent "${bench[@]}" -- app
check_contains "and named" "cmake is not on PATH" err
check_status "git is looked for" 2 env PATH=/nonexistent "${bench[@]}" --commits HEAD -- app
check_contains "and named" "git is not on PATH" err

cat >'my project/profsift.bench' <<'END'
# A comment.
version: 1
define: SCALE=2
define: NAME=two words
build-jobs: 3
target: app
data: cost.h
work-dir: work
events: 5
ncu-args: --clock-control none
program: app "a b" {data}
args: --events {events}
END
check_status "a dry run reads the options file" 0 "$PROFSIFT" bench --source 'my project' \
	--dry-run --events 6 --cc 90 --wrapper 'srun -G1' -DSCALE=4
work="$here/my project/work/profsift-bench-XXXXXX/tree-cc90"
check_eq "and prints the commands" "\
cmake -S '$here/my project' -B '$work/build' -DCMAKE_BUILD_TYPE=Release -DSCALE=2 \
'-DNAME=two words' -DSCALE=4 -DCMAKE_CUDA_ARCHITECTURES=90
cmake --build '$work/build' --config Release --parallel 3 --target app
(cd '$work/build' && srun -G1 ncu --import-source no --section LaunchStats --section Occupancy \
--metrics gpu__time_duration.sum --clock-control none -f -o '$work/report/app.ncu-rep' \
'$work/build/app' 'a b' '$here/my project/cost.h' --events 6)" "$(<out)"
check "it makes no folder" test ! -e 'my project/work'

# rejects_options TEXT LINE...
rejects_options() {
	printf '%s\n' "${@:2}" >bad.bench
	fails_early "$1" --options bad.bench -- app
}

rejects_options "bad.bench:1: the first line must be" "target: app"
rejects_options "reads version 1, not '2'" "version: 2"
rejects_options "bad.bench:3: unknown option 'taget'; did you mean target?" "version: 1" "" "taget: app"
rejects_options "expected 'option: value'" "version: 1" "target app"
rejects_options "expected [since COMMIT]" "version: 1" "[after v1]"
rejects_options "cc cannot depend on the commit" "version: 1" "[since v1]" "cc: 80"

finish
