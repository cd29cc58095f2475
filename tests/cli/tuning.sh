#!/usr/bin/env bash
# What is peculiar to each tuner's log.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/views/setup.sh
. "$top/tests/data/views/setup.sh"

verdict=candidates,fastest,fastest_ns,fastest_tflops,status
pick=fastest,fastest_ns,selected,selected_ns,loss_pct,status

cat >misa-a.log <<-'END'
	[fwd: 0] igemm_fwd_a, cost:0.500ms, tflops:20.000(50.00%), valid:y
	[fwd: 1] igemm_fwd_b, not applicable
	[fwd: 2] igemm_fwd_c[3][32x16], cost:0.250ms, tflops:40.000(90.00%), valid:n
	n:64, c:8, h:14, w:14, k:8
	  fastest: [2]igemm_fwd_c[3], cost:0.250ms, tflops:40.000(90.00%)
	[fwd: 0] igemm_fwd_a, cost:0.100ms, tflops:10.000(25.00%), valid:n
	n:64, c:16, h:14, w:14, k:8
	  fastest: [0]igemm_fwd_a, cost:0.100ms, tflops:10.000(25.00%)
	[fwd: 0] igemm_fwd_a, not applicatble
	n:64, c:32, h:14, w:14, k:8
	  fastest: no suitable kernel
	[fwd: 0] igemm_fwd_a, cost:0.750ms, tflops:5.000(10.00%), valid:y
END
printf '[fwd: 1] igemm_fwd_b, cost:0.1' >>misa-a.log
check_cells "MISA: a wrong winner, all wrong, none, and a cut block" "line,$verdict" \
	show tuning misa-a.log <<-END
		1,2,igemm_fwd_a,500000,20,wrong
		6,1,igemm_fwd_a,100000,10,wrong
		9,0,,,,none
		12,1,igemm_fwd_a,750000,5,cut
	END
check_cells "its candidates" line,name,time,vs_fastest,status show candidates --top 2 misa-a.log <<-END
	1,igemm_fwd_a,500000,0,ok
	3,igemm_fwd_c[3],250000,-50,wrong
END

cat >misa-bare.log <<-'END'
	[bwd: 0] igemm_bwd_a, cost:2.000ms, tflops:1.000(1.00%)
	[bwd: 1] igemm_bwd_b, cost:1.000ms, tflops:2.000(2.00%)
	[bwd: 0] igemm_bwd_a, cost:3.000ms, tflops:4.000(4.00%)
END
check_cells "MISA: the index going back parts two problems" "$verdict" show tuning misa-bare.log <<-END
	2,igemm_bwd_b,1000000,2,ok
	1,igemm_bwd_a,3000000,4,ok
END

sed 's/%)$/&\r/' >misa-b.log <<-'END'
	#./out/conv_driver.exe conv -n 1 -F 4
	+ ./out/conv_driver.exe conv -n 2 -F 4
	  igemm_wrw_a, cost:0.500ms, tflops:20.000(50.00%), valid:y
	  igemm_wrw_b, cost:0.400ms, tflops:25.000(60.00%), valid:y
	min cost:0.400ms, tflops:25.000(60.00%)
	kernel_name:igemm_wrw_b
	selected cost:0.500ms, tflops:20.000(50.00%)
	selected kernel:igemm_wrw_a
	+ ./out/conv_driver.exe conv -n 3 -F 4
	  igemm_wrw_a, not valid tunable config.
	min cost:10000000.000ms, tflops:0.000(0.00%),  min grid:0
	min name:
	sel cost:10000000.000ms, tflops:0.000(0.00%), sel grid:0
	sel name:NONE
END
check_cells "MISA: the pick's loss, and a time never measured" "problem,$pick" \
	show tuning misa-b.log <<-END
		conv -n 2 -F 4,igemm_wrw_b,400000,igemm_wrw_a,500000,25,ok
		conv -n 3 -F 4,,,,,,none
	END
