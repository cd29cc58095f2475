#!/usr/bin/env bash
# Inside a run and across ranks: windows, ranges, idle time, categories and stragglers.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/views/setup.sh
. "$top/tests/data/views/setup.sh"

# Device 0 is busy in 1000-1300 and 1600-2000. A copy overlaps two kernels that overlap each other.
cat >step_cuda_gpu_trace.csv <<-'END'
	Start (ns),Duration (ns),CorrId,GrdX,GrdY,GrdZ,BlkX,BlkY,BlkZ,Bytes (MB),Device,Ctx,Strm,Name
	1000,200,1,4,1,1,32,1,1,,GPU (0),1,7,"void gemm<float>(float *)"
	1100,200,2,8,1,1,32,1,1,,GPU (0),1,8,"void gemm<double>(double *)"
	1150,100,3,,,,,,,1.000,GPU (0),1,9,[CUDA memcpy Host-to-Device]
	1600,400,4,8,1,1,32,1,1,,GPU (0),1,7,"void gemm<float>(float *)"
END
trace=step_cuda_gpu_trace.csv
activity=kernel_ns,memory_ns,span,busy,idle
check_cells "overlap counts once" "$activity" show runs "$trace" <<<800,100,1000,700,30
check_cells "--from takes in its own moment" "$activity" show runs --from 1.1us "$trace" \
	<<<600,100,900,600,33.33333
check_cells "--to does not" calls,total show kernels --group base --to 1600ns "$trace" <<<2,400
check_cells "--group shape" grid,total show kernels --group shape --match float "$trace" \
	<<<$'8x1x1,400\n4x1x1,200'
check_cells "--group launch" total show kernels --group launch "$trace" <<<$'400\n200\n200'
refuses "in this range" show kernels --from 1s "$trace"
refuses "must come before" show kernels --from 2s --to 1s "$trace"
refuses "is not a time" show kernels --from 5MB "$trace"
refuses "is a summary" show kernels --from 1s samples/baseline
refuses "--range needs an Nsight Systems report" show kernels --range step "$trace"
echo '1000,300,5,4,1,1,32,1,1,,GPU (1),1,7,other()' >>"$trace"
check_cells "each device is idle on its own" span,busy,idle show runs "$trace" <<<1000,1000,50

if command -v sqlite3 >/dev/null; then
	sqlite3 ranges.sqlite <"$top/tests/data/views/ranges.sql"
	check_cells "a range holds the work that it launched, once" name,calls,total \
		show kernels --range inner ranges.sqlite <<<late,1,30
	check_cells "and that of the ranges inside it" name,calls,total \
		show kernels --range outer ranges.sqlite <<<$'late,1,30\nmiddle,1,20'
	check_cells "and its API calls" calls show api --range '^outer$' ranges.sqlite <<<2
	refuses "no NVTX range matches" show kernels --range absent ranges.sqlite
else
	skip "making a database takes sqlite3"
fi

make_summary kinds_cuda_gpu_kern_sum.csv ampere_sgemm_128x64_nn 90 1 \
	'void cudnn::wgrad_engine<float>(int)' 80 1 'void flash_fwd_kernel<gemm_traits>(P)' 70 1 \
	ncclDevKernel_AllReduce_Sum 60 1 layer_norm_kernel 50 1 'void reduce_kernel<512>(R)' 40 1 \
	'void vectorized_elementwise_kernel<4>(int)' 30 1 CatArrayBatchedCopy 20 1 'convert(gemm *)' 10 1
check_eq "every category" \
	"GEMM convolution attention communication normalisation reduction elementwise copy other" \
	"$(cells category show kernels kinds_cuda_gpu_kern_sum.csv | xargs)"
make_summary generic_cuda_gpu_kern_sum.csv 'void run<Reduce>()' 2 1 'void run<Gemm>()' 1 1
check_cells "a function whose instances differ has no category" name,category \
	show kernels --group base generic_cuda_gpu_kern_sum.csv <<<run,
mkdir -p "$XDG_CONFIG_HOME/profsift"
printf '\xef\xbb\xbfversion 1\r\nmine  sgemm|^convert\r\n' >"$XDG_CONFIG_HOME/profsift/categories"
check_cells "the user's categories come first" name,calls,total \
	show kernels --group category --top 1 kinds_cuda_gpu_kern_sum.csv <<<mine,2,100
make_summary digit_cuda_gpu_kern_sum.csv step1 1 1
check_cells "their file may have a byte order mark" category \
	show kernels digit_cuda_gpu_kern_sum.csv <<<other
echo 'broken (' >>"$XDG_CONFIG_HOME/profsift/categories"
refuses "categories:3: " show kernels kinds_cuda_gpu_kern_sum.csv
rm -r "$XDG_CONFIG_HOME/profsift"

for rank in 0 1 2 3; do
	work=$((rank == 2 ? 900 : 600))
	make_summary "job/train_rank${rank}_cuda_gpu_kern_sum.csv" gemm "$work" 1 \
		ncclAllReduce $((1000 - work)) 1
done
check_cells "a straggler shows although the totals are equal" run,kernel_ns,vs_median,status \
	show runs job <<-END
		train_rank0,1000,0,
		train_rank1,1000,0,
		train_rank2,1000,50,slow
		train_rank3,1000,0,
	END
check_cells "and in each kernel" imbalance,slowest_run show kernels --match gemm job \
	<<<1.333333,train_rank2
check_cells "the samples' straggler" run show runs --where status=slow samples <<<train_rank5

mkdir mixed
make_summary mixed/app_cuda_gpu_kern_sum.csv gemm 500 1
cp samples/metrics/train.csv samples/logs/conv-tuning.log mixed
printf '%s\n' '"Name","Calls","TotalDurationNs","AverageNs","Percentage"' '"gemm.kd",2,800,400,100' \
	>mixed/amd.stats.csv
printf '%s\n' '==1== Profiling result:' '"Type","Time(%)","Time","Calls","Avg","Min","Max","Name"' \
	,%,us,,us,us,us, '"GPU activities",100.0,3.0,3,1.0,1.0,1.0,"gemm"' >mixed/old.csv
check_cells "a mixed folder keeps each program in its own set" set,tool,total \
	show kernels --match '^gemm$' mixed <<-END
		amd,rocprof,800
		app,nsys,500
		old,nvprof,3000
	END
check_eq "profilers stay apart under --merge" 4 "$(cells set show runs --merge mixed | sort -u | wc -l)"
check_eq "and its logs are read too" 12 "$(cells line show tuning mixed | wc -l)"

finish
