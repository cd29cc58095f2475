#!/usr/bin/env bash
# nvprof: summaries, metrics, traces and its SQLite file.
. "$(dirname "$0")/../show.sh"

totals=name,calls,total_ns
step='"step(int, int)"'

for form in csv txt; do
	summary=$formats/nvprof-summary.$form trace=$formats/nvprof-trace.$form
	shows "$form: each time has its own unit" "$step,1000,18250000,9280,31000" \
		kernels $totals,min_ns,max_ns "$summary"
	shows "$form: copies are not kernels" '[CUDA memcpy HtoD],2,2445' memory $totals "$summary"
	shows "$form: API calls" cudaMalloc,3,250500000 api $totals "$summary"
	shows "$form: fractions, levels, percentages, binary rates and exponents" \
		"$(lines ,0.5,0.25,0.75 ,5,0,10 %,78.25,25,125 byte/s,524288,0,2147483648 \
			,8000000000,131072,15795000000)" \
		metrics unit,value,min,max --long "$formats/nvprof-metrics.$form"
	shows "$form: launches lose their ids" \
		"$(lines "$step,2250000,1500,64x2x1,256x1x1,7" "$step,3250000,2500,32x1x1,128x1x1,9")" \
		launches name,start_ns,duration_ns,grid,block,stream "$trace"
	shows "$form: sizes are binary" 2500,262144 memory total_ns,total_bytes "$trace"
done

## Summaries

cat >old.log <<'TEXT'
the program says "hello
======== Profiling result:
"Time(%)","Time","Calls","Avg","Min","Max","Name"
%,ms,,us,us,us,
100.0,1.500,2,750.0,700.0,800.0,"k<int=256>"

======== API calls:
"Time(%)","Time","Calls","Avg","Min","Max","Name"
%,s,,ms,ms,ms,
100.0,0.250,1,250.0,250.0,250.0,"cudaFree"
TEXT
shows "an old file has no column of types" 1500000,250000000 runs kernel_ns,api_ns old.log

cat >normalised.txt <<'TEXT'
==7== Profiling result:
            Type  Time(%)      Time     Calls       Avg       Min       Max  Name
                        %        ms                  ms        us        ms
 GPU activities:   100.00  1.500000         2  0.750000  700.0000  0.800000  k
  OpenACC (excl):  100.00  9.000000         2  4.500000  700.0000  8.300000  acc_wait

==7== Unified Memory profiling result:
Device "Test GPU (0)"
   Count  Avg Size  Min Size  Max Size  Total Size  Total Time  Name
       2  128.00KB  4.0000KB  252.00KB  256.0000KB  678.6280us  Host To Device
       3         -         -         -           -  1.500000ms  Gpu page fault groups
       1  2.0000MB  2.0000MB  2.0000MB  2.000000MB           -  Remote mapping to device
TEXT
shows "text may have a row of units" k,2,1500000,700000 kernels $totals,min_ns normalised.txt
shows "of unified memory, only transfers count" 2,678628,262144 \
	memory calls,total_ns,total_bytes normalised.txt

sed 5d "$formats/nvprof-summary.csv" >unitless.csv
refuses "has no unit" show kernels unitless.csv

{
	cat "$formats/nvprof-summary.txt"
	sed 's/41/42/g; s/18.250ms/20.250ms/' "$formats/nvprof-summary.txt"
	sed 's/41/43/g; s/-n 1/-n 2/' "$formats/nvprof-summary.txt"
} >appended.txt
shows "appended runs are repeats if their commands are the same" \
	"$(lines 2,19250000 1,18250000)" kernels runs,total_ns appended.txt

## Metrics

metrics=$formats/nvprof-metrics.csv
calls=$(lines "$step,4," fill,2,)
{ sed -n '1,2p; $p' "$metrics" && sed '1,2d; $d' "$metrics"; } >sorted.csv
shows "a kernel's calls count once, wherever its rows are" "$calls" kernels $totals sorted.csv
{
	lines '==7== Event result:' '"Device","Kernel","Invocations","Event Name","Min","Max","Avg","Total"'
	lines "\"Test GPU (0)\",$step,4,\"warps_launched\",1,3,2,8" '' '==7== Metric result:'
	cat "$metrics"
} >events.csv
shows "events and metrics describe the same launches" 4,2,50 \
	metrics calls,warps_launched,occupancy_pct --match step events.csv
printf %s "$(<"$formats/nvprof-metrics.txt")" >unfinished.txt
shows "a last row needs no line end" "$calls" kernels $totals unfinished.txt
sed '5a step done' "$formats/nvprof-metrics.txt" >interrupted.txt
shows "rows go on after the program's output" "$calls" kernels $totals interrupted.txt
printf %s "$(head -n 5 "$metrics")" | head -c -2 >cut.csv
warns "an average that lost its unit is cut off" "is cut off" "" \
	metrics value --long --where metric~throughput cut.csv

lines '"Device","Context","Stream","Kernel","inst_executed"' \
	'"GPU (0)","1","7","k",'{10,30,'<OVERFLOW>'} >each.csv
shows "an overflow is no value" k,3,20 metrics name,calls,inst_executed each.csv

## Traces and SQLite

lines '"Start","Duration","Name"' ms,us, '1.5,2.0,"cudaLaunch (k(int) [190])"' \
	'2.5,3.0,"cudaLaunch (j() [191])"' >api.csv
