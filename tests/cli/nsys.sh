#!/usr/bin/env bash
# Nsight Systems: every header generation and dialect, logs, traces, SQLite and .nsys-rep.
. "$(dirname "$0")/../show.sh"

times=name,calls,total_ns,median_ns,min_ns,max_ns,call_sd_ns
totals=name,calls,total_ns

# ruled HEADER ROW...: cells are joined by "|". The last column is left-aligned.
ruled() {
	lines "$1" "${1//[^|]/-}" "${@:2}" | awk -F'|' '{
		for (i = 1; i < NF; i++) {
			cell = NR == 2 ? "----------------" : $i
			shown = cell
			gsub(/…|\342\200\257/, "x", shown)
			printf " %" 17 - length(shown) "s%s", "", cell
		}
		print "  " $NF
	}'
	echo
}
kernel_table() {
	ruled 'Time (%)|Total Time (ns)|Instances|Min (ns)|Max (ns)|StdDev (ns)|Name' "$@"
}
call_table() {
	ruled 'Time (%)|Total Time (ns)|Num Calls|Min (ns)|Max (ns)|StdDev (ns)|Name' "$@"
}

## Headers

mkdir headers
ruled 'Time(%)|Total Time|Instances|Average|Minimum|Maximum|Name' '100.0|30|2|15.0|10|20|k' \
	>headers/a.txt
lines 'Time(%),Total Time (ns),Instances,Average,Minimum,Maximum,Name' 100.0,30,2,15.0,10,20,k \
	>headers/b.csv
lines 'Time(%),Total Time (ns),Instances,Average,Minimum,Maximum,StdDev,Name' \
	100.0,30,2,15.0,10,20,7.1,k >headers/c.csv
lines 'Time(%),Total Time (ns),Instances,Average (ns),Minimum (ns),Maximum (ns),StdDev (ns),Name' \
	100.0,30,2,15.0,10,20,7.1,k >headers/d.csv
lines 'Time (%),Total Time (sec),Instances,Avg (ms),Med (ms),Min (us),Max (us),StdDev (ns),Name' \
	100.0,1.500,2,750.000,750.000,1.234,0.782,7.1,k >headers/e.csv
shows "each generation of header, and each column's own unit" \
	"$(lines a,k,2,30,,10,20, b,k,2,30,,10,20, {c,d},k,2,30,,10,20,7.1 \
		e,k,2,1500000000,750000000,1234,782,7.1)" kernels "set,$times" --sort set headers

mkdir sizes
ruled 'Total|Operations|Average|Minimum|Maximum|Name' '148.500|2|74.3|1.0|9.0|[CUDA memset]' \
	>sizes/a.txt
ruled 'Total|Operations|Average|Minimum|Maximum|Operation' \
	'2.499,000|2|1,000|1,000|1,000|[CUDA memset]' >sizes/b.txt
size_csv() {
	lines "Total ($1),Count,Avg ($1),Operation" "$2,2,1,[CUDA memset]"
}
size_csv MB 2147.484 >sizes/c.csv
size_csv MB '"2147,484"' >sizes/d.csv
size_csv KiB 1.500 >sizes/e.csv
size_csv B 512.000 >sizes/f.csv
size_csv B '"1,024"' >sizes/g.csv
shows "a bare size is KiB, and MB is decimal" \
	"$(lines a,152064 b,2558976 {c,d},2147484000 e,1536 f,512 g,1024)" \
	memory set,total_bytes --sort set sizes

## Dialects and locales

