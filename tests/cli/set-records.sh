#!/usr/bin/env bash
# What files record outweighs their names: programs, GPUs, kernels, passes and logs of exports.
. "$(dirname "$0")/../show.sh"

# export_of FILE KERNEL NS [SQL]: an nsys export with one launch.
export_of() {
	mkdir -p "$(dirname "$1")"
	sqlite3 "$1" "CREATE TABLE StringIds(id, value); INSERT INTO StringIds VALUES (1, '$2');
		CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL(start, \"end\", demangledName, globalPid, deviceId,
			gridX, gridY, gridZ, blockX, blockY, blockZ);
		INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (1, 1 + $3, 1, 7, 0, ${grid:-8}, 1, 1, 32, 1, 1);
		${4:-}"
}

program() {
	echo "CREATE TABLE PROCESSES(globalPid, name); INSERT INTO PROCESSES VALUES (1, 'init'), (7, '$1');"
}

command_line() {
	local word
	echo "CREATE TABLE META_DATA_CAPTURE(name, value);
		INSERT INTO META_DATA_CAPTURE VALUES ('PROCESS_0:COMMAND', '$1');"
	for word in "${@:2}"; do
		echo "INSERT INTO META_DATA_CAPTURE VALUES ('PROCESS_0:ARGUMENT_0', '$word');"
	done
}

gpu() {
	echo "CREATE TABLE TARGET_INFO_GPU(id, name); INSERT INTO TARGET_INFO_GPU VALUES (0, '$1');"
}

## Evidence of difference

export_of old/report1.sqlite k 900 "$(program ./serial)"
export_of old/report2.sqlite k 400 "$(program ./tiled)"
export_of old/report3.sqlite k 1100 "$(program ./serial)"
shows "the program parts default names" "$(lines 'old: ./serial,2,1000' 'old: ./tiled,1,400')" \
	kernels set,runs,total_ns old

export_of gpus/report1.sqlite k 100 "$(gpu A100)"
export_of gpus/report2.sqlite k 60 "$(gpu H100)"
shows "so does the GPU" "$(lines 'gpus on A100,100' 'gpus on H100,60')" kernels set,total_ns gpus

mkdir csv
kernel_csv 990,1,naive 10,1,init >csv/report1.csv
kernel_csv 90,1,tiled 10,1,init >csv/report2.csv
kernel_csv 970,1,naive 10,1,init 5,1,check >csv/report3.csv
shows "and kernels that mostly differ" "$(lines 'csv: report1,report1' 'csv: report1,report3' \
	'csv: report2,report2')" runs set,run csv

mkdir stages
kernel_csv 100,1,embed >stages/rank0.csv
kernel_csv 100,1,head >stages/rank1.csv
shows "but not among ranks" "$(lines stages stages)" runs set stages

## Evidence of sameness

export_of same/wave_b16.sqlite k 100 "$(command_line ./wave 16)"
export_of same/wave_b16-2.sqlite k 120 "$(command_line ./wave 16)"
export_of same/wave_b16-3.sqlite k 200 "$(command_line ./wave 32)"
shows "an equal command line joins a numbered copy" "$(lines wave_b16,2,110 wave_b16-3,1,200)" \
	kernels set,runs,total_ns same

for name in naive tiled v1 v2 n_64 n_128; do
	export_of "rebuilt/$name.sqlite" k 100 "$(command_line ./a.out)"
done
check_eq "but not versions or sizes" 6 "$(cells set show kernels rebuilt | wc -l)"

export_of bare/x.sqlite k 100 "$(program ./x)"
export_of bare/x_1.sqlite k 100 "$(program ./x)"
shows "the program alone joins nothing" "$(lines x x_1)" kernels set bare

for rank in 0 1; do
	export_of told/rank$rank.sqlite k 100 "$(command_line ./app --device $rank)"
done
shows "ranks may each be told their GPU" 2 kernels runs told

# setting NAME VALUE: SQL for a variable of the environment, to follow a command line.
setting() {
	echo "INSERT INTO META_DATA_CAPTURE VALUES ('PROCESS_0:ENVIRONMENT_VARIABLE', '$1=\"$2\"');"
}

