#!/usr/bin/env bash
# Questions about a tuning log: parameters, derived rates, a baseline, and the lines to reuse.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/views/setup.sh
. "$top/tests/data/views/setup.sh"

# problem SIZES MM_TIME TIME_OF_64 TIME_OF_128
problem() {
	printf '%s\n' "AUTOTUNE $1" 'strides: [8, 1], [1, 8]' "  mm $2 ms 100.0% " \
		"  triton_mm_$((++kernel)) $3 ms 50.0% ACC='tl.float32', BLOCK_M=64, num_warps=4" \
		"  triton_mm_$((++kernel)) $4 ms 50.0% ACC='tl.float32', BLOCK_M=128, num_warps=4" \
		'SingleProcess AUTOTUNE benchmarking takes 0.5 seconds'
}
{
	problem 'mm(1000x500, 500x2000)' 2.0000 1.0000 1.5000
	problem 'addmm(8000x100, 8000x50, 50x100)' 0.5000 0.8000 0.4000
	problem 'bmm(4x100x50, 4x50x100)' 0.0100 0.0200 0.0400
} >inductor.log

check_cells "sizes are columns, and give a rate" m,n,k,fastest_tflops,tflops_source,BLOCK_M \
	show tuning inductor.log <<-END
		1000,2000,500,2,derived,64
		8000,100,50,0.2,derived,128
		100,100,50,0.4,derived,
	END
check_contains "which is said to be derived" "TFLOPS are derived" err
check_cells "the answer is kept" strides,config show tuning --where 'm>4000' inductor.log \
	<<<"\"[8, 1], [1, 8]\",\"ACC='tl.float32', BLOCK_M=128, num_warps=4\""
check_cells "which tile wins" BLOCK_M,rows,wins,median_vs_fastest_pct,worst_vs_fastest_pct \
	show candidates --where 'BLOCK_M>0' --group-by BLOCK_M --sort BLOCK_M:asc inductor.log <<-END
		64,3,1,100,100
		128,3,1,50,300
	END
check_cells "in the problems, a kernel's group is its wins" BLOCK_M,rows \
	show tuning --where 'BLOCK_M>0' --group-by BLOCK_M inductor.log <<<$'64,1\n128,1'
check_status "a curve over a size" 0 \
	"$PROFSIFT" plot tuning --x m --column fastest_tflops -o curve.svg inductor.log
check_contains "is drawn over that size" ">m<" curve.svg
check_cells "a filter may be typed as the problem is printed" line \
	show tuning --match 'mm(1000x500' inductor.log <<<1

check_cells "what tuning bought over the library" selected,loss_pct,lost_ns \
	show tuning --baseline '^mm$' inductor.log <<-END
		mm,100,1000000
		mm,25,100000
		mm,0,0
	END
check_cells "a baseline may be a configuration" selected \
	show tuning --baseline BLOCK_M=128 --top 1 inductor.log <<<triton_mm_2
check_cells "or the first" selected show tuning --baseline first --top 1 inductor.log <<<mm
check_contains "a problem without one is counted" "baseline of 3 problems" \
	<("$PROFSIFT" show tuning --baseline absent inductor.log)

printf '%s\n' 'Problem,Provider,Operation,Disposition,m,Runtime' 1,CUTLASS,right,passed,8,2 \
	1,CUTLASS,hasty,incorrect,8,1 2,CUTLASS,right,passed,9,2 2,CUTLASS,hasty,incorrect,9,3 >wrong.csv
check_cells "a wrong kernel matters only where it would have won" fastest,status,wrong,wrong_ns \
	show tuning wrong.csv <<<$'right,wrong,hasty,1000000\nright,ok,,'

# gemm NAME A B TIME
gemm() {
	printf '%s\n' 'Problem ID: 1' " Operation: $1" " Arguments: --m=8 --n=8 --k=8 --A=$2 --B=$3" \
		" Runtime: $4  ms" >>types.log
	echo "1,CUTLASS,$1,8,8,8,$2,$3,$4" >>types.csv
}
echo Problem,Provider,Operation,m,n,k,A,B,Runtime >types.csv
gemm single_tn f32:row f32:column 8
gemm single_nn f32:column f32:column 7
gemm half_tn f16:row f16:column 2
gemm mixed_tn f16:row s8:column 3
gemm single_tt f32:row f32:row 9
for file in types.csv types.log; do
	check_cells "$file: CUTLASS's data types are no rivals" A,B,fastest show tuning --top 3 "$file" <<-END
		f32,f32,single_nn
		f16,f16,half_tn
		f16,s8,mixed_tn
	END
done

printf '%s\n' 'AUTOTUNE mm(8x8, 8x8)' '  triton_mm_1 1.0000 ms 100.0% BLOCK_K=16, BLOCK_M=64, BLOCK_N=32' \
	'  mm 2.0000 ms 50.0%' >tiles.log
check_cells "Inductor's blocks are a tile, as m, n and k" tile show tuning tiles.log <<<64x32x16
check_cells "a baseline that is a name finds no longer name" selected,loss_pct \
	show tuning --baseline mm tiles.log <<<mm,100
