#!/usr/bin/env bash
# Steps, devices, gaps and the tree, and the filters that go with them, on each kind of timeline.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/views/setup.sh
. "$top/tests/data/views/setup.sh"
command -v sqlite3 >/dev/null || skip_all "making a database takes sqlite3"

split=busy_compute_ns,exposed_comm_ns,exposed_copy_ns,idle_ns
sqlite3 job.sqlite <"$top/tests/data/views/job.sql"

# variant FILE SQL: the job, changed.
variant() {
	cp job.sqlite "$1"
	sqlite3 "$1" "$2"
}

check_cells "a range that repeats marks the steps" "pid,step,name,start,duration,kernels,$split,source" \
	show steps --steps 2 job.sqlite <<-END
		50,2,step 2,2000,1000,3,600,190,50,160,repeat
		51,2,step 2,2000,1000,3,600,100,50,250,repeat
	END
check_cells "a step lasts until its work has run" start,duration,host,source \
	show steps --step backward --device 1 --steps 1 job.sqlite <<<1360,590,300,marker
check_eq "lists of steps" "1 3 4" "$(cells step show steps --device 1 --steps 1,3- job.sqlite | xargs)"
refuses "--steps takes numbers" show steps --steps 3-1 job.sqlite
refuses "no data" show steps --steps 9 job.sqlite
"$PROFSIFT" show steps --step absent job.sqlite >out
check_contains "a --step that matches nothing is named" "matches --step" out

check_cells "each process's GPU 0 is another device" "device,span,$split,wait,status,lost" \
	show devices job.sqlite <<-END
		1,3850,2400,760,200,490,1000,ok,
		2,3850,2400,400,200,850,0,late,1000
	END
check_cells "a run sums its devices" "device,devices,$split,comm,overlap" show runs job.sqlite \
	<<<"Test GPU,2,4800,1160,400,1340,1800,35.55556"
check_cells "the short name of a released column keeps its meaning" idle show runs job.sqlite <<<17.4026

check_cells "a gap has its cause" start,duration,cause,before,after,host \
	show gaps --device 1 --top 1 job.sqlite \
	<<<"1950,150,host,ncclAllReduce,[CUDA memcpy Host-to-Device],load"
check_eq "--top gives the first rows of all" "$(cells device,start show gaps job.sqlite | head -n 3)" \
	"$(cells device,start show gaps --top 3 job.sqlite)"
"$PROFSIFT" show gaps --top 1 job.sqlite >out
check_contains "and still counts the others" "18 · 1 shown" out
check_cells "which a sort may bring first" duration show gaps --sort duration:asc --top 1 job.sqlite <<<10
check_cells "gaps by cause add up to the idle time" cause,host,gaps,duration \
	show gaps --by-cause job.sqlite <<<$'host,load,6,900\nqueue,,12,440'
variant paged.sqlite 'UPDATE CUPTI_ACTIVITY_KIND_MEMCPY SET copyKind = 11, correlationId = 0'
check_cells "no call launches a migration of unified memory" cause,gaps,duration \
	show gaps --by-cause paged.sqlite <<<$'paging,6,900\nqueue,12,440'
"$PROFSIFT" digest -o paged paged.sqlite >/dev/null 2>&1
check_cells "which a digest remembers" cause show gaps --by-cause paged <<<$'paging\nqueue'
variant slow.sqlite 'UPDATE CUPTI_ACTIVITY_KIND_MEMCPY SET copyKind = 11, correlationId = 0,
	start = start + 9000000, end = end + 9000000; DELETE FROM NVTX_EVENTS'
check_contains "and a finding puts into words" "between migrations of unified memory" \
	<(cells title show findings slow.sqlite)
check_cells "a step takes its part of the gaps at its ends" cause,duration \
	show gaps --by-cause --steps 2 --device 1 job.sqlite <<<$'host,150\nqueue,10'
check_cells "launches say what they waited for" name,gap,delay \
	show launches --device 1 --top 2 job.sqlite <<<$'gemm,10,50\ngrad,0,50'

