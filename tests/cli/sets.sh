#!/usr/bin/env bash
# Which files are one run, which runs are one set, and how a set's values are averaged.
. "$(dirname "$0")/../show.sh"

# put FILE ROW...
put() {
	mkdir -p "$(dirname "$1")" && kernel_csv "${@:2}" >"$1"
}
suffix=_cuda_gpu_kern_sum.csv

## Sets

put tree/report2_app$suffix 100,1,k
put tree/report10_app$suffix 300,1,k
put tree/gem_rank0$suffix 10,1,k
put tree/gem_rank7$suffix 30,1,k
put tree/size1024$suffix 1,1,k
put tree/size2048$suffix 2,1,k
put tree/41233_job$suffix 5,1,k
put tree/41240_job$suffix 7,1,k
put tree/tuned/run1/a$suffix 1000,1,k
put tree/tuned/run2/a$suffix 3000,1,k
shows "repeats, ranks and process ids make sets, and sizes do not" \
	"$(lines app,2,200 gem,2,20 job,2,6 size1024,1,1 size2048,1,2 tuned,2,2000)" \
	kernels set,runs,total_ns --sort set tree
shows "runs are in the order of their numbers" "$(lines report2_app report10_app)" \
	runs run --set app tree
shows "--merge" 10,445.5 kernels runs,total_ns --merge tree
shows "--split" "$(lines 1,3000 1,1000)" kernels runs,total_ns --split tree/tuned --sort total
shows "--exclude-run" 1,100 kernels runs,total_ns --set app --exclude-run report10 tree
shows "profilers never merge" "$(lines ncu,1 nsys,2)" kernels tool,runs --merge --sort tool \
	tree/tuned "$formats/ncu-details.csv"

lines 'Time (%),Total Time (ns),Instances,Med (ns),Min (ns),Max (ns),Name' |
	tee report1.csv >report2.csv
lines '1.0,100,1,100,100,100,"f<(int)4, const float *>(T1)"' 1.0,200,4,50,40,60,rare >>report1.csv
echo '1.0,500,3,160,150,190,"f<4, float const*>(int)"' >>report2.csv
shows "a mean is over the runs that have the name, in any spelling" \
	"$(lines 2,2,300,75,150,,100,190 1,4,200,25,50,50,40,60)" \
	kernels runs,calls,total_ns,share_pct,avg_ns,median_ns,min_ns,max_ns report{1,2}.csv

for name in '1 [CUDA memcpy HtoD]' '2 [CUDA memcpy Host-to-Device]'; do
	lines 'Time (%),Total Time (ns),Count,Operation' "1.0,${name::1}0,1,${name:2}" >"run${name::1}.csv"
done
shows "old and new names of a copy meet" 2,15 memory runs,total_ns run{1,2}.csv

## Runs

text_table() {
	lines ' Time (%)  Total Time (ns)  Instances  Name' ' --------  ---------------  ---------  ----' \
		"    100.0              $1          1  k" ''
}
mkdir forms
{ echo 'Processing [/scratch/x/a.sqlite] with [cuda_gpu_kern_sum.py]...' && text_table 100; } \
	>forms/job.log
shows "a log gives a run" a,100 runs run,kernel_ns forms
put forms/a$suffix 101,1,k
shows "CSV counts before text" a,101 runs run,kernel_ns forms
lines 'Start (ns),Duration (ns),CorrId,GrdX,Bytes (MB),Name' 1000,100,1,1,,k \
	'2000,2500,2,,1.0,[CUDA memcpy Host-to-Device]' >forms/a_cuda_gpu_trace.csv
shows "a trace gives only what the summary lacks" a,101,2500 runs run,kernel_ns,memory_ns forms
sqlite3 forms/a.sqlite "CREATE TABLE StringIds(id, value); INSERT INTO StringIds VALUES (1, 'k');
	CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL(start, \"end\", demangledName);
	INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (1, 103, 1)"
shows "SQLite counts before CSV" a,102 runs run,kernel_ns forms

mkdir ranks
for rank in 0 1; do
	put ranks/a_rank$rank$suffix 101,1,k
	{ echo "Processing [a_rank$rank.sqlite] with [x.py]..." && text_table 100; } | sed "s/^/$rank: /"
done >ranks/job.o
shows "a launcher's prefix does not make a second run" 2,101 kernels runs,total_ns ranks
rm ranks/*.csv
shows "a job's log may be named like an object file" 2,100 kernels runs,total_ns ranks

put scattered/x_kernels$suffix 10,1,k
lines 'Time (%),Total Time (ns),Num Calls,Name' 1.0,20,1,cudaFree >scattered/.-_cuda_api_sum.csv
: >scattered/x_nvtx_sum.csv
shows "stems that each hold another table are one run" 10,20 runs kernel_ns,api_ns scattered

put copies/a$suffix 10,1,k
gzip -k copies/a$suffix
zstd -q copies/a$suffix
ln -s copies latest
shows "compressed copies and links count once" 1,10 kernels runs,total_ns copies latest
put copies/a_gpukernsum.csv 30,2,k
shows "files of one stem that disagree are two runs" 2,20 kernels runs,total_ns copies

files=(tree/*.csv forms/* copies/* "$formats"/*)
want=$("$PROFSIFT" show kernels --format csv --jobs 1 "${files[@]}" 2>&1)
for seed in 1 2 3; do
	mapfile -t files < <(shuf -e --random-source=<(yes $seed) "${files[@]}")
	check_eq "the order of the files changes nothing ($seed)" "$want" \
		"$("$PROFSIFT" show kernels --format csv --jobs $seed "${files[@]}" 2>&1)"
done

finish
