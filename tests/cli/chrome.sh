#!/usr/bin/env bash
# Chrome-format JSON traces: PyTorch's, XLA's and rocprof's.
. "$(dirname "$0")/../show.sh"

data=$top/tests/data/chrome
kineto=$data/kineto.json
kernels=$(lines gemm,2,100500 early,1,10000)

# has_kernels DESCRIPTION FILE
has_kernels() {
	shows "$1" "$kernels" kernels name,calls,total_ns "$2"
}

# kernel NAME TS DUR
kernel() {
	printf '{"ph": "X", "cat": "kernel", "name": "%s", "pid": 0, "tid": 7, "ts": %s, "dur": %s}' "$@"
}

has_kernels "ranges and waits on a GPU's track are no work" "$kineto"
shows "calls of the runtime and the driver" \
	"$(lines cudaLaunchKernel,2,20000 cuLaunchKernel,1,6000 cudaMemcpyAsync,1,5000)" \
	api name,calls,total_ns "$kineto"
shows "copies keep their names" "Memcpy HtoD (Pageable -> Device),10000,1024" \
	memory name,total_ns,total_bytes "$kineto"
shows "all steps are one range" "$(lines ProfilerStep,2,302000 forward,1,90000)" \
	nvtx name,calls,total_ns "$kineto"
shows "time counts from the first event that is kept, and a device may be named last" \
	"$(lines '0,,Test GPU (1),7' '65000,64x2x1,Test GPU (1),7' '185000,32x1x1,Test GPU (1),7')" \
	launches start_ns,grid,device,stream "$kineto"
shows "a window counts from there too" gemm,1 kernels name,calls --from 100us "$kineto"
shows "a range holds what was launched in it" gemm,40000 \
	kernels name,total_ns --range ^forward "$kineto"

columns=name,calls,total_ns,self_ns,cpu_total_ns,cpu_self_ns
shows "operators, with the work that they launch" \
	"$(lines 'autograd::engine::evaluate_function: AddmmBackward0,1,60500,60500,50000,40000' \
		aten::linear,2,50000,10000,80000,35000 aten::addmm,1,40000,40000,40000,30000)" \
	ops $columns "$kineto"
shows "operators by their input shapes" \
	"$(lines '"[[8, 16], [4, 16]]",40000' '"[[8, 32], [4, 32]]",10000')" \
	ops input_shapes,total_ns --group shape --match linear "$kineto"
shows "operators in a window" aten::linear,1,10000 ops name,calls,total_ns --from 115us --to 150us "$kineto"
grep -Ev '"cat": "(kernel|gpu_memcpy)"' "$kineto" >cpu.json
shows "without GPU work, the CPU's times stand in" aten::addmm,1,40000,30000,40000,30000 \
	ops $columns --match aten::addmm cpu.json
refuses "no data for the kernels view" show kernels cpu.json
sed 's/"dur": 60.5/"dur": 121/' "$kineto" >slower.json
check_eq "a diff of operators compares their GPU time" 60500,121000 \
	"$(cells base_total_ns,new_total_ns diff --view ops --match Backward "$kineto" slower.json)"

# The container
tr -d '\n' <"$kineto" >line.json
has_kernels "one line" line.json
sed 's/, "/,\r\n\t"/g' "$kineto" | cat <(printf '\xef\xbb\xbf') - >spread.txt
has_kernels "one value a line, with a mark, CRLF and another extension" spread.txt
gzip -c "$kineto" >packed.json.gz
has_kernels "gzip" packed.json.gz
if command -v zstd >/dev/null; then
	zstd -qc "$kineto" >packed.json.zst
	has_kernels "zstd" packed.json.zst
fi
shows "a pipe" "$kernels" kernels name,calls,total_ns - <"$kineto"
{ echo '[' && grep '^{"ph".*,$' "$kineto"; } >open.json
has_kernels "a bare array that was left open" open.json
{ printf '{"notes": "%17000000s",' '' && tail -c +2 "$kineto"; } >long-key.json
has_kernels "events after a member that is too long" long-key.json
sed 's/"kernel"/"Kernel"/; s/"cpu_op"\|"user_annotation"/"Operator"/; s/"cuda_runtime"/"Runtime"/
	s/"tid": 7/"tid": "stream 7"/; s/"device": 1, "stream": 7, //' "$kineto" >2021.json
shows "the names of 2021" "Test GPU (1),7" launches device,stream --match early 2021.json
shows "a step is a range under any category" ProfilerStep,2 nvtx name,calls 2021.json
lines "[$(kernel a 1712195495505582.988 0)," "$(kernel b 1712195495505583.0015 1)]" >epoch.json
shows "nineteen digits lose none" "$(lines 0,0 14,1000)" launches start_ns,duration_ns epoch.json

