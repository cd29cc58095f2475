#!/usr/bin/env bash
# Every view's CSV under each grouping, window and range, against tests/golden/views/.
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/views/setup.sh
. "$top/tests/data/views/setup.sh"
command -v sqlite3 >/dev/null || skip_all "making a database takes sqlite3"

groups=(name base category shape launch)
timed_views=(kernels api memory nvtx osrt launches runs)

# record ARGUMENT...: the command, its CSV and its messages, or which earlier command gave the same.
declare -A first_with
record() {
	local output
	output=$("$PROFSIFT" "$@" --format csv 2>err) || output+="status $?"
	output+=$'\n'$(<err)

	echo "\$ $*"
	if [[ ${first_with[$output]:-} ]]; then
		echo "as ${first_with[$output]}"
	else
		first_with[$output]=$*
		echo "${output%$'\n'}"
	fi
}

# record_events ARGUMENT...: the views that are made from events.
record_events() {
	local view group
	for view in "${timed_views[@]}"; do
		record show "$view" "$@"
	done
	for group in "${groups[@]:1}"; do
		record show kernels --group "$group" "$@"
	done
}

databases() {
	record_events timeline.sqlite
	record_events --from 3.2us --to 5.5us timeline.sqlite
	record_events --range '^step$' timeline.sqlite
	record_events --range backward --to 5us timeline.sqlite
	record_events --range outer ranges.sqlite
	record show kernels --range absent timeline.sqlite
	record show kernels --from 1s timeline.sqlite
	record show kernels --per-run --merge timeline.sqlite ranges.sqlite
	record diff --group shape --from 3us timeline.sqlite timeline.sqlite
}

traces() {
	local file
	for file in formats/{nsys-trace.csv,nvprof-trace.txt,rocprof-{trace,dispatches}.csv}; do
		record_events "$file"
	done
	record_events --from 2us --to 6us formats/nsys-trace.csv
	record_events --from 2ms formats/nvprof-trace.csv
	record_events --from 1us formats/rocprof-{trace,operations}.csv
	record_events --top 3 samples/trace
	record show kernels --range step formats/nsys-trace.csv
}

summaries() {
	local group
	record_events --top 3 samples/baseline
	record_events --top 3 samples/ranks
	record show kernels --per-run --top 9 samples/ranks
	record show kernels --from 1us samples/baseline
	record show ops formats/pytorch.txt
	for group in "${groups[@]}"; do
		record diff --group "$group" --top 3 samples/baseline samples/changed
	done
	record diff --view api --by total --top 3 samples/baseline samples/changed
}

metrics() {
	local group view
	for group in "${groups[@]}"; do
		for view in kernels metrics stalls; do
			record show "$view" --group "$group" --top 3 samples/metrics
		done
		record show metrics --group "$group" --long formats/{ncu-details,rocprof-counters}.csv
	done
	record show launches --top 3 samples/metrics
	record show kernels --from 1us samples/metrics
	record show metrics --per-run formats/nvprof-metrics.csv
	record show event-cost --marker vectorized_layer_norm_kernel --sms 4 --threads-per-sm 2048 \
		--top 3 samples/metrics
	record show layers ./*wd_*.csv
	record show history history.csv
	record diff --view metrics --top 3 samples/metrics samples/metrics
}

logs() {
	local view
	for view in tuning candidates iterations; do
		record show "$view" --top 3 samples/logs
	done
	record show matches --pattern 'iteration +(\d+)/' --top 3 samples/logs
	record show nvme sweep
	record show notes samples
	record diff --view tuning --top 3 samples/logs samples/logs
}

# without_new_columns NAME FUNCTION: its output, less the columns appended since NAME was saved.
without_new_columns() {
	if [[ ${UPDATE_GOLDEN:-} == 1 ]]; then
		"$2"
		return
	fi
	"$2" | awk -v saved="$top/tests/golden/$1" '{
		getline want <saved
		print index($0, want ",") == 1 ? want : $0
	}'
}

ln -s "$top/tests/data/formats" formats
sqlite3 timeline.sqlite <"$top/tests/data/views/timeline.sql"
sqlite3 ranges.sqlite <"$top/tests/data/views/ranges.sql"
make_layers
make_history history.csv
make_sweep_log sweep/read_block_overlap_t1_p2_d8_bs1M.txt 3.5
make_sweep_log sweep/write_block_overlap_t1_p2_d8_bs1M.txt

for kind in databases traces summaries metrics logs; do
	check_golden "views/$kind.txt" without_new_columns "views/$kind.txt" "$kind"
done

finish