check_contains "the title sums up" "2 problems · 1 slower pick · picks 500 µs, fastest 400 µs" \
	<("$PROFSIFT" show tuning misa-b.log)

cat >ck.log <<-'END'
	found 3 instances
	Perf:    2.5 ms, 80 TFlops, 150 GB/s, Gemm<64>
	Gemm<96> does not support this problem
	Perf:    1.25 ms, 160 TFlops, 300 GB/s, Gemm<128>
	Best Perf for M = 512 N = 64 : 1.5 ms, 133 TFlops, 250 GB/s, Gemm<128>
	found 2 instances
	Perf:    0.5 ms, 40 TFlops, 100 GB/s, Conv<1>
	Perf:    0.25 ms, 8e+01 TFlops, 200 GB/s, Conv<2>
	Best configuration parameters:
	name: Conv<2>
	avg_time: 0.25
	tflops: 80
	GB/s: 200
	found 2 instances
	Perf:    1 ms, 10 TFlops, 100 GB/s, Conv<1>
	Error: Incorrect results!
	Perf:    2 ms, 5 TFlops, 50 GB/s, Conv<2>
	Best Perf: 1 ms, 10 TFlops, 100 GB/s, Conv<1>
	found 2 instances
	Perf:    4 ms, 2 TFlops, 100 GB/s, Conv<1>
END
check_cells "CK: a winner timed again, the convolution ending, a wrong winner, a cut block" \
	"$verdict" show tuning ck.log <<-END
		2,Gemm<128>,1250000,160,ok
		2,Conv<2>,250000,80,ok
		2,Conv<2>,2000000,5,wrong
		1,Conv<1>,4000000,2,cut
	END

cat >ck-other.log <<-'END'
	found 2 instances
	Perf:   0.5 ms, 100 GB/s, Norm<1>
	Perf:   0.25 ms, 200 GB/s, Norm<2>
	best perf = 0.25 ms, 200 GB/s,Norm<2>
	found 1 instances
	Best Perf for M = 3 : 0 ms, 0 TFlops, 0 GB/s,
	found 1 instances
	Best configuration parameters:
	name:
	avg_time: 0
	tflops: 0
	found 1 instances
	Perf:   0 ms, inf TFlops, inf GB/s, Gemm<1>
	Best Perf: 0 ms, inf TFlops, inf GB/s, Gemm<1>
END
check_cells "CK: no TFlops, and a time of 0 that is no time" "$verdict" \
	show tuning ck-other.log <<-END
		2,Norm<2>,250000,,ok
		0,,,,none
		0,,,,none
		1,,,,ok
	END

sed 's/^/MIOpen(HIP): /' >miopen.log <<-'END'
	Command [LogCmdFindConvolution] ./bin/MIOpenDriver conv -n 8
	Info [FindConvFwdAlgorithm] requestAlgoCount = 2, workspace = 0
	Info [EvaluateInvokers] GemmFwdRest: : 6.5 < 3.40282e+38
	Info [EvaluateInvokers] Selected: GemmFwdRest: : 6.5, workspace_sz = 72
	Info [EvaluateInvokers] ConvAsm1x1U: kernel: 0.25 < 3.40282e+38
	Info [FillFindReturnParameters] FW Chosen Algorithm: ConvAsm1x1U , 0, 0.25
	Command [LogCmdConvolution] ./bin/MIOpenDriver conv -n 8
END
printf '%s\n' 'MIOpen Forward Conv. Algorithm: 1, Solution: 2/ConvAsm1x1U' \
	'GPU Kernel Time Forward Conv. Elapsed: 1.500000 ms (average)' >>miopen.log
check_cells "MIOpen: the driver's second timing is no loss" "problem,candidates,$pick" \
	show tuning miopen.log <<<'conv -n 8,2,ConvAsm1x1U,250000,ConvAsm1x1U,250000,0,ok'