check_cells "the tree of one step" path,calls,cpu,gpu,self_gpu,kernels \
	show tree --per-step --device 1 job.sqlite <<-END
		step #,1,1000,1000,0,3
		step # > backward,1,300,750,750,2
		step # > backward > grad,1,,400,,1
		step # > backward > ncclAllReduce,1,,350,,1
		step # > forward,1,200,200,200,1
		step # > forward > gemm,1,,200,,1
		step # > load,1,100,50,50,0
		step # > load > [CUDA memcpy Host-to-Device],1,,50,,0
	END
check_cells "inverted, it says who launched a kernel" path,gpu \
	show tree --invert --top 3 job.sqlite <<<$'grad,3200\ngrad > backward,3200\ngrad > backward > step #,3200'
"$PROFSIFT" show tree --top 3 job.sqlite >out
check_contains "people see an outline" "· · grad" out
"$PROFSIFT" show tree --match grad job.sqlite >out
check_contains "and the path of a row that is out of its place" "step # > backward > grad" out
check_cells "--path takes a row's work" name,total show kernels --path 'step # > forward' job.sqlite <<<gemm,1600

check_cells "a range holds what the backward thread launches" name,total \
	show kernels --range backward job.sqlite <<<$'grad,3200\nncclAllReduce,1800'
check_cells "the time between its instances is not idle" span,idle_ns \
	show runs --range backward --device 1 job.sqlite <<<2360,0
variant other.sqlite "INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (2150, 2155, 0, 9, 1, 50 << 24, 99)"
check_cells "nor is a GPU that runs other work in a step" idle show devices --steps 2 --device 1 other.sqlite <<<155
check_cells "nvtx has the host's time and the GPU's" name,calls,total,gpu \
	show nvtx --group base job.sqlite <<-END
		step #,8,8000,7000
		backward,8,2400,5000
		forward,8,1600,1600
		load,8,800,400
	END
"$PROFSIFT" show nvtx job.sqlite >out
check_contains "and no total" "do not add up" out
refuses "by name or base" show nvtx --group category job.sqlite

check_cells "the share of copies from pageable memory" pageable_pct show memory job.sqlite <<<25
printf '%s\n' 'Start (ns),Duration (ns),CorrId,GrdX,Bytes (B),SrcMemKd,DstMemKd,Device,Strm,Name' \
	'10,30,1,,8,Device,Pageable,GPU (0),7,[CUDA memcpy Device-to-Host]' \
	'50,10,2,,8,Device,Pinned,GPU (0),7,[CUDA memcpy Device-to-Host]' \
	'70,5,3,,8,Device,,GPU (0),7,[CUDA memset]' >copies_cuda_gpu_trace.csv
check_cells "is empty where a file does not say" total,pageable_pct \
	show memory copies_cuda_gpu_trace.csv <<<$'40,75\n5,'

variant nested.sqlite "INSERT INTO NVTX_EVENTS SELECT start + 1, end - 1, 59, text, 0, globalTid
	FROM NVTX_EVENTS WHERE text = 'forward';
	INSERT INTO NVTX_EVENTS VALUES (1000, 1200, 60, 'loose', 0, (50 << 24) + 7),
	(1100, 1315, 60, 'loose', 0, (50 << 24) + 8)"
check_cells "work counts once in ranges that nest or overlap" name,calls,gpu \
	show nvtx --match 'forward|loose' nested.sqlite <<<$':forward,16,1600\n:loose,2,650'

variant warm.sqlite "UPDATE NVTX_EVENTS SET start = 100 WHERE text = 'step 1';
	INSERT INTO NVTX_EVENTS VALUES (5000, 5002, 59, 'step 5', 0, (50 << 24) + 50)"
check_eq "warm-up and a stub are marked" "warm-up 2 3 4 stub" \
	"$(cells step,status show steps --step ^step --device 1 warm.sqlite | sed 's/,$//; s/.*,//' | xargs)"
check_cells "and are not steady" calls show kernels --step ^step --steps steady --match gemm warm.sqlite <<<6