hosts=(orion lyra)
for rank in 0 1; do
	export_of "pids/${hosts[rank]}_4121$rank.sqlite" k 100 \
		"CREATE TABLE MPI_RANKS(globalTid, rank); INSERT INTO MPI_RANKS VALUES (7, $rank)"
	export_of mpirun/halo_$((rank * 64 + 64)).sqlite k 100 "$(command_line ./halo
		setting OMPI_COMM_WORLD_RANK $rank
		setting OMPI_COMM_WORLD_SIZE 2)"
	export_of "traced/${hosts[rank]}.sqlite" "stage$rank" 100 \
		"CREATE TABLE MPI_RANKS(globalTid, rank); INSERT INTO MPI_RANKS VALUES (7, $rank)"
	export_of first/report$rank.sqlite "version$rank" 100 "$(command_line ./halo
		setting SLURM_PROCID 0
		setting SLURM_STEP_NUM_TASKS 2)"
done
shows "a launcher's variables say that runs are ranks" 2 kernels runs mpirun
shows "so does MPI's table" "$(lines traced traced)" runs set traced
shows "a rank is a better name than a process id" "$(lines rank0 rank1)" runs run pids
shows "the same rank of two programs is no job" "$(lines 1 1)" kernels runs first

## Runs that stay together, but are unlike

export_of far/report1.sqlite k 400
export_of far/report2.sqlite k 100
warns "totals far apart" "kernels take 400 ns in report1, but 100 ns in report2" 2,250 \
	kernels runs,total_ns far
shows "not once the odd one is left out" 1,100 kernels runs,total_ns --exclude-run report1 far
shows "nor where the mean was asked for" 2,250 kernels runs,total_ns --merge far

export_of waiting/job_rank0.sqlite k 400
export_of waiting/job_rank1.sqlite k 100
shows "ranks far apart are no warning" 2,250 kernels runs,total_ns --strict waiting
check_contains "but a note" "are unlike" <(cells message show notes waiting)

export_of grids/run1.sqlite k 100
grid=16 export_of grids/run2.sqlite k 110
warns "another grid" "k is launched as 8x1x1 blocks of 32x1x1 in run1, but 16x1x1 of 32x1x1 in run2" \
	2 kernels runs grids
mkdir blocks
for run in 1 2; do
	lines 'Start (ns),Duration (ns),GrdX,GrdY,GrdZ,BlkX,BlkY,BlkZ,Name' "5,100,8,1,1,$((run * 64)),1,1,k" \
		>blocks/run$run.csv
done
warns "another block, in a trace" "of 64x1x1 in run1, but 8x1x1 of 128x1x1 in run2" 2 kernels runs blocks
export_of shares/rank0.sqlite k 100
grid=9 export_of shares/rank1.sqlite k 110
shows "ranks may differ in theirs" 2 kernels runs shares

## Thousands of files

mkdir many
for rank in {0..499}; do
	kernel_csv 100,1,k >"many/rank${rank}_cuda_gpu_kern_sum.csv"
	lines 'Time (%),Total Time (ns),Num Calls,Name' 1.0,7,1,cudaFree >"many/rank${rank}_cuda_api_sum.csv"
done
echo 1.0,7,x,cudaMalloc >>many/rank3_cuda_api_sum.csv
shows "the kernels view reads no API summary" 500,100 kernels runs,total_ns many
refuses "--strict was given" show kernels --strict many
refuses "is one of the inputs" show kernels -o many/rank1_cuda_api_sum.csv many
warns "the API view does" "rank3_cuda_api_sum.csv:3" 500,7 api runs,total_ns many

## One run under several names, and several under one

printed() {
	lines "[4/4] Executing 'cuda_gpu_kern_sum' stats report" '' \
		' Time (%)  Total Time (ns)  Instances  Name' ' --------  ---------------  ---------  ----' \
		"    100.0              $1          1  k" '' Generated: '    /scratch/report7.sqlite'
}
export_of job/report7.sqlite k 500
printed 500 >job/slurm-1.out
shows "a log and its export are one run" report7,2,500 runs run,files,kernel_ns job
printed 600 >job/slurm-2.out
shows "unless a later job took the export's name" "$(lines 500 600)" runs kernel_ns job