cat >driver.log <<-'END'
	Wall-clock Time Forward Conv. Elapsed: 7.5 ms
	MIOpen Forward Conv. Algorithm: 1, Solution: 3/ConvA
	GPU Kernel Time Forward Conv. Elapsed: 0.500000 ms (average)
	Forward Convolution FAILED: 0.5 > 0.01
END
check_cells "MIOpenDriver: the wall clock is no kernel time, and a failed check" "$pick" \
	show tuning driver.log <<<',,ConvA,500000,,wrong'

sed 's/^/[1,0]<stdout>:/' >blas.log <<-'END'
	Is supported 2 / Total solutions: 2
	[0]:transA,m,hipblaslt-Gflops,us,CPU-us
	    T,4096,250000,80,9000
	    --kernel name:    Cijk_a
	[1]:transA,m,hipblaslt-Gflops,us,CPU-us
	    T,4096,500000,40,9000
	    --kernel name:    Cijk_b
	Winner:
	[1]:transA,m,hipblaslt-Gflops,us,CPU-us
	    T,4096,500000,40,9000
	    --kernel name:    Cijk_b
END
check_cells "hipBLASLt: microseconds, GFLOP/s, and a winner that is no new candidate" "$verdict" \
	show tuning blas.log <<<'2,Cijk_b,40000,500,ok'

# stanza NAME DISPOSITION M RUNTIME GFLOPS
stanza() {
	printf '%b\n' '  Problem ID: 1' "   Operation: $1" " Disposition: \e[1;32m$2\e[0m" \
		"   Arguments: --m=$3 --n=8 --k=8 --A=f16:row" "     Runtime: $4  ms" "        Math: $5 GFLOP/s"
}
printf '%s\n' 'Problem,Provider,Operation,Disposition,Status,m,n,k,Runtime,GB/s,GFLOPs' \
	'1,CUTLASS,op_a,passed,success,64,8,8,0.5,1,2000' \
	'1,CUTLASS,op_b,passed,success,64,8,8,0.25,1,4000' \
	'1,CUTLASS,op_a,incorrect,success,128,8,8,1,1,1500' >cutlass.csv
{
	stanza op_a Passed 64 0.5 2000
	stanza op_b Passed 64 0.25 4000
	stanza op_a Incorrect 128 1 1500
	echo 'CSV Results:'
	cat cutlass.csv
} >cutlass.log
for file in cutlass.csv cutlass.log; do
	check_cells "$file: new sizes start a problem, and nothing counts twice" "$verdict" \
		show tuning "$file" <<-END
			2,op_b,250000,4,ok
			1,op_a,1000000,1.5,wrong
		END
done

printf '%s\n' '1,CUTLASS,op_c,failed,internal,128,8,8,0,,' \
	'1,CUTLASS,op_d,not_supported,not_supported,128,8,8,0,,' | cat cutlass.csv - >unlaunched.csv
check_cells "CUTLASS: a kernel that failed is listed, and one that does not apply is not" name,status \
	show candidates --where m=128 unlaunched.csv <<<$'op_a,wrong\nop_c,failed'

cat >inductor.log <<-'END'
	[rank0]:AUTOTUNE mm(8x8, 8x8)
	[rank1]:AUTOTUNE _int_mm(4x4, 4x4)
	[rank1]:  triton_mm_1 0.0200s 100.0%
	[rank0]:  mm 0.0100 ms 100.0%
	[rank0]:  triton_mm_2 0.0400 ms 25.0% BLOCK_K=64
	[rank1]:SubProcess AUTOTUNE benchmarking takes 0.5 seconds
	[rank0]:SingleProcess AUTOTUNE benchmarking takes 0.8 seconds
END
check_cells "Inductor: two ranks are untangled, and its early 's' means ms" "problem,$verdict" \
	show tuning inductor.log <<-END
		"mm(8x8, 8x8)",2,mm,10000,0.0001024,ok
		"_int_mm(4x4, 4x4)",1,triton_mm_1,20000,6.4e-06,ok
	END