mkdir dialects
sed 's/"void.*/step/; s/fill_µ/fill/' "$formats/nsys-summary.csv" >plain
tr , '\t' <plain >dialects/a.tsv
{ echo +-----+ && sed 's/,/ | /g; s/.*/| & |/; 1a+-----+' plain && echo +-----+; } >dialects/b.txt
tail -n +2 plain >dialects/c_cuda_gpu_kern_sum.csv
sed 's/(int, int)//' "$formats/nsys-summary.json" >dialects/d.json
sed 's/[{,]"/\n&/g' dialects/d.json >dialects/e.json
{ echo 'Processing [f.sqlite] with [cuda_gpu_kern_sum.py]...' && tail -n +2 plain; } >dialects/job.log
shows "tsv, table, csv:nohdr and json" "$(lines {a..f},step,1200,1234567,1020,992,2272,31.5)" \
	kernels "set,$times" --match step --sort set dialects

sed 's/"fill"/"a\\"b\\\\\\u003c\\ud83d\\ude00"/' "$formats/nsys-summary.json" >escapes.json
shows "JSON's escapes" '"a""b\<😀",2272' kernels name,total_ns --match ^a escapes.json

mkdir locales
kernel_table '100.0|12345678|1934|2272|2656|1000.5|k' >locales/c.txt
kernel_table '100.0|12,345,678|1,934|2,272|2,656|1,000.5|k' >locales/en.txt
kernel_table '100,0|12.345.678|1.934|2.272|2.656|1.000,5|k' >locales/de.txt
kernel_table '100.0|1,23,45,678|1,934|2,272|2,656|1,000.5|k' >locales/in.txt
row='100,0|12_345_678|1_934|2_272|2_656|1_000,5|k'
kernel_table "${row//_/$'\xe2\x80\xaf'}" >locales/fr.txt
shows "numbers in five locales" "$(lines {c,de,en,fr,in},k,1934,12345678,,2272,2656,1000.5)" \
	kernels "set,$times" --sort set locales

## Text that the tool cut short

kernel_table '60.0|600|2|1|2|0.0|gemm<4, …' '40.0|400|1|1|2|0.0|gemm<4, …' >names.txt
shows "equal cut names stay two rows" "$(lines 2,600 1,400)" kernels calls,total_ns names.txt
kernel_table '60.0|600|2|1|552.9…|0.0|a' '40.0|4,0…|1|1|2|0.0|b' >numbers.txt
warns "a cut number is unknown" "was cut short by the tool" "$(lines a,2,600,300, b,1,,,2)" \
	kernels "$totals,avg_ns,max_ns" numbers.txt

## Which table is which

{
	echo 'CUDA API Statistics:'
	kernel_table '100.0|50|5|1|2|0.0|k' | head -n -1
	call_table '100.0|70|7|1|2|0.0|cudaMalloc'
	call_table '100.0|90|9|1|2|0.0|poll'
} >mixed.log
shows "the header overrules a title" k,5,50 kernels $totals mixed.log
shows "a table ends at the next header" cudaMalloc,7,70 api $totals mixed.log
shows "untitled calls are told apart by their names" poll,9,90 osrt $totals mixed.log

{
	kernel_table '100.0|50|5|1|2|0.0|k'
	echo '     12.5      1234567      42      100      200      3.5  cudaFree'
} >parted.log
warns "a row parted from its table joins no other" "parted.log:5: row skipped" k,5,50 \
	kernels $totals parted.log
{ kernel_table '100.0|50|5|1|2|0.0|k' && printf 230; } >counted.log
shows "a number below a table is not a row that was cut" k,5,50 kernels $totals counted.log
kernel_table '60.0|60|6|1|2|0.0|a' '40.0|40|4|1|2|0.0|b' | sed '3a\\nstep 7 done' >gap.log
shows "rows go on after the program's output" "$(lines a,6,60 b,4,40)" kernels $totals gap.log
shows "which is noted" 5,info notes line,level gap.log
sed 's/fill$/f/; s/^ *//' "$formats/nsys-summary.txt" >flush.txt
shows "a short name needs no indent" f,2,2272 kernels $totals --match '^f$' flush.txt