variant phases.sqlite "DELETE FROM NVTX_EVENTS WHERE text LIKE 'step%'"
check_cells "phases that take turns are steps" name,duration show steps --top 1 phases.sqlite \
	<<<"load + forward + backward,950"

variant bare.sqlite "DROP TABLE NVTX_EVENTS; DROP TABLE CUPTI_ACTIVITY_KIND_RUNTIME"
check_cells "without markers, steps are guessed" name,start,duration,kernels,host,source \
	show steps --top 1 bare.sqlite <<<gemm,1160,1000,6,,guess
check_contains "and said to be" "a guess" err
check_cells "without calls, no gap has a cause" cause show gaps --by-cause bare.sqlite <<<unknown
check_contains "and it says what to capture" "cuda_api_trace" err
variant once.sqlite "DROP TABLE NVTX_EVENTS; DELETE FROM CUPTI_ACTIVITY_KIND_KERNEL WHERE start > 2000"
for view in steps 'tree --per-step' 'gaps --by-cause --steps steady' 'kernels --steps steady'; do
	read -ra words <<<"$view"
	refuses "no steps were found" show "${words[@]}" once.sqlite
done
refuses "is a summary; open the .nsys-rep" show steps samples/baseline

# The gradient's kernel becomes a graph: recorded as one piece, or as two nodes with one call.
graph="WHERE demangledName = 2"
variant whole.sqlite "CREATE TABLE CUPTI_ACTIVITY_KIND_GRAPH_TRACE AS
	SELECT * FROM CUPTI_ACTIVITY_KIND_KERNEL $graph; DELETE FROM CUPTI_ACTIVITY_KIND_KERNEL $graph"
variant nodes.sqlite "UPDATE CUPTI_ACTIVITY_KIND_KERNEL SET end = end - 200 $graph;
	INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL SELECT end, end + 200, deviceId, streamId, 2, globalPid,
	correlationId FROM CUPTI_ACTIVITY_KIND_KERNEL $graph"
for file in whole.sqlite nodes.sqlite; do
	check_eq "$file: a graph computes" "$(cells "$split" show steps job.sqlite)" "$(cells "$split" show steps $file)"
	check_cells "in the range that launched it" gpu show tree --match ^backward$ $file <<<5000
done

make_ranks() {
	local rank
	mkdir ranks
	for rank in 0 1 2; do
		printf '%s\n' 'Start (ns),Duration (ns),CorrId,GrdX,Device,Strm,Name' \
			"1000,$((rank == 1 ? 500 : 200)),1,1,GPU ($rank),7,gemm" "1600,100,2,1,GPU ($rank),7,relu" \
			>"ranks/job_rank${rank}_cuda_gpu_trace.csv"
	done
}
make_ranks
check_cells "a slow GPU, and the time at stake" device,lost show devices --where status=slow ranks <<<1,300
check_cells "the kernels that make it so" name,excess \
	show kernels --per-run --where run=job_rank1 --sort excess_ns ranks <<<$'gemm,300\nrelu,0'
check_cells "ranks on other GPUs do not lower a mean" duration show gaps --by-cause --device 2 ranks <<<400

# Only rank 1's first step is long, but the other rank must not be judged on one step more.
mkdir uneven
alone="DELETE FROM NVTX_EVENTS WHERE globalTid >> 24 = 51;
	DELETE FROM CUPTI_ACTIVITY_KIND_KERNEL WHERE globalPid >> 24 = 51;
	DELETE FROM CUPTI_ACTIVITY_KIND_MEMCPY WHERE globalPid >> 24 = 51"
variant uneven/job_rank0.sqlite "$alone"
variant uneven/job_rank1.sqlite "$alone; UPDATE NVTX_EVENTS SET start = 100 WHERE text = 'step 1'"
check_cells "ranks are compared over the same steady steps" span,comm,status \
	show devices --steps steady uneven <<<$'3000,1050,ok\n3000,1050,ok'

