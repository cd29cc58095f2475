#!/usr/bin/env bash
# profsift digest on one machine: the same answers as the sources, counted once, and reruns.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/digest/setup.sh
. "$top/tests/data/digest/setup.sh"

cp -R "$top/tests/data/digest/campaign" campaign
chmod -R u+w campaign
check_status "a campaign is digested" 0 "$PROFSIFT" digest campaign -o digests
check_contains "one digest a run" "6 digests written, 0 up to date" out
check_contains "its warnings are shown" "campaign/train/step_cuda_gpu_trace.csv:7: " err
for view in kernels api memory nvtx ops metrics tuning iterations nvme history notes; do
	check_same "$view is as from the sources" "$view" campaign digests
done
check_same "so is runs" runs campaign digests
check_same "so is every metric" metrics campaign digests --long
check_status "--strict knows the warnings of digests that are up to date" 2 \
	"$PROFSIFT" digest campaign -o digests --strict

for refused in launches candidates 'kernels --group shape' 'kernels --from 1us' \
	'matches --pattern Perf'; do
	read -ra words <<<"$refused"
	check_status "$refused is refused" 2 "$PROFSIFT" show "${words[@]}" digests
	check_contains "naming a source" "campaign/t" err
done

printf '%s\n' 'Benchmark  Time  CPU  Iterations' '-----' 'BM_copy/8   120 ns   119 ns   5000' >bench.log
check_status "a benchmark's output is digested" 0 "$PROFSIFT" digest bench.log -o measured
check_same "with its results" results bench.log measured

training=$top/samples/training
check_status "traces are digested" 0 "$PROFSIFT" digest "$training" -o outlines
for view in steps devices tree 'gaps --by-cause' 'tree --per-step --invert' 'gaps --by-cause --device 0'; do
	read -ra words <<<"$view"
	check_same "$view is as from the traces" "${words[0]}" "$training" outlines "${words[@]:1}"
	check_same "also in the steady steps" "${words[0]}" "$training" outlines "${words[@]:1}" \
		--steps steady
done
check_same "so are the findings" findings "$training" outlines --columns kind,title,impact_ns
check_eq "the late rank is marked" "2,late" \
	"$("$PROFSIFT" show devices --format csv --columns rank,status outlines | grep late)"
for refused in gaps timeline 'steps --step forward' 'tree --steps 3' 'devices --from 1ms'; do
	read -ra words <<<"$refused"
	check_status "$refused is refused" 2 "$PROFSIFT" show "${words[@]}" outlines
	check_contains "naming a trace" "training/node0" err
done

make_ranks ranks 12
check_status "ranks are digested" 0 "$PROFSIFT" digest ranks -o by-one --jobs 1
check_same "they make the same set" kernels ranks by-one
check_same "with the same runs" kernels ranks by-one --per-run
"$PROFSIFT" digest ranks -o by-four --jobs 4 >/dev/null
check "threads change no byte" diff -r by-one by-four
check_same "digests beside their sources count once" kernels ranks by-one by-four ranks
check_eq "one digest opens alone" $'runs,total_ns\n1,3090' \
	"$("$PROFSIFT" show kernels --format csv --columns runs,total --top 1 by-one/job_rank3-*)"

mkdir repeats
for run in 1 2; do
	cp campaign/train/step_cuda_gpu_trace.csv "repeats/report${run}_cuda_gpu_trace.csv"
done
"$PROFSIFT" digest repeats -o repeated >/dev/null 2>&1
check_eq "a median across runs is empty, and the rest is there" "6501,,1000,4001" \
	"$("$PROFSIFT" show kernels --format csv --columns total,median,min,max repeated 2>/dev/null |
		sed -n 2p)"

mkdir scattered
grep -v memcpy campaign/train/step_cuda_gpu_trace.csv >scattered/a_cuda_gpu_trace.csv
sed -n 1,2p campaign/train/step_cuda_gpu_trace.csv >scattered/b_cuda_gpu_trace.csv
"$PROFSIFT" digest scattered -o apart >/dev/null 2>&1
check_eq "busy time is unknown where one run's traces are in two digests" "7501,500," \
	"$("$PROFSIFT" show runs --format csv --columns kernel_ns,memory_ns,busy_ns apart 2>/dev/null |
		tail -n +2)"