{
	kernel_csv 50,5,k && echo
	lines 'Time (%),Total Time (ns),Instances,Category,Operation' 1.0,50,5,CUDA_KERNEL,k ''
	lines 'Time (%),Total Time (ns),Instances,GridXYZ,BlockXYZ,Name' '1.0,50,5,1 1 1,1 1 1,k' ''
	lines 'NVTX Range,Style,PID,TID,Kern Inst,Total Time (ns),Kernel Name' :a,PushPop,1,1,5,50,k ''
	lines 'Range,Style,Total Proj Time (ns),Range Instances' :a,PushPop,50,5 ''
	lines 'PID,TID,DevId,Count,QCount,TAvg (ns),API Name,Kernel Name' 1,1,0,5,5,10.0,launch,k ''
	lines 'Time (%),Total Time (ns),Count,Name' '1.0,80,8,Implicit Task' ''
	echo "[3/8] Executing 'openacc_sum' stats report"
	lines 'Time (%),Total Time (ns),Num Calls,Name' 1.0,80,8,wait ''
	echo 'Running [reports/openmpevtsum.py a.sqlite]...'
	kernel_csv 80,8,Barrier
} >alike.csv
shows "look-alike tables are not counted" alike,50,, runs run,kernel_ns,api_ns,memory_ns alike.csv
check_status "nor are they calls of the system" 2 "$PROFSIFT" show osrt alike.csv

lines 'Time (%),Total Time (ns),Instances,Style,Range' 1.0,30,3,PushPop,:a 1.0,20,2,StartEnd,:a >n.csv
shows "a range's style is part of its key" "$(lines 3,30 2,20)" nvtx calls,total_ns n.csv

## Ranks and runs in one log

kernel_table '100.0|100|1|1|2|0.0|k' >rank0
kernel_table '100.0|300|3|1|2|0.0|k' >rank1
mkdir ranks
number=0
for prefix in 'N: ' '[rankN]: ' '[defaultN]:' '[1,N]<stdout>:' '[N] ' 'nodeN: ' \
	'2026-03-26 14:43:37.001 N: '; do
	number=$((number + 1))
	paste -d'\n' <(sed "s/^/${prefix/N/0}/" rank0) <(sed "s/^/${prefix/N/1}/" rank1) \
		>"ranks/launcher$number.log"
done
cat rank0 rank1 >ranks/launcher8.log
shows "interleaved ranks under each launcher, and appended runs" \
	"$(lines launcher{1..8},2,2,200)" kernels set,runs,calls,total_ns --sort set ranks

{
	echo 'Processing [a.sqlite] with [cuda_gpu_kern_sum.py]...' && cat rank0
	echo 'Processing [a.sqlite] with [cuda_gpu_kern_sum.py (base)]...' && cat rank0
	echo 'Processing [b.sqlite] with [cuda_gpu_kern_sum.py]...' && cat rank1
	echo "[5/8] Executing 'cuda_api_sum' stats report"
	call_table '100.0|70|7|1|2|0.0|cudaMalloc'
} >sweep.log
shows "a log's stems name its runs" "$(lines a,100, b,300, sweep,,70)" \
	runs run,kernel_ns,api_ns --sort run sweep.log

## Traces

launches=name,start_ns,duration_ns,grid,block,stream
shows "a trace's launches" \
	"$(lines '"step(int, int)",4000,1500,64x2x1,256x1x1,7' \
		'"step(int, int)",6000,2500,32x1x1,128x1x1,9')" launches $launches "$formats/nsys-trace.csv"
shows "a trace's copies" 1,2500,1049000 memory calls,total_ns,total_bytes "$formats/nsys-trace.csv"
lines 'Start(sec),Duration(nsec),GrdX,GrdY,GrdZ,BlkX,BlkY,BlkZ,Bytes,Thru(MB/s),Strm,Name' \
	0.250000,1500,8,1,1,32,1,1,None,None,7,k >old.csv
shows "an old trace" k,250000000,1500,8x1x1,32x1x1,7 launches $launches old.csv
lines 'Start (ns),Duration (ns),Name,Result,CorrID,Pid,Tid,T-Pri,Thread Name' \
	{10,50},20,cudaFree,0,1,7,7,20,app >calls.csv