check_contains "and the gain is in the title" "fastest 1.00 ms (2x)" \
	<("$PROFSIFT" show tuning --baseline mm tiles.log)

config='BLOCK_SIZE_M: 128, BLOCK_SIZE_N: 64, num_warps: 4, num_ctas: 1, num_stages: 3'
printf '%s\n' 'Autotuning kernel scan with config BLOCK_SIZE_M: 32, BLOCK_SIZE_N: 32' \
	"Autotuning kernel scan with config $config" \
	"Triton autotuning for function scan finished after 1s; best config selected: $config;" >triton.log
check_cells "without times, the pick is the win" tile,wins \
	show candidates --group-by tile --sort wins triton.log <<<$'128x64,1\n32x32,0'
check_contains "a configuration that is asked for is whole" "$config" \
	<("$PROFSIFT" show tuning --columns problem,config triton.log)

printf '%s\n' '*** Autotuning format combination: Float(64,16,4,1) -> Half(8,1:8,2,1) ***' \
	'--- Timing Runner: fc (CaskConvolution)' 'Tactic: 0x1 Time: 0.5' >formats.log
check_cells "TensorRT's formats are short enough to read" from,to show tuning formats.log \
	<<<'Float 16,Half 1:8'
printf '{"input": ["cuda", "conv2d", [%s, %s, [2, 2]], {}], "config": {"index": 1, %s}, %s}\n' \
	'["TENSOR", [1, 3, 8, 8], "float32"]' '["TENSOR", [4, 3, 1, 1], "float32"]' \
	'"entity": [["unroll", "ot", 1]]' '"result": [[0.5], 0, 1, 1]' >conv.json
check_cells "so are TVM's tensors" input,weights,stride show tuning conv.json <<<1x3x8x8,4x3x1x1,2

cat >tunable.csv <<-'END'
	Validator,PT_VERSION,9.9.9
	Validator,GCN_ARCH_NAME,gfx000
	GemmTunableOp_Half_TN,tn_1000_500_100_ld_100_100_1000,Gemm_Rocblas_-1234567890,0.1
	GemmStridedBatchedTunableOp_Half_NN,nn_100_100_100_B_8_ld_100_100_100,Default,0.016
END
check_cells "TunableOp: an id is no number, and a batch counts" id,batch,fastest_tflops \
	show tuning --format csv tunable.csv <<-END
		'-1234567890,,1
		,8,1
	END
check_eq "its lines are a file that PyTorch takes" "$(sed 3d tunable.csv)" \
	"$("$PROFSIFT" show tuning --format lines --where 'm<1000' tunable.csv)"
printf 'GemmTunableOp_Half_TN;tn_8_8_8;Default;%s\n' 1,234 '#DIV/0!' >saved.csv
check_cells "a spreadsheet may have saved it" fastest_ns show tuning saved.csv <<<1234000
check_contains "and damaged a row" "saved.csv:2: line skipped" err

# trial SIZE INDEX UNROLL COSTS ERROR
trial() {
	printf '{"input": ["llvm", "dense", [%s], {}], "config": {"index": %s, "code_hash": null, ' "$1" "$2"
	printf '"entity": [["unroll", "ot", %s]]}, "result": [[%s], %s, 2.5, 1.0], "version": 0.2}\n' "${@:3}"
}
{
	trial 8 1 2 '0.001, 0.005' 0
	trial 16 2 2 1000000000.0 4
	trial 8 3 4 '0.002, 0.002' 0
	trial 16 4 4 0.5 0
	trial 32 5 4 1000000000.0 6
} >tvm.json
check_cells "TVM: trials join their workload, and a time is the mean of the repeats" \
	problem,id,unroll,fastest_ns,status show tuning tvm.json <<-END
		dense 8,3,4,2000000,ok
		dense 16,4,4,500000000,ok
		dense 32,,,,none
	END
check_cells "a failed trial is listed without a time" time_ns,status \
	show candidates --rows 2 tvm.json <<<,failed
check_eq "the winners' records" "$(sed -n 3,4p tvm.json)" \
	"$("$PROFSIFT" show tuning --format lines tvm.json)"
printf '%s\n' './out/conv_driver.exe conv -n 1' 'min cost:10000000.000ms, tflops:0.000(0.00%)' kernel_name: \
	'selected cost:10000000.000ms, tflops:0.000(0.00%)' \
	'selected kernel:NONE' >none.log
check_cells "a problem on which no kernel ran has no winning line" status,first_line \
	show tuning none.log <<<none,
refuses "pipe" show tuning --format lines - <tvm.json
refuses "lines of a log" show kernels --format lines samples/baseline

"$PROFSIFT" digest -o digests inductor.log tvm.json >/dev/null 2>&1
columns=problem,config,id,fastest_tflops,strides,unroll,status
check_eq "a digest keeps all of that" "$(cells "$columns" show tuning inductor.log tvm.json)" \
	"$(cells "$columns" show tuning digests)"
refuses "digest" show tuning --baseline first digests

finish