cat >halves.json <<'JSON'
[{"ph": "B", "cat": "user_annotation", "name": "outer", "pid": 1, "tid": 1, "ts": 10},
{"ph": "B", "cat": "python_function", "name": "frame", "pid": 1, "tid": 1, "ts": 11},
{"ph": "B", "cat": "user_annotation", "name": "never ends", "pid": 1, "tid": 2, "ts": 12},
{"ph": "E", "pid": 1, "tid": 1, "ts": 13}, {"ph": "E", "pid": "1", "tid": "1", "ts": 30}]
JSON
warns "an end closes its thread's last begin" "1 event skipped: a begin" outer,20000 \
	nvtx name,total_ns halves.json
cat >legacy.json <<'JSON'
[{"name": "add", "ph": "X", "ts": 1, "dur": 5, "tid": 1, "pid": "CPU functions", "args": {}},
{"name": "add", "ph": "X", "ts": 2, "dur": 9, "tid": 0, "pid": "CUDA functions", "args": {}}]
JSON
shows "the profiler before Kineto" add,1,5000 ops name,calls,total_ns legacy.json

# Faults
sed 's/"stream": 7,/& "Process Group Description": ,/; s/net.py/lib\\cuda\\utils.py\n\x01\xff/; s/}}/,}}/' \
	"$kineto" >invalid.json
has_kernels "what Kineto gets wrong is mended" invalid.json
sed 's/"early"/"ear"ly"/' "$kineto" >quote.json
warns "a bare quote costs its event" "quote.json:11: 1 event skipped" gemm,2 kernels name,calls quote.json
sed 's/"dur": 60.5/"dur": -1/; s/"ts": 1090, "dur": 10/"ts": 0, "dur": 0/' "$kineto" >times.json
warns "impossible times cost their events" "times.json:19: event skipped: it ends before" gemm,1 \
	kernels name,calls times.json
head -n 19 "$kineto" | head -c -30 >cut.json
warns "a cut file gives what is complete" "cut.json:19: the trace is cut off" \
	"$(lines gemm,1 early,1)" kernels name,calls cut.json
sed 's/"kernel", "name": "early"/"mtia_ccp_events", "name": "early"/' "$kineto" >mtia.json
warns "another accelerator's work is named" "accelerator other than a GPU" gemm kernels name mtia.json
echo '{"traceEvents": [{"ph": "X", "cat": "v8", "name": "GC", "pid": 1, "tid": 1, "ts": 1, "dur": 1}]}' >browser.json
refuses "no events of PyTorch, XLA or rocprof" show kernels browser.json
echo '{"rocprofiler-sdk-tool": [{}]}' >12_results.json
refuses "--output-format csv" show kernels 12_results.json

# Enough for several slices, with bad events and lists of objects where they may be cut.
awk 'BEGIN {
	print "{\"traceEvents\": ["
	for (i = 1; i <= 30000; i++)
		printf "{\"ph\": \"X\", \"cat\": \"kernel\", \"name\": \"k%s\", \"ts\": %d, \"dur\": 1, " \
			"\"args\": {\"parts\": [{\"a\": 1}, {\"a\": 2}]}},\n", i % 1000 ? "" : "\"", i
	print "{}]}" }' >large.json
for jobs in 1 5; do
	warns "$jobs threads lose the same events" "large.json:1001: 30 events skipped" k,29970 \
		kernels name,calls --jobs $jobs large.json
done

# XLA
shows "XLA's streams, without the threads that repeat them" fusion,20130,20000,12x1x1,3,2 \
	launches name,start_ns,duration_ns,grid,device,stream "$data/xla.json"
shows "its copies" 3000,4096 memory total_ns,total_bytes "$data/xla.json"
shows "its calls" fusion,4000 api name,total_ns "$data/xla.json"
shows "its ranges, without Python's frames" Execute nvtx name "$data/xla.json"
{ head -n 1 "$data/xla.json" && grep '"X"' "$data/xla.json" && grep '"M"' "$data/xla.json" && echo '{}]}'; } >late.json
shows "labels may come last" fusion,20000 kernels name,total_ns late.json

# rocprof
shows "rocprof's times are those in nanoseconds" saxpy,20000,1233,2 \
	launches name,start_ns,duration_ns,device "$data/rocprof.json"
shows "HSA calls stay out of the total" "$(lines hipMemcpy,100 hsa_signal_wait,)" \
	api name,share_pct "$data/rocprof.json"
shows "its copies have no size" 5250, memory total_ns,total_bytes "$data/rocprof.json"
mkdir rocm
cp "$data/rocprof.json" rocm/results.json
lines '"Name","Calls","TotalDurationNs","AverageNs","Percentage"' '"saxpy",1,1233,1233,100.0' >rocm/results.stats.csv
shows "it is the run of the tables beside it" 1233 runs kernel_ns rocm

finish