shows "an API trace" cudaFree,2,40 api $totals calls.csv

## SQLite

sqlite3 run.sqlite <<'SQL'
CREATE TABLE StringIds(id INTEGER PRIMARY KEY, value);
INSERT INTO StringIds VALUES (1, 'step(int)'), (2, 'step'), (3, 'cudaMalloc_v3020'),
	(4, 'cuMemAlloc_v2'), (5, 'poll'), (6, 'load');
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL(start, "end", inserted, demangledName, shortName);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (100, 110, 0, 1, 2), (105, 135, 0, 1, 2);
CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME(start, "end", nameId);
INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (1, 31, 3), (40, 60, 4);
CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY(start, "end", copyKind, bytes);
INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (1, 51, 1, 4097), (60, 70, 12, 20);
CREATE TABLE CUPTI_ACTIVITY_KIND_MEMSET(start, "end", bytes);
INSERT INTO CUPTI_ACTIVITY_KIND_MEMSET VALUES (80, 85, 7);
CREATE TABLE OSRT_API(start, "end", eventClass, nameId);
INSERT INTO OSRT_API VALUES (1, 9, 27, 5), (1, 1000, 31, 5);
CREATE TABLE NVTX_EVENTS(start, "end", eventType, text, textId, domainId, globalTid);
INSERT INTO NVTX_EVENTS VALUES (1, NULL, 75, 'io', NULL, 2, 16777217),
	(10, 90, 59, 'unused', 6, 2, 16777218), (50, NULL, 60, 'open', NULL, 0, 16777217),
	(20, NULL, 34, 'a mark', NULL, 0, 16777217);
SQL
shows "a database's kernels" 'step(int),2,40,20,10,30' kernels "${times%,*}" run.sqlite
shows "API names lose a version of four digits" "$(lines cudaMalloc,1,30 cuMemAlloc_v2,1,20)" \
	api $totals run.sqlite
shows "copies need no table of their kinds" \
	"$(lines '[CUDA memcpy Host-to-Device],50,4097' '[CUDA memcpy Unified Device-to-Host],10,20' \
		'[CUDA memset],5,7')" memory name,total_ns,total_bytes run.sqlite
shows "only one class of system event counts" poll,1,8 osrt $totals run.sqlite
shows "ranges have domains, and an open one lasts to the end" "$(lines io:load,1,80 :open,1,40)" \
	nvtx $totals run.sqlite

cp run.sqlite 'odd #1?%.sqlite'
sqlite3 './odd #1?%.sqlite' 'INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES
	(9, 5, 0, 1, 2), (0, 0, 0, 1, 2), (1, NULL, 0, 1, 2), (1, 2, 0, 99, 99);
	ALTER TABLE CUPTI_ACTIVITY_KIND_KERNEL RENAME TO CUPTI_ACTIVITY_KIND_KERNEL_V3'
warns "impossible rows cost only themselves" "row 3 of CUPTI_ACTIVITY_KIND_KERNEL_V3 skipped" \
	'step(int),2,40' kernels $totals odd*.sqlite

## .nsys-rep, through a stand-in for nsys

mkdir bin reports
lines 'NVIDIA Tegra Profiler Report 1.' | tee reports/good.nsys-rep >broken.qdrep
PATH=/nowhere check_status "a report needs nsys" 2 "$PROFSIFT" show kernels reports
check_contains "and the command is given" "nsys export --type sqlite" err
cat >bin/nsys <<SCRIPT
#!/bin/sh
echo run >>"$PWD/exports"
case \${10} in *.qdrep) echo 'Invalid input' && exit 1 ;; esac
cp "$PWD/run.sqlite" "\$9"
SCRIPT
chmod +x bin/nsys
PATH=$PWD/bin:$PATH
shows "a report is exported" good,2,40 kernels set,calls,total_ns reports
shows "and read from the cache" good,2,40 kernels set,calls,total_ns reports
kernel_csv 50,5,k >reports/good_cuda_gpu_kern_sum.csv
shows "or not at all, beside its CSV" k,5,50 kernels $totals --cache-dir empty reports
check_eq "so nsys ran once" run "$(<exports)"
warns "a failed export costs that file" "status 1: Invalid input" k,5,50 \
	kernels $totals reports broken.qdrep
