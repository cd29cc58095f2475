#!/usr/bin/env bash
# rocprof, versions 1 to 3: statistics, dispatches, traces, counters and databases.
. "$(dirname "$0")/../show.sh"

totals=name,calls,total_ns
step='"step(int, int)"'

## Statistics

shows "names lose their suffix" \
	"$(lines "$step,1200,1234567,992,2272,31.5" fill,2,2272,1100,1172,50.9)" \
	kernels $totals,min_ns,max_ns,call_sd_ns "$formats/rocprof-stats.csv"

# stats NAME TOTAL
stats() {
	lines '"Name","Calls","TotalDurationNs","AverageNs","Percentage"' "\"$1\",1,$2,$2,100.0"
}
mkdir named unnamed
stats hipKernel 10 >named/kernel_stats.stats.csv
stats hipMalloc 20 >named/kernel_stats.hip_stats.csv
stats hsa_init 5 >named/kernel_stats.hsa_stats.csv
stats async-copy 30 >named/kernel_stats.copy_stats.csv
shows "the end of a file's name says what it holds" 10,20,30 \
	runs kernel_ns,api_ns,memory_ns named
shows "HSA calls have no share beside HIP's" "$(lines hipMalloc,100 hsa_init,)" \
	api name,share_pct named
stats hipcub::scan 10 >unnamed/a.csv
stats __hipRegisterFunction 20 >unnamed/b.csv
stats MEMORY_COPY_HOST_TO_DEVICE 30 >unnamed/c.csv
stats KERNEL_DISPATCH 10 >unnamed/d.csv
shows "or else its rows do" 10,20,30 runs kernel_ns,api_ns,memory_ns unnamed
stats k '"2,272"' >grouped.csv
shows "a spreadsheet may group thousands" k,1,2272 kernels $totals grouped.csv
lines 'Name;Calls;TotalDurationNs;AverageNs;Percentage' 'k;2;2.272;1.136,00;99.82' >mixed.csv
shows "and convert only some columns" k,2,2272 kernels $totals mixed.csv
lines Total,1202,1236839,,,,, | cat "$formats/rocprof-stats.csv" - >summed.csv
shows "and add a row of sums" 1236839 runs kernel_ns summed.csv

shows "the closing summary adds only what is new" 1000000,250000 \
	runs kernel_ns,api_ns "$formats/rocprof-summary.txt"

## Dispatches, traces and counters

shows "version 1 keeps every nanosecond, and grids count blocks" \
	"$(lines 1501,64x1x1,256x1x1 2501,32x1x1,128x1x1)" \
	launches duration_ns,grid,block "$formats/rocprof-dispatches.csv"
sed -E 's/(,[^,]*){5}$//' "$formats/rocprof-dispatches.csv" >untimed.csv
shows "it may have no times" 2,,75 metrics calls,duration_ns,GPUBusy untimed.csv
lines Dispatch_ID,GPU_ID,Grid_Size,Workgroup_Size,Kernel_Name,Start_Timestamp,End_Timestamp,SQ_INSTS \
	0,1,512,64,k.kd,100,150,8 1,1,512,64,k.kd,0,0,9 >wide.csv
warns "version 2" "wide.csv:3: row skipped: both its timestamps are zero" k,1,50,8 \
	metrics name,calls,duration_ns,SQ_INSTS wide.csv

trace=$formats/rocprof-trace.csv
shows "a trace's rows are put in order" "$(lines 1501,64x2x1,7 2501,32x1x1,9)" \
	launches duration_ns,grid,stream "$trace"
sed '2s/8123456789[0-9]*/8.12346E+13/g' "$trace" >rounded.csv
warns "timestamps that a spreadsheet rounded are refused" "has lost digits" "$step,1,1501" \
	kernels $totals rounded.csv

{
	echo '"Domain","Function","Start_Timestamp","End_Timestamp"'
	yes 'HIP_RUNTIME_API_EXT,hipFree,10,12' | head -n 3000
	echo 'MARKER_CORE_API,epoch 1,10,90'
} >calls.csv
shows "markers are ranges" 'epoch 1,1,80' nvtx $totals calls.csv
sed 's/^/14:43:37 /' calls.csv >stamped.log
shows "a long trace may have a time before each line" hipFree,3000,6000 api $totals stamped.log
lines '"Kind","Direction","Source_Agent_Id","Destination_Agent_Id","Start_Timestamp","End_Timestamp"' \
	MEMORY_COPY,HOST_TO_DEVICE,0,2,10,40 >copies.csv
shows "copies have no size" 1,30, memory calls,total_ns,total_bytes copies.csv

shows "a dispatch is one call, whatever its counters" 2,2000,160,30.25 \
	metrics calls,duration_ns,SQ_WAVES,FETCH_SIZE "$formats/rocprof-counters.csv"
sed -E 's/,([0-9])([0-9]{3}),([0-9])([0-9]{3})$/,"\1,\2","\3,\4"/' "$formats/rocprof-counters.csv" \
	>grouped.csv
