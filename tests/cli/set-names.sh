#!/usr/bin/env bash
# The names and folders that launchers and profilers give to ranks and repeats.
. "$(dirname "$0")/../show.sh"

# makes DESCRIPTION 'SET,RUNS...' NAME...: one summary for each name, in a folder of their own.
makes() {
	local name file
	rm -rf job
	for name in "${@:3}"; do
		file=job/$name${suffix:-_cuda_gpu_kern_sum.csv}
		mkdir -p "${file%/*}"
		lines "${header:-Time (%),Total Time (ns),Instances,Name}" "${row:-1.0,100,1,k}" >"$file"
	done
	check_eq "$1" "$2" "$(cells set,runs show kernels job | xargs)"
}

## Ranks

makes "a rank beside a process, job and node" profile_7781,4 \
	profile_{4101_7781_node0_rank0,4102_7781_node0_rank1,912_7781_node1_rank2,913_7781_node1_rank3}
makes "and beside a host and a time" train,2 train_{c12g1_173001_rank0,d07g3_173002_rank1}
makes "folders for nodes" job,3 node1/rank{0,1} node2/rank9
makes "ranks that count within their node" job,4 node{1,2}/rank{0,1}
makes "nodes with letters" job,4 node{A,B}/gpu_{0,1}
makes "GPUs" job,3 gpu_{0,1,2}
makes "a short word for the rank" prof,4 prof_r{0,1,2,3}
makes "Ray's workers" worker,2 worker_process_{4101,4377}
makes "repeats of ranks" job,4 run{1,2}/rank{0,1}

## What only looks like them

makes "two jobs have each rank twice" "p_7781,2 p_7790,2" \
	p_{4101_7781_rank0,4102_7781_rank1,5101_7790_rank0,5102_7790_rank1}
makes "so do two settings" "bs16,2 bs32,2" bs{16,32}_rank{0,1}
makes "even with one rank each" "bf16,1 fp16,1" {bf16,fp16}_rank0
makes "counts of GPUs" "gpu_1,1 gpu_2,1 gpu_4,1" gpu_{1,2,4}
makes "also without a gap" "gpu_1,1 gpu_2,1 gpu_3,1" gpu_{1,2,3}
makes "repeats that count from 1" "new,3 old,3" {old,new}_r{1,2,3}
makes "counts of nodes" "node1,1 node2,2 node4,1" node1/rank0 node2/rank{0,1} node4/rank0
makes "a setting beside a GPU" "a100,1 v100,1" a100_gpu0 v100_gpu3
makes "a setting beside a process id" "bs16,1 bs32,1" bs16_pid4101 bs32_pid4377

makes "a bare number is no evidence" "p_0,1 p_1,1 p_2,1 p_3,1" p_{0,1,2,3}
"$PROFSIFT" show notes --format csv job >listed
check_contains "a note says how to join them" "--join '^p_\d+\$'" listed
shows "and that joins them" p,4 kernels set,runs --join '^p_\d+$' job
shows "edits apply in order" "$(lines p/p_0,1 p/p_1,1 p,2)" kernels set,runs \
	--join 'p_[01]' --split-set '^p$' --join 'p_[23]' job
warns "one that matches nothing" "no set to join matches 'q'" "$(lines 1 1 1 1)" kernels runs --join q job
makes "sizes need no such note" "p_64,1 p_128,1" p_{64,128}
check_eq "so they get none" "" "$(cells message show notes job)"

## rocprofv3

suffix=_kernel_stats.csv header=Name,Calls,TotalDurationNs,AverageNs,Percentage row=k,1,100,100,100
makes "repeats on different hosts" "base,2 new,2" \
	{base/run1/orion/4101,base/run2/lyra/912,new/run1/orion/5101,new/run2/vega/1912}
makes "ranks on several hosts" job,3 frontier04411/{4101,4102} frontier04873/912
makes "containers" job,2 5ab03fd80643/1 91c7e2aa04bf/1
makes "folders that people named" "naive,1 tiled,1" naive/4101 tiled/4377
makes "or numbered" "fp16,1 fp32,1 v1,1 v2,1" {fp16,fp32,v1,v2}/4101

finish