cat >triton.log <<-'END'
	Autotuning kernel scan with config BLOCK: 32
	Autotuning kernel scan with config BLOCK: 4096
	Autotuning failed with out of resource
	Triton autotuning for function scan,
	finished after 14.13s,
	best config selected: BLOCK: 32;
END
check_cells "Triton: the search's seconds are no kernel time" "problem,candidates,$pick" \
	show tuning triton.log <<<'scan,1,,,BLOCK: 32,,,ok'

cat >tensorrt.log <<-'END'
	*************** Autotuning Reformat: Half(1) -> Float(1) ***************
	*************** Autotuning format combination: Half(8) -> Half(4) ***************
	--------------- Timing Runner: fc (CudnnConvolution[0x80000000])
	Tactic: 0x1 Time: 0.5
	Tactic: 0x2 Time: inf
	Fastest Tactic: 0x1 Time: 0.5
	--------------- Timing Runner: fc (CaskConvolution[0x80000009])
	Tactic Name: sm80_conv Tactic: 0x1 Time: 0.625
	>>>>>>>>>>>>>>> Chose Runner Type: CaskConvolution Tactic: 0x1
END
check_cells "TensorRT: the pick is found by runner and id" "line,$pick" \
	show tuning tensorrt.log <<<'2,0x1,500000,sm80_conv,625000,25,ok'

cat >tensorrt7.log <<-'END'
	*************** Autotuning format combination: Half(8) -> Half(4) ***************
	fc (hcudnn) Set Tactic Name: listed_only
	--------------- Timing Runner: fc (CudaConvolution)
	Tactic: 1 time 0.25
	Fastest Tactic: 1 Time: 0.25
	--------------- Timing Runner: fc (CaskConvolution)
	fc (hcudnn) Set Tactic Name: volta_conv
	Tactic: -7 time 0.5
	Fastest Tactic: -7 Time: 0.5
	>>>>>>>>>>>>>>> Chose Runner Type: CudaConvolution Tactic: 1
	fc (hcudnn) Set Tactic Name: listed_only
	--------------- Timing Runner: <reformat> (Reformat)
	Tactic: 1002 time 0.125
	--------------- Timing Runner: <reformat> (Reformat)
	Tactic: 0 time 0.0625
END
check_cells "TensorRT 7: names outside a runner, and reformats without a banner" "candidates,$pick" \
	show tuning tensorrt7.log <<-END
		2,1,250000,1,250000,0,ok
		1,1002,125000,,,,ok
		1,0,62500,,,,ok
	END

cat >tensorrt5.log <<-'END'
	--------------- Timing pool(8)
	Tactic 5 time 2
	--------------- Timing conv(14)
	Tactic 1 time 0.5
	--------------- Timing conv(1)
	Tactic 1 time 0.25
	--------------- Chose 14 (1)
END
check_cells "TensorRT 5: the layer parts two problems" "problem,candidates,$pick" \
	show tuning tensorrt5.log <<-END
		pool,1,5,2000000,,,,ok
		conv,2,1,250000,1,500000,100,ok
	END

for figures in '1 9000.0 10.0' '2 1000.0 90.0/50.0' '3 900.0 100.0/66.7' '4 818.0 110.0/77.5'; do
	read -r number ms rate <<<"$figures"
	echo " iteration $number/ 9 | elapsed time per iteration (ms): $ms |" \
		"throughput per GPU (TFLOP/s/GPU): $rate |"
	echo "saving checkpoint at iteration $number/ 9"
done >train.log
check_cells "Megatron: the current rate, not the running mean" line,iteration,tflops,time \
	show iterations --rows 1,4 train.log <<-END
		1,1,10,9000000000
		7,4,110,818000000
	END
check_contains "the median leaves warm-up out" "median 105 TFLOPS, 859 ms after 2 warm-up" \
	<("$PROFSIFT" show iterations train.log)

