#!/usr/bin/env bash
# What is peculiar to each benchmark's log. All of them are synthetic.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/views/setup.sh
. "$top/tests/data/views/setup.sh"

cat >nccl.log <<-'END'
	# Collective test starting: all_reduce_perf
	#  size  count  type  redop  root  time  algbw  busbw #wrong  time  algbw  busbw #wrong
	   1024    256 float    sum    -1  20.5   0.05   0.09      0  19.5   0.05   0.10      0
	node:7:7 [0] NCCL INFO Launch mode Parallel
	   2048    512 float    sum    -1node:7:7 [0] NCCL INFO Connected all rings
	  21.0   0.10   0.18      0  20.5   0.10   0.19      0
	   4096   1024 float    sum    -1  22.0   0.19   0.33     12  21.5   0.19   0.34      0
	   8192   2048 float    sum    -1  2?.0   0.36   0.63      0  22.5   0.36   0.64      0
	# Collective test concluded: all_reduce_perf
	#  size  count  type  redop  time  algbw  busbw  error  time  algbw  busbw  error
	8388608 2097152 float   sum 12500   0.67   1.17  0e+00 12600   0.66   1.16  0e+00
END
check_cells "nccl-tests: both layouts, a row cut in two, and a failed check" \
	collective,size_bytes,time_ns,value,unit,status show results nccl.log <<-END
		all_reduce,1024,20500,90000000,B/s,ok
		all_reduce,2048,21000,180000000,B/s,ok
		all_reduce,4096,22000,330000000,B/s,wrong
		,8388608,12500000,1170000000,B/s,ok
	END
check_contains "a bad row costs that row, with a note" "nccl.log:8: line skipped" err
sed 's/^/[1,0]<stdout>:/' nccl.log >mpirun.log
check_eq "a launcher's prefix changes nothing" "$(cells name,value show results nccl.log)" \
	"$(cells name,value show results mpirun.log)"
sed -n 3p nccl.log >numbers.log
refuses "no report or log" show results numbers.log

{ seq 60000 && sed -n 2p nccl.log && seq 60000 && sed -n 3p nccl.log; } >far.log
for jobs in 1 4; do
	check_cells "a row far from the line that woke its rules, on $jobs threads" line \
		show results --jobs "$jobs" far.log <<<120002
done

sed 's/^/3: /' >google.log <<-'END'
	Benchmark                     Time       CPU   Iterations
	scan<int, 4>/64/manual_time   1.50 ms   1.75 ms   400 bytes_per_second=2G/s
	fill/8                        10.0 ns   10.0 ns   9000
	fill/8                        12.0 ns   12.0 ns   9000
	fill/8_mean                   11.0 ns   11.0 ns   2
	fill/8_median                 11.0 ns   11.0 ns   2
	fill/8_stddev                 1.41 ns   1.41 ns   2
	fill/8_cv                    12.86 %   12.86 %    2
	sort/8_mean                   2.00 us   2.00 us   5
	sort/8_stddev                 0.25 us   0.25 us   5
END
check_cells "Google Benchmark: a mean counts only where its repetitions are not listed" \
	name,arg1,value,unit,sd show results google.log <<-END
		"scan<int, 4>/64/manual_time",64,1500000,ns,
		fill/8,8,10,ns,
		fill/8,8,12,ns,
		sort/8,8,2000,ns,250
	END

cat >tables.md <<-'END'
	## scan
	### [0] Some GPU
	| Block Size | Samples |  CPU Time | Noise |  GPU Time | Noise |
	|------------|---------|-----------|-------|-----------|-------|
	|  2^7 = 128 |   4000x | 130.00 us | 1.00% | 125.00 us | 0.50% |
END
cat - tables.md >nvbench.md <<-'END'
	Run:  [1/2] scan [Device=0 Block Size=2^6]
	Skip: too small
	Run:  [2/2] scan [Device=0 Block Size=2^7]
	Warn: Current measurement timed out (15.00s) while over noise threshold
	Pass: Cold: 0.125004ms GPU, 0.130000ms CPU, 0.50s total GPU, 4000x
	Pass: Batch: 0.120000ms GPU, 0.50s total GPU, 4200x
END
check_cells "nvbench: the log counts, and its tables do not again" Block_Size,time_ns,batch_time \
	show results nvbench.md <<<128,125004,120000
check_cells "the tables count where they stand alone" name,Block_Size,time_ns \
	show results tables.md <<<scan,128,125000

cat >stream.log <<-'END'
	BabelStream
	Array size: 0.5 MB (=0.0 GB)
	Validation failed on sum. Error 0.5
	Function    MBytes/sec  Min (sec)   Max         Average
	Triad       1500.250    0.00000     0.00001     0.00000
	BabelStream
	Array size: 256.0 MiB (=0.2 GiB)
	Function    MiBytes/sec Min (sec)   Max         Average
	Triad       1000.000    0.76800     0.80000     0.77000
END
check_cells "BabelStream: each run has its size, unit and check" \
	name,array_size,value,time_ns,status show results stream.log <<-END
		Triad,500000,1500250000,,wrong
		Triad,268435456,1048576000,768000000,ok
	END

cat >llama.md <<-'END'
	| model      | size     | backend | ngl | fa |  test |            t/s |
	| ---------- | -------: | ------- | --: | -: | ----: | -------------: |
	| tiny ?B Q4 | 1.00 GiB | CUDA    |  99 |  1 | pp512 | 1200.50 ± 6.25 |
	ggml: 0 = Some GPU | uma: 1 | fp16: 1
	| tiny ?B Q4 | 1.00 GiB | CUDA    |  99 |  1 | tg128 |   45.00 ± 0.25 |
	| tiny ?B Q4 | 1.00 GiB | CUDA    | 99 | tg256 | 44.00 ± 0.25 |

	| a | b | c | d | e | f | g |
	| 1 | 2 | 3 | 4 | 5 | 6 | 7 |
END
check_cells "llama-bench: settings by heading; no row shifts, and another table is not read" \
	name,fa,value,sd,unit,time_ns show results llama.md <<-END
		tiny ?B Q4 pp512,1,1200.5,6.25,tokens/s,
		tiny ?B Q4 tg128,1,45,0.25,tokens/s,
	END
check_contains "the row that does not fit is named" "llama.md:6: line skipped" err

printf 'step: %b  loss: %s  memory: 8.00GiB(10.00%%)  tps: %s  tflops: %s  mfu: 40.00%%\n' \
	'1\e[38;2;1;2;3m' 9.5 950 10.50 2 nan 12,345 1,012.25 >titan.log
check_cells "torchtitan: thousands commas" iteration,tflops,tps,loss show iterations titan.log <<-END
	1,10.5,950,9.5
	2,1012.25,12345,
END

printf '%s\n' '| model | test | t/s |' '| tiny | pp512 | 10.00 ± 1.00 |' '' \
	'| tiny | tg128 | 5.00 ± 1.00 |' '' '| GPU | pp512 | tg128 |' '| - | - | - |' '| a | 1 | 2 |' >two.md
check_cells "an empty line may be inside a table, or before another with as many columns" value \
	show results two.md <<<$'10\n5'

finish