sqlite3 dated.sqlite <<-'END'
	CREATE TABLE StringIds (id, value);
	INSERT INTO StringIds VALUES (1, 'warm'), (2, 'steady');
	CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start, end, deviceId, demangledName);
	INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (1700000000000000000, 1700000000000000010, 0, 1),
		(1700000005000000000, 1700000005000000010, 0, 2);
END
check_cells "--from counts from the start of a dated capture" name show kernels --from 1s dated.sqlite <<<steady

mkdir amd
printf '%s\n' Kind,Agent_Id,Kernel_Name,Start_Timestamp,End_Timestamp \
	'KERNEL_DISPATCH,Agent 4,scale,1000,1400' >amd/9_kernel_trace.csv
printf '%s\n' Kind,Direction,Source_Agent_Id,Destination_Agent_Id,Start_Timestamp,End_Timestamp \
	'MEMORY_COPY,MEMORY_COPY_HOST_TO_HOST,Agent 0,Agent 1,500,530' >amd/9_memory_copy_trace.csv
check_cells "a CPU is no device, though its copy is listed" devices,span,idle_ns,memory show runs amd <<<1,400,0,30

calls=Domain,Function,Process_Id,Thread_Id,Correlation_Id,Start_Timestamp,End_Timestamp
mkdir marked
echo Kind,Agent_Id,Kernel_Name,Correlation_Id,Start_Timestamp,End_Timestamp >marked/9_kernel_trace.csv
echo $calls | tee marked/9_marker_api_trace.csv >marked/9_hip_api_trace.csv
for n in 1 2 3; do
	echo "MARKER_CORE_API,pass $n,9,9,${n}0,${n}000,${n}900" >>marked/9_marker_api_trace.csv
	echo "HIP_RUNTIME_API,hipLaunchKernel,9,9,${n}1,${n}400,${n}410" >>marked/9_hip_api_trace.csv
	echo "KERNEL_DISPATCH,Agent 4,scale,${n}1,${n}420,${n}950" >>marked/9_kernel_trace.csv
done
check_cells "rocprof's files make one timeline" name,duration,idle_ns show steps --steps 2 marked <<<"pass 2,950,420"
check_cells "with a tree" path,gpu show tree marked <<<$'pass #,1590\npass # > scale,1590'
check_cells "and causes" cause,host show gaps --top 1 marked <<<"host,pass 2"

# Thread ids have their top bit set, and the backward pass is on another thread than the ranges.
sqlite3 old.nvvp <<-'END'
	CREATE TABLE StringTable (_id_, value);
	INSERT INTO StringTable VALUES (0, '-- null --'), (1, 'grad'), (2, 'backward'), (3, 'io'), (4, 'lib');
	CREATE TABLE CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL (start, end, name, deviceId, correlationId);
	INSERT INTO CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL VALUES (1300, 1700, 1, 0, 2);
	CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME (start, end, cbid, processId, threadId, correlationId);
	INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (1200, 1210, 211, 9, 5, 2), (900, 910, 20, 9, -256, 1);
	CREATE TABLE CUPTI_ACTIVITY_KIND_MARKER (flags, timestamp, id, objectId, name, domain);
	INSERT INTO CUPTI_ACTIVITY_KIND_MARKER VALUES
		(2, 1000, 1, X'0900000000FFFFFFAB7F0000', 2, 0), (4, 1500, 1, X'0900000000FFFFFFAB7F0000', 0, 0),
		(2, 1600, 2, X'0900000000FFFFFFAB7F0000', 3, 4), (4, 1650, 2, X'090000000500000000000000', 0, 0),
		(1, 1660, 3, X'090000000500000000000000', 3, 0), (4, 1670, 4, X'090000000500000000000000', 0, 0);
END
check_cells "nvprof's markers are ranges" name,style,total,gpu show nvtx old.nvvp \
	<<<$'backward,PushPop,500,400\nlib:io,StartEnd,50,0'
check_cells "that hold kernels" name show kernels --range backward old.nvvp <<<grad
check_eq "an end without its start is noted" 1 "$(cells message show notes old.nvvp | grep -c '1 NVTX range')"

finish