# captured NAME NS: what "nsys profile --stats=true -o NAME" prints.
captured() {
	printf '[1/4] [0%%       ] %s.nsys-rep\r[1/4] [=====100%%] %s.nsys-rep\n' "$1" "$1"
	printed "$2"
}
mkdir loop single rivals
{ captured n64 100 && captured n128 200 && captured n64 120; } >loop/slurm-3.out
shows "a job's captures go by their names" "$(lines n64,2,110 n128,1,200)" \
	kernels set,runs,total_ns loop
captured report1 100 >single/naive.out
shows "but a single one by its log's" naive runs run single

for log in naive,900,report1 tiled,400,report1 fused,350,report2; do
	IFS=, read -r name total stem <<<"$log"
	{ echo "Processing [$stem.sqlite] with [cuda_gpu_kern_sum.py]..." && kernel_csv "$total,1,k"; } \
		>"rivals/$name.txt"
done
shows "logs that name the same export are not repeats" "$(lines fused,350 naive,900 tiled,400)" \
	kernels set,total_ns rivals

export_of stale/a.sqlite k 500
kernel_csv 700,1,k >stale/a_cuda_gpu_kern_sum.csv
shows "a summary of an earlier export is not swallowed" "$(lines 500 700)" runs kernel_ns stale

mkdir stems
lines Name,Calls,TotalDurationNs,AverageNs,Percentage merge,1,30,30,100 >stems/a_kernel_stats.csv
lines Kind,Agent_Id,Queue_Id,Kernel_Name,Start_Timestamp,End_Timestamp,Grid_Size_X \
	KERNEL_DISPATCH,2,1,rowwise,5000000,5000084,64 >stems/b_kernel_trace.csv
shows "nor is another program's trace" "$(lines a,merge b,rowwise)" kernels set,name stems

# pass FILE KERNEL COUNTER VALUE
pass() {
	mkdir -p "$(dirname "$1")"
	lines Dispatch_Id,Agent_Id,Grid_Size,Workgroup_Size,Kernel_Name,Counter_Name,Counter_Value,Start_Timestamp,End_Timestamp \
		"1,2,512,64,$2,$3,$4,5000000,5000300" >"$1_counter_collection.csv"
}
pass pmc/pmc_1/orion/610 k WAVES 8
pass pmc/pmc_1/orion/611 k WAVES 10
pass pmc/pmc_2/orion/655 k HITS 900
pass pmc/pmc_2/orion/656 k HITS 700
shows "counter passes are one run for each process" 2,1,300 kernels runs,calls,total_ns pmc
shows "with all the counters" "$(lines HITS,800 WAVES,9)" metrics metric,value --long --sort metric pmc
shows "also launch by launch" "$(lines HITS,800 WAVES,9)" metrics metric,value --long --sort metric \
	--group launch pmc

pass two/pmc_1/610 k WAVES 8
pass two/pmc_2/655 other HITS 900
shows "passes over other kernels stay apart" "$(lines k other)" kernels name two

pass workload/pmc_perf k WAVES 8
pass workload/SQ_LEVEL_WAVES k LEVEL 3
lines Dispatch_ID,Kernel_Name,GPU_ID 1,k,2 >workload/pmc_dispatch_info.csv
shows "rocprof-compute's files are one run" 1,1 kernels runs,calls workload
pass workload/SQ_LEVEL_WAVES k SQ_ACCUM_PREV_HIRES 30
pass workload/SQ_IFETCH_LEVEL k SQ_ACCUM_PREV_HIRES 50
shows "each pass accumulates another counter" "$(lines 50 30)" metrics value --long --sort value \
	--where 'metric~ACCUM' workload
lines Dispatch_ID,Kernel_Name,GPU_ID,obj,WAVES,obj_1,wave_size_1,READ_1 0,k,2,0x7f10,8,0x7f20,64,3 >wide.csv
shows "and what its passes repeat is no counter" "$(lines READ_1 WAVES)" metrics metric --long --sort metric wide.csv

lines 'Start Time (ns),Duration (ns),Name,Result,CorrID,Pid,Tid' 900,250,cudaMalloc,0,1,7,7 >old_cudaapitrace.csv
shows "an API trace of 2022 is read" cudaMalloc,250 api name,total_ns old_cudaapitrace.csv

finish
