#!/usr/bin/env bash
# Which chart each view gets. tests/unit/test_chart.c tests the drawing.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/views/setup.sh
. "$top/tests/data/views/setup.sh"

# check_chart DESCRIPTION TEXTS ARGUMENT...: the SVG shows each of the texts, which | parts.
check_chart() {
	local texts text missing=
	IFS='|' read -ra texts <<<"$2"
	rm -f chart.svg
	"$PROFSIFT" plot "${@:3}" -o chart.svg 2>err
	for text in "${texts[@]}"; do
		grep -qF -- "$text<" chart.svg || missing+="$text; "
	done
	check_eq "$1" "" "$missing"
}

make_layers
make_history history.csv
make_sweep_log sweep/read_block_overlap_t1_p2_d8_bs1M.txt 2.0
make_sweep_log sweep/write_block_overlap_t1_p4_d8_bs256K.txt 1.0

check_chart "kernels have units and error bars" \
	'Kernels: baseline|Total (ms)|653 ms|flash_fwd_kernel|1 later row not drawn' kernels samples/baseline
check_chart "sets are series" 'baseline|changed|216 ms|259 ms' kernels --match flash_fwd samples
check_chart "--column and --kind" 'Calls|cudaMalloc' api --column calls --kind columns samples/changed
check_chart "stalls are a pie of one kernel" 'the first of 13|Stalls: metrics' stalls samples
check_chart "layers stand side by side" 'fwd|bwd|pool_2d|IPC' layers --column ipc fwd_* bwd_*
check_chart "a history has a line for each kernel" 'fit|seed|cccccccc|Per event (ms)' history history.csv
check_chart "iterations" 'Iterations: training.log|1.40 s after 2 warm-up|TFLOPS' iterations samples
check_chart "tuning sets the pick beside the fastest" 'Fastest|Selected|527 µs|544 µs' tuning samples
check_chart "runs show the straggler" 'Outside communication|train_rank5|3.60 s' runs samples/ranks
check_chart "a sweep names its settings" 'read|write|Threads 2 · 1 MiB' nvme sweep
check_chart "a diff" 'flash_fwd_kernel|43.2 ms|-47.1 ms' diff samples/baseline samples/changed

mkdir sizes
for n in 128 256 512 1024; do
	make_summary "sizes/naive_n${n}_cuda_gpu_kern_sum.csv" gemm $((n * n)) 1
	make_summary "sizes/tiled_n${n}_cuda_gpu_kern_sum.csv" gemm $((n * 64)) 1
done
by_size=(kernels --split --extract 'set~(?<version>[a-z]+)_n(?<n>\d+)' sizes)
check_chart "--x makes a numeric axis, and --series the lines" 'naive|tiled|n|1000' \
	"${by_size[@]}" --x n --series version
check_eq "one for each value" 2 \
	"$(grep -cE '<polyline points="([0-9.]+ ){7}[0-9.]+"' chart.svg)"
check_chart "a log axis of sizes is marked at those sizes" '128|256|512|1024|n, log scale' \
	"${by_size[@]}" --x n --series version --log-x --log-y
check_chart "sets of one kernel each are labelled bars" 'naive_n128|tiled_n1024|16.4 µs|65.5 µs' \
	kernels --split sizes
check_chart "each column of a pivot is a series" 'baseline|changed|216 ms|259 ms|Total (ms)' \
	kernels --match flash --pivot set samples/baseline samples/changed
check_chart "also over an axis" 'naive|tiled|n' "${by_size[@]}" --group-by n --pivot version --x n
refuses "give --x" plot kernels --log-x -o none.svg samples/baseline
refuses "did you mean version?" plot "${by_size[@]}" --x n --series versio -o none.svg

for collective in alltoall sendrecv; do
	printf '%s\n' "# Collective test starting: ${collective}_perf" '# time algbw busbw #wrong'
	for size in 1024 4096 16384 65536 262144; do
		echo "$size 256 float sum -1 20.5 0.05 ${#size}.5 0"
	done
done >nccl.log
check_chart "a benchmark is drawn over the size that it sweeps, which doubles" \
	'alltoall|sendrecv|busbw (GB/s)|64 KiB|size_bytes, log scale' results nccl.log
check_eq "with a line for each value of another parameter" 2 \
	"$(grep -cE '<polyline points="([0-9.]+ ){9}[0-9.]+"' chart.svg)"
mkdir other && cp nccl.log other/again.log
check_chart "logs are known by their names" '>again.log' \
	results --where collective=alltoall nccl.log other/again.log
check_chart "--linear-x overrules the scale" 'size_bytes (kB)' results --linear-x nccl.log
check_chart "one size is bars" '4.50 GB/s' results --where size_bytes=1024 nccl.log
refuses "neither --format" plot results --format csv -o none.svg nccl.log

make_summary odd_cuda_gpu_kern_sum.csv 'a&b' 5 1
check_chart "names are escaped" 'a&amp;b' kernels odd_cuda_gpu_kern_sum.csv

"$PROFSIFT" show kernels --top 3 -o shown.pdf samples/baseline
"$PROFSIFT" plot kernels --top 3 -o plotted.pdf samples/baseline
check "show -o NAME.pdf is the same chart" cmp shown.pdf plotted.pdf
if command -v pdftotext >/dev/null; then
	check_status "Poppler reads the PDF" 0 pdftotext plotted.pdf -
	check_contains "with its labels" "653 ms" out
	check_eq "and no complaint" "" "$(<err)"
else
	skip "reading a PDF takes pdftotext"
fi

refuses "ends in .svg or .pdf" plot kernels -o chart.png samples
refuses "has no numbers to chart" plot kernels --column name -o none.svg samples/baseline
refuses "no row is left" plot kernels --match absent -o none.svg samples/baseline
refuses "did you mean pie?" plot kernels --kind pi -o none.svg samples/baseline
refuses "applies only to a diff" plot kernels --threshold 3 -o none.svg samples/baseline
check "a refused chart leaves no file" test ! -e none.svg

finish