cat >unrated.log <<-'END'
	iteration 1/ 9 | elapsed time per iteration (ms): 40.5 | lm loss: 2.5 |
	iteration 2/ 9 | elapsed time per iteration (ms): 20.5 | approx flops per GPU: 750.0GFLOPS |
END
check_cells "Megatron: a line without a rate, and GPT-NeoX's" iteration,tflops,time \
	show iterations unrated.log <<-END
		1,,40500000
		2,0.75,20500000
	END

printf '%s\n' transA,M,N,rocblas-Gflops,us,CPU-Gflops,us,norm_error N,8,8,2000,100,200,1000,0 >twice.log
check_cells "of two columns with one heading, the first counts" fastest_ns show tuning twice.log <<<100000

printf '%s\n' '  decode 7.5 ms 30.0%' 'Runtime: 5 ms' 'AUTOTUNE mm(8x8)' '  mm 2.0 ms 100.0%' \
	'Problem ID: 1' ' Operation: gemm_a' 'Runtime: 3 ms' >loose.log
check_cells "a loose line counts only among its tool's own" tool,fastest,fastest_ns \
	show tuning loose.log <<<$'inductor,mm,2000000\ncutlass,gemm_a,3000000'

cat >ranks.log <<-'END'
	+ ./out/conv_driver.exe conv -n 7 -F 1
	0: [fwd: 0] igemm_fwd_a, cost:0.500ms, tflops:20.000(50.00%), valid:y
	1: [fwd: 0] igemm_fwd_a, cost:0.800ms, tflops:12.500(30.00%), valid:y
	0: [fwd: 1] igemm_fwd_b, cost:0.625ms, tflops:16.000(40.00%), valid:y
	1: [fwd: 1] igemm_fwd_b, cost:0.400ms, tflops:25.000(60.00%), valid:y
END
check_cells "each rank answers the command that the shell echoed" "problem,$verdict" \
	show tuning ranks.log <<-END
		conv -n 7 -F 1,2,igemm_fwd_a,500000,20,ok
		conv -n 7 -F 1,2,igemm_fwd_b,400000,25,ok
	END
sed '1s/^/[rank0]: /; /^1:/d; s/^0: //' ranks.log >logger.log
check_cells "only a message's first line need have a prefix" "problem,$verdict" \
	show tuning logger.log <<<'conv -n 7 -F 1,2,igemm_fwd_a,500000,20,ok'
printf '[fw' >>logger.log
check_cells "a log that ends in a fragment was cut off" "$verdict" \
	show tuning logger.log <<<2,igemm_fwd_a,500000,20,cut

cat >ck-first.log <<-'END'
	found 3 instances
	Error: Incorrect results!
	Perf: 0.5 ms, 60 TFlops, 100 GB/s, Gemm<1>, KBatch 1
	Perf: 2 ms, 15 TFlops, 100 GB/s, Gemm<1>, KBatch 2
	Error: Incorrect results!
	Perf: 1 ms, 30 TFlops, 100 GB/s, Gemm<2>, KBatch 1
	Best Perf for M = 8 KBatch = 1 : 0.5 ms, 60 TFlops, 100 GB/s, Gemm<1>
	Error: Incorrect results!
	Perf: 1 ms, 30 TFlops, 100 GB/s, Grouped<1>, KBatch 1
	Perf: 3 ms, 10 TFlops, 100 GB/s, Grouped<2>, KBatch 4
	Best Perf: 1 ms, 30 TFlops, 100 GB/s, Grouped<1>, KBatch = 1
	Perf: 4 ms, 100 GB/s, Reduce<1>
	Best Perf: 4 ms, 100 GB/s
	found 2 instances
	Perf: 1,5 ms, 30 TFlops, 100 GB/s, Gemm<1>
	Best Perf: 1.5 ms, 30 TFlops, 100 GB/s, Gemm<1>
	found 2 instances
	Best Perf: 1.5 ms, 30 TFlops, 100 GB/s, Gemm<1>