shows "launches of an API trace are one call" cudaLaunch,2,5000 api $totals api.csv
echo '4.5,2.0,,,,,,,,,,,,"","","","cudaFree"' | cat "$formats/nvprof-trace.csv" - >both.csv
shows "calls among the GPU's events are not kernels" 4000,2000 runs kernel_ns,api_ns both.csv

sqlite3 timeline.nvvp <<'SQL'
CREATE TABLE Version(version);
CREATE TABLE StringTable(_id_, value);
INSERT INTO StringTable VALUES (1, 'step');
CREATE TABLE CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL(start, "end", name);
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL(start, "end", name);
INSERT INTO CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL VALUES (1500000000000000001, 1500000000000000004, 1);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (1500000000000000011, 1500000000000000016, 1);
CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY(start, "end", copyKind, bytes);
INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (1500000000000000021, 1500000000000000028, 8, 20);
CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME(start, "end", cbid);
INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (1, 10, 20), (11, 12, 999), (13, 16, 198);
SQL
shows "both tables of kernels count, to the nanosecond" step,2,8 kernels $totals timeline.nvvp
shows "copies are named as nvprof prints them" '[CUDA memcpy DtoD],7,20' \
	memory name,total_ns,total_bytes timeline.nvvp
shows "calls are named by their ids" \
	"$(lines cudaMalloc,1,9 cudaStreamCreateWithFlags,1,3 'CUDA runtime call 999,1,1')" \
	api $totals timeline.nvvp

## Sections

heading='Time(%)      Time     Calls       Avg       Min       Max  Name'
# typed TYPE MILLISECONDS NAME: a table of one row.
typed() {
	lines "            Type  $heading"
	printf '%15s:  100.00%%  %s.000ms         1  %s.000ms  %s.000ms  %s.000ms  %s\n' "$1" "$2"{,,,} "$3"
}

{
	lines '==7== Profiling result:' && typed 'GPU activities' 30 k
	lines '' '==7== NVTX result:' '==7==   Thread "<unnamed>" (id = 1)' '==7==     Domain "<unnamed>"'
	lines '==7==       Range "step"' && typed Range 40 step && typed 'GPU activities' 30 k | tail -n 1
	lines '' '==7==     Domain "io"' '==7==       Range "read"' && typed Range 10 read
} >ranges.txt
shows "a range's own row is an NVTX row" "$(lines step,1,40000000 io:read,1,10000000)" \
	nvtx name,runs,total_ns ranges.txt
shows "and the work inside it counts once" ranges,30000000 runs run,kernel_ns ranges.txt
sed 's/^/    /' ranges.txt >quoted.txt
shows "also where all was indented" quoted,30000000 runs run,kernel_ns quoted.txt

for title in 'API calls' 'OpenACC (excl)'; do
	lines "======== $title:" "$heading" "100.00%  2.0000ms         1  2.0000ms  2.0000ms  2.0000ms  ${title:0:3}" ''
done >directives.txt
shows "OpenACC's table is not more API calls" API,2000000 api name,total_ns directives.txt

{
	lines '==7== Unified Memory profiling result:'
	for device in 0 1; do
		lines "Device \"GPU ($device)\"" '   Count  Avg Size  Min Size  Max Size  Total Size  Total Time  Name' \
			'       2  4.0000KB  4.0000KB  4.0000KB  8.000000KB  3.000000us  Host To Device'
	done
} >managed.txt
shows "the unified memory of several GPUs adds up" 1,4,6000,16384 \
	memory runs,calls,total_ns,total_bytes managed.txt
lines '   Start  Duration  Device  Stream  Unified Memory  Name' \
	'1.0000ms  2.0000us     GPU       -               3  [Unified Memory GPU page faults]' \
	'2.0000ms  1.0000us     GPU       -      4.000000KB  [Unified Memory Memcpy HtoD]' >migrated.txt
shows "a trace gives the size of a migration" 1000,4096 memory total_ns,total_bytes migrated.txt

{
	lines '=='{7,8}'== Profiling application: ./app' '=='{7,8}'== Profiling result:'
	typed 'GPU activities' 30 k && typed 'GPU activities' 10 k
} >together.txt
shows "ranks that announce their results together stay two" 2,20000000 kernels runs,total_ns together.txt
sed '3a No kernels were profiled.' together.txt >devices.txt
shows "but one that had no kernels takes no table" 1,40000000 kernels runs,total_ns devices.txt

## Counters that a spreadsheet has grouped

events=Device,Kernel,Invocations,'Event Name',Min,Max,Avg
lines "$events" 'GPU,k,1,reads,"11,680","11,680","11,680"' >commas.csv
shows "between commas, a comma groups" 11680 metrics value --long commas.csv
lines "${events//,/;}" 'GPU;k;1;reads;11.680;11.680;11.680' 'GPU;k;1;writes;7;7;7' >unsure.csv
warns "between semicolons, a point could be either" "'11.680' could be a fraction or thousands" 7 \
	metrics value --long unsure.csv
lines 'GPU;k;1;bytes;1.234.567;1.234.567;1.234.567' | cat unsure.csv - >proven.csv
shows "until another number settles it" "$(lines 11680 7 1234567)" metrics value --long proven.csv

finish