check_status "a rerun" 0 "$PROFSIFT" digest "$PWD/ranks" -o by-one
check_contains "does nothing, however the path is spelled" "0 digests written, 12 up to date" out
rm by-one/job_rank1-*
truncate -s -1 by-one/job_rank2-*
sed -i 's/reduce/fold/' ranks/job_rank3_cuda_gpu_kern_sum.csv
rm ranks/job_rank4_cuda_api_sum.csv
check_status "a rerun after changes" 0 "$PROFSIFT" digest ranks -o by-one
check_contains "does the missing, the damaged and the stale" "4 digests written, 8 up to date" out
check_same "and catches up" kernels ranks by-one
printf '%s\n' 'version: 1' 'time-unit: ms' 'sample: step (?<iter>\d+) took (?<time>{NUM})' >own.rules
echo 'step 1 took 2.5' >ranks/steps.log
check_status "a file that no rule fits" 0 "$PROFSIFT" digest ranks -o by-one
check_contains "is skipped" "12 up to date" out
check_eq "and gets no digest" 12 "$(count_digests by-one)"
"$PROFSIFT" digest ranks -o by-one --rules own.rules >/dev/null
check_same "until the rules change" iterations ranks by-one --rules own.rules

make_ranks project/a 1
make_ranks project/b 1
make_ranks project/$'odd "name",\n\xff\\' 1
"$PROFSIFT" digest project -o project/digests >/dev/null
check_eq "one stem in three folders gives three digests" 3 "$(count_digests project)"
check_status "an output inside the input" 0 "$PROFSIFT" digest project -o project/digests
check_contains "is not digested in turn" "0 digests written, 3 up to date" out
check_same "and counts once" kernels project project/digests
mv project moved
check_eq "also after a move" 3 "$("$PROFSIFT" show runs --format csv --columns tool moved | grep -c nsys)"
"$PROFSIFT" digest moved -o moved/digests >/dev/null
check_eq "after which the digests are replaced" 3 "$(count_digests moved)"

mkdir captures broken
make_nsys_report captures/big.nsys-rep
printf '#!/bin/sh\necho too old >&2\nexit 1\n' >broken/nsys
chmod +x broken/nsys
PATH=$PWD/broken:$PATH check_status "a report that cannot be converted is a failure" 2 \
	"$PROFSIFT" digest captures ranks -o converted
check_contains "which says why" "captures/big.nsys-rep: cannot be converted" err
check_contains "and spares the other runs" "12 digests written" out
if command -v sqlite3 >/dev/null; then
	make_nsys tools
	PATH=$PWD/tools:$PATH check_status "it is tried again" 0 "$PROFSIFT" digest captures -o converted
	check_eq "and then has its kernels" "exported(),250" \
		"$("$PROFSIFT" show kernels --format csv --columns name,total converted/big-* | tail -n +2)"
	PATH=$PWD/broken:$PATH check_status "beside its source, the digest saves converting" 0 \
		"$PROFSIFT" show kernels --strict --cache-dir empty captures converted/big-*
	echo more >>captures/big.nsys-rep
	PATH=$PWD/broken:$PATH check_status "unless the source has changed" 2 \
		"$PROFSIFT" show kernels --strict --cache-dir empty captures converted/big-*
else
	skip "the stand-in for nsys needs sqlite3"
fi

refuses "needs -o DIR" digest ranks
refuses "the paths to digest" digest -o none
refuses "absent: No such file" digest absent -o none
refuses "only files and folders" digest - -o none </dev/null
refuses "need --slurm" digest ranks -o none -- --time=5
refuses "needs --slurm" digest ranks -o none --shards 2
check "none of which makes the folder" test ! -e none
refuses "nothing to digest" digest by-four -o none
refuses "own.rules: File exists" digest ranks -o own.rules

finish