END
check_cells "CK: errors before their kernel, split names, a nameless verdict, missed candidates" \
	"$verdict" show tuning ck-first.log <<-END
		3,"Gemm<1>, KBatch 2",2000000,15,wrong
		2,"Grouped<2>, KBatch 4",3000000,10,wrong
		1,Reduce<1>,4000000,,ok
		0,Gemm<1>,1500000,30,partial
		0,Gemm<1>,1500000,30,partial
	END
check_contains "the line that was missed is named" "ck-first.log:15: line skipped" err

printf '%s\n' 'Launching kernel with args: gemm_64x64x32' \
	'Run Gemm kernel with M =256 N =128 K =64 : 0.5 ms, 8.25 TFlops, 20.5 GB/s, ' \
	'The CPU verification result is:fail' >tile.log
check_cells "CK's tile examples" "m,$verdict" show tuning tile.log \
	<<<256,1,gemm_64x64x32,500000,8.25,wrong

sed 's/Invokers\] \([GC]\)/Invokers] solution(current vs best):\1/' miopen.log >current.log
check_eq "MIOpen: current versions" "$(cells name,time_ns show candidates miopen.log)" \
	"$(cells name,time_ns show candidates current.log)"

printf '%s\n' '[0]:transA,m,hipblaslt-Gflops,us,atol,rtol' N,64,100,20,1e-05,1e-05 \
	'--Solution index: 11' '[1]:transA,m,hipblaslt-Gflops,us,atol,rtol' N,64,200,10,failed,failed \
	'--Solution index: 12' >failed.log
check_cells "hipBLASLt: a solution that failed is not the answer" id,fastest_ns \
	show tuning failed.log <<<11,20000

echo 'iteration 7/ 9 | elapsed time per iteration (ms): 8.5 | approx flops per GPU: 1.5PFLOPS |' >peta.log
check_cells "GPT-NeoX: PFLOPS" tflops show iterations peta.log <<<1500

printf '%s\n' 'We tried igemm_fwd_a, and it was slow.' 'kernel_name:softmax' >prose.log
refuses "no report or log" show tuning prose.log
check_contains "and says how to teach it one" "profsift-rules(5)" err
for file in misa-b.log inductor.log cutlass.log; do
	sed 's/^ *//; s/\]: */]:/' "$file" >flat.log
	check_eq "$file: lost indentation loses nothing" "$(cells "$verdict" show tuning "$file")" \
		"$(cells "$verdict" show tuning flat.log)"
done

printf '%s\n' Problem,Provider,Operation,m,A,Runtime 1,CUTLASS,op_64x64_a,8,f16,3 \
	2,CUTLASS,op_64x64_a,16,f16,5 1,CUTLASS,op_32x64_b,16,f16,4 2,CUTLASS,op_32x64_b,8,f16,6 \
	1,CUTLASS,op_32x64_c,16,s8,1 >appended.csv
check_cells "CUTLASS: appended sweeps join by size, but not those of another type" \
	m,candidates,tile,fastest_ns show tuning appended.csv <<-END
		8,2,64x64,3000000
		16,2,32x64,4000000
		16,1,32x64,1000000
	END

cat >timed.log <<-'END'
	Triton autotuning for function scan,
	with key as (96, 'torch.float32'),
	best config selected: BLOCK: 32;
	Triton autotuning for function norm finished after 1.50s; best config selected: BLOCK: 64;
	Triton autotuning benchmark results for function norm:
	  config=BLOCK: 64; p50=0.0200 ms, p20=0.0100 ms, p80=0.0300 ms [selected]
	  config=BLOCK: 16; mean=0.0400 ms
END
check_cells "Triton: the key, and times after the verdict" problem,BLOCK,candidates,selected_ns \
	show tuning timed.log <<-END
		"scan (96, 'torch.float32')",32,0,
		norm,64,2,20000
	END
check_cells "TensorRT: the layer and the runner" layer,runner,id,selected_config \
	show tuning tensorrt.log <<<fc,CudnnConvolution,0x1,runner=CaskConvolution

finish