shows "timestamps may be grouped" 2,4000 kernels calls,total_ns grouped.csv

mkdir empty
head -n 1 "$trace" >empty/41_kernel_trace.csv
stats k 10 >empty/42_kernel_stats.csv
shows "a header alone is no error" k,1,10 kernels $totals empty
shows "but is listed" 'info,skipped: its table has no rows of a kind that profsift shows' \
	notes level,message empty

## Databases

mkdir first
sqlite3 first/results.db <<'SQL'
CREATE TABLE KERN("Index", KernelName, BeginNs, EndNs);
INSERT INTO KERN VALUES (0, '"k(int) [clone .kd]"', '100', '150');
SQL
stats 'k(int) [clone .kd]' 50 >first/results.stats.csv
lines Index,KernelName,gpu-id,BeginNs,EndNs '0,"k(int) [clone .kd]",0,100,150' >first/results.csv
shows "version 1's three files are one run" 'k(int),1,1,50' kernels name,runs,calls,total_ns first
sqlite3 traced.db <<'SQL'
CREATE TABLE KERN("Index", KernelName);
CREATE TABLE OPS(Name, BeginNs, EndNs);
INSERT INTO OPS VALUES ('k', 10, 20), ('CopyHostToDevice', 30, 60);
CREATE TABLE HIP(Name, BeginNs, EndNs);
INSERT INTO HIP VALUES ('hipFree', 10, 30);
SQL
shows "with HIP tracing, kernels are in OPS" 10,20,30 runs kernel_ns,api_ns,memory_ns traced.db

sqlite3 41_results.db <<'SQL'
CREATE TABLE rocpd_metadata_0a1b(tag, value);
CREATE VIEW rocpd_metadata AS SELECT * FROM rocpd_metadata_0a1b;
CREATE VIEW kernels(name, start, "end") AS VALUES ('k', 10, 20);
CREATE VIEW regions(category, name, start, "end") AS VALUES ('HIP_RUNTIME_API', 'hipFree', 10, 30);
CREATE VIEW memory_copies(name, start, "end", size) AS VALUES ('MEMORY_COPY_HOST_TO_DEVICE', 30, 60, 8);
CREATE VIEW counters_collection(dispatch_id, kernel_name, counter_name, value) AS
	VALUES (1, 'k', 'SQ_WAVES', 64.0), (1, 'k', 'SQ_INSTS', 9.0);
SQL
shows "rocpd is read through its views" 10,20,30 runs kernel_ns,api_ns,memory_ns 41_results.db
sqlite3 41_results.db 'CREATE VIEW scratch_memory AS SELECT no_such_function(1)'
shows "a view that would not be shown need not run" 10 runs kernel_ns --strict 41_results.db
check_contains "but is noted" "no view of them: scratch_memory" <(cells message show notes 41_results.db)
shows "and so are its counters" k,1,64,9 metrics name,calls,SQ_WAVES,SQ_INSTS 41_results.db

## Version 2's traces, and the summaries of rocpd

lines Dispatch_ID,GPU_ID,Kernel_Name,Start_Timestamp,End_Timestamp,WAVES \
	1,0,k,0,140000000000000,8 2,0,k,140000000000000,140000000000500,4 >unstarted.csv
warns "a dispatch without a start has no time" "unstarted.csv:2: the dispatch has no time" 2,500 \
	kernels calls,total_ns unstarted.csv

mkdir second
lines Domain,Function,Kernel_Name,Start_Timestamp,End_Timestamp '' \
	HIP_API_DOMAIN,hipFree,,100,110 HIP_API_DOMAIN,hipLaunchKernel,k,120,125 >second/hip_api_trace.csv
lines Domain,Operation,Kernel_Name,Start_Timestamp,Stop_Timestamp '' \
	HIP_OPS_DOMAIN,KernelExecution,k,130,170 HIP_OPS_DOMAIN,CopyHostToDevice,,90,97 \
	HIP_OPS_DOMAIN,Marker,,170,200 >second/hcc_ops_trace.csv
shows "calls, kernels and copies are told apart" 40,15,7 runs kernel_ns,api_ns,memory_ns second

mkdir summaries
for table in kernels:40 hip:15 memory_copies:7 domain:62; do
	lines 'Name,Calls,Duration (Nsec),Average (Nsec),Percent (Inc),Min (Nsec),Max (Nsec),Std_Dev' \
		"a,1,${table#*:},${table#*:}.0,100,${table#*:},${table#*:}," >"summaries/x_${table%:*}_summary.csv"
done
shows "rocpd's summaries are one run" x,40,15,7 runs run,kernel_ns,api_ns,memory_ns summaries

lines Index,KernelName,gpu-id,Wavefronts '0,k,0,"11,680"' >grouped.csv
shows "a counter may have been grouped" 11680 metrics value --long grouped.csv

finish