cp broken.qdrep large.nsys-rep && truncate -s 300M large.nsys-rep
refuses "--convert" show kernels large.nsys-rep
shows "but is on request" 'step(int),2,40' kernels $totals --convert large.nsys-rep

## Tables that stand in for the usual ones

by_shape() {
	ruled 'Time (%)|Total Time (ns)|Instances|Med (ns)|Min (ns)|Max (ns)|StdDev (ns)|GridXYZ|BlockXYZ|Name' "$@"
}
# The calls of k take 10 and 20 with one grid, and 60 with the other.
by_shape '60.0|60|1|60.0|60|60|0.0|8    1    1|32    1    1|k' \
	'30.0|30|2|15.0|10|20|7.0710678|4    4    1|32    1    1|k' \
	'5.0|5|1|5.0|5|5|0.0|1    1    1|32    1    1|cut…' \
	'4.0|4|1|4.0|4|4|0.0|2    1    1|32    1    1|cut…' >shapes.txt
shows "a kernel's shapes add up, but cut names stay apart" \
	"$(lines k,3,90,,10,60 cut…,1,5,5,5,5 cut…,1,4,4,4,4)" \
	kernels name,calls,total_ns,median_ns,min_ns,max_ns shapes.txt
shows "and so do their spreads" k kernels name --where 'call_sd>26.457' --where 'call_sd<26.458' shapes.txt
sed '3s/^ *//' shapes.txt >shifted.txt
shows "a shape is no part of a name" k,3,90 kernels $totals --top 1 shifted.txt

mixed() {
	lines 'Time (%),Total Time (ns),Instances,Category,Operation' "${@/#/1.0,}" ''
}
mixed 50,5,CUDA_KERNEL,k '7,1,MEMORY_OPER,[CUDA memset]' >gpu.csv
{ mixed 9,3,CUDA_API,cudaFree && tail -n +2 gpu.csv; } | sed '3d' >all.csv
shows "a list of everything is sorted into its tables" all,50,9,7 \
	runs run,kernel_ns,api_ns,memory_ns all.csv
cat gpu.csv all.csv >both.log
shows "two such lists are of one run" both,50,9,7 runs run,kernel_ns,api_ns,memory_ns both.log
mkdir own named
cp gpu.csv own/r_cuda_gpu_sum.csv
kernel_csv 51,5,k | tee own/r_cuda_gpu_kern_sum.csv >named/kernels.csv
cp gpu.csv named
shows "they give way to a run's own table" r,51,7 runs run,kernel_ns,memory_ns own
shows "whatever the files are called" named,51,7 runs run,kernel_ns,memory_ns named

## CUDA graphs

sqlite3 graphs.sqlite <<'SQL'
CREATE TABLE StringIds(id, value);
INSERT INTO StringIds VALUES (1, 'k');
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL(start, "end", demangledName, deviceId);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (100, 200, 1, 0);
CREATE TABLE CUPTI_ACTIVITY_KIND_GRAPH_TRACE(start, "end", deviceId);
INSERT INTO CUPTI_ACTIVITY_KIND_GRAPH_TRACE VALUES (200, 500, 0), (600, 1100, 0);
SQL
warns "a graph is busy time, but no kernel" "the kernels leave out 800 ns of CUDA graphs (2 launched)" \
	100,900,10 runs kernel_ns,busy_ns,idle_pct graphs.sqlite
warns "and is not busy time outside the window" "CUDA graphs" \
	100,100 runs kernel_ns,busy_ns --to 150ns graphs.sqlite

finish
