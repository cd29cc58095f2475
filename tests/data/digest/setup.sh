# shellcheck shell=bash
# What the tests of digests share. Source it after lib.sh.

# make_ranks FOLDER COUNT: one kernel summary and one API summary for each rank.
make_ranks() {
	local rank columns='Avg (ns),Med (ns),Min (ns),Max (ns),StdDev (ns),Name'
	mkdir -p "$1"
	for ((rank = 0; rank < $2; rank++)); do
		printf '%s\n' "Time (%),Total Time (ns),Instances,$columns" \
			"75.0,$((3000 + 30 * rank)),3,$((1000 + 10 * rank)).0,1000.0,900,2000,7.5,gemm()" \
			"25.0,1000,2,500.0,500.0,400,600,141.4,reduce()" \
			>"$1/job_rank${rank}_cuda_gpu_kern_sum.csv"
		printf '%s\n' "Time (%),Total Time (ns),Num Calls,$columns" \
			"100.0,50,5,10.0,10.0,10,10,0.0,cudaLaunchKernel" \
			>"$1/job_rank${rank}_cuda_api_sum.csv"
	done
}

# check_same DESCRIPTION VIEW SOURCES DIGESTS [OPTION...]: the view has rows, the same from both.
check_same() {
	local want got
	want=$("$PROFSIFT" show "$2" --format csv "${@:5}" "$3" 2>/dev/null)
	got=$("$PROFSIFT" show "$2" --format csv "${@:5}" "$4" 2>/dev/null)
	[[ $want == *$'\n'* ]] || want="rows from the sources, which gave: $want"
	check_eq "$1" "$want" "$got"
}

# count_digests FOLDER
count_digests() {
	find "$1" -name '*.psd' | wc -l
}

# make_nsys_report FILE: only its first bytes, which is all that profsift reads itself.
make_nsys_report() {
	echo 'NVIDIA Tegra Profiler Report' >"$1"
}

# make_nsys FOLDER: an nsys whose every export holds one launch of 250 ns. Needs sqlite3.
make_nsys() {
	mkdir -p "$1"
	cat >"$1/nsys" <<-'END'
		#!/bin/sh
		while [ "$1" != --output ]; do shift; done
		exec sqlite3 "$2" "
			CREATE TABLE StringIds (id INTEGER PRIMARY KEY, value TEXT);
			INSERT INTO StringIds VALUES (1, 'exported()');
			CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start, end, deviceId, streamId, demangledName);
			INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (1000, 1250, 0, 7, 1);"
	END
	chmod +x "$1/nsys"
}
