#!/usr/bin/env bash
# Output is the same for any --jobs. The inputs are just large enough to be read in several blocks.
. "$(dirname "$0")/../lib.sh"

# same_for_any_jobs ARGUMENT...: leaves the output in the files out and err.
same_for_any_jobs() {
	check_status "show $*" 0 "$PROFSIFT" show "$@" --format csv --jobs 1
	"$PROFSIFT" show "$@" --format csv --jobs 5 >threaded.out 2>threaded.err
	check "the same on five threads" cmp <(cat out err) <(cat threaded.out threaded.err)
}

# sum_of COLUMN: of the output, in which no cell holds a comma.
sum_of() {
	awk -F, -v name="$1" 'NR == 1 { while ($++column != name && column < NF); next }
		{ sum += $column } END { printf "%.0f\n", sum }' out
}

awk 'BEGIN {
	print "Start (ns),Duration (ns),CorrId,GrdX,GrdY,GrdZ,BlkX,BlkY,BlkZ,Device,Strm,Name"
	for (i = 1; i <= 6000; i++) {
		if (i == 4000)
			print "1,2,3"
		printf "%d,%d,%d,%d,1,1,128,1,1,GPU (0),7,\"kernel_%d<\"\"%050d\"\">\"\n",
			i * 1000, i, i, 1 + i % 3, i % 7, 0
	}
}' >app_cuda_gpu_trace.csv
same_for_any_jobs kernels app_cuda_gpu_trace.csv
check_eq "every launch counts once" $((6000 * 6001 / 2)) "$(sum_of total_ns)"
check_contains "the bad row is named" "app_cuda_gpu_trace.csv:4001: row skipped" err
same_for_any_jobs launches app_cuda_gpu_trace.csv
check_contains "a repeated ending gives its own cells" ',6000000,6000,1x1x1,128x1x1,GPU (0),7' out

awk 'BEGIN {
	for (problem = 1; problem <= 400; problem++) {
		printf "./conv_driver.exe conv -n %d\n", problem
		for (i = 0; i < 10; i++)
			printf "[fwd:%2d] igemm_fwd_%d_%060d, cost:%d.000ms, tflops:1.5(2.00%%), valid:y\n",
				i, i, 0, 1 + (problem + i) % 10
		if (problem == 390)
			print " iteration 7/ 50 | TFLOPs: 120.25 |"
	}
}' >conv.log
gzip -1 <conv.log >packed.log.gz
same_for_any_jobs tuning conv.log
check_eq "every candidate counts once" 4000 "$(sum_of candidates)"
same_for_any_jobs candidates packed.log.gz
check_eq "and so when unpacked on the way" 22000000000 "$(sum_of time_ns)"
check_status "another tool's line among a tuner's is found" 0 \
	"$PROFSIFT" show iterations --format csv conv.log
check_eq "with its number" 7 "$(sum_of iteration)"
same_for_any_jobs matches --pattern 'conv -n (?<batch>\d+)' conv.log
check_eq "every match counts once" $((400 * 401 / 2)) "$(sum_of batch)"

if "$top/tests/bench/make-workloads" . sqlite --scale 0.012; then
	same_for_any_jobs kernels --columns calls capture.sqlite
	check_eq "every kernel of a database counts once" 12000 "$(sum_of calls)"
else
	skip "making a database needs Python 3.9"
fi

same_for_any_jobs kernels --per-run "$top"/samples/{baseline,ranks,logs}

finish
