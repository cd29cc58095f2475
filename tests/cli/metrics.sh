#!/usr/bin/env bash
# Plain and native metrics, stalls, layers, and the per-event model.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/views/setup.sh
. "$top/tests/data/views/setup.sh"

# start_report FILE, then for each launch: launch KERNEL BLOCKS THREADS [METRIC UNIT VALUE]...
start_report() {
	report=$1 id=0
	echo '"ID","Process ID","Process Name","Kernel Name","Block Size","Grid Size","Section Name",'\
'"Metric Name","Metric Unit","Metric Value"' >"$report"
}

launch() {
	local section start="\"$((id++))\",\"1\",\"app\",\"$1\",\"($3, 1, 1)\",\"($2, 1, 1)\""
	shift 3
	while (($#)); do
		[[ $2 == % ]] && section=Shares || section=Amounts
		echo "$start,\"$section\",\"$1\",\"$2\",\"$3\""
		shift 3
	done >>"$report"
}

compute='Compute (SM) Throughput' memory='Memory Throughput'
stalled=smsp__average_warps_issue_stalled
start_report app.csv
launch 'copy()' 8 64 Duration us 10 "$compute" % 10 "$memory" % 70 "$memory" Gbyte/s 1.5
launch 'copy()' 16 64 Duration ms 0.03 "$compute" % 20 "$memory" % 90 "$memory" Tbyte/s 0.0025
launch 'gemm()' 8 64 Duration us 90 "$compute" % 60 "$memory" % 59 \
	'Static Shared Memory Per Block' Kbyte/block 1.5 'Dynamic Shared Memory Per Block' byte/block 24 \
	"${stalled}_wait_per_issue_active.ratio" inst 1 "${stalled}_barrier_per_issue_active.ratio" inst 3
launch 'tiny()' 1 32 Duration ns 900 "$compute" % 59 "$memory" % 5
launch 'half()' 1 32 Duration ns 800 "$compute" % 99

check_cells "means over launches in mixed units, and the rule for bound" \
	name,calls,duration,compute,memory_pct,dram_bytes_per_s,shared,bound show metrics app.csv <<-END
		gemm(),1,90000,60,59,,1524,compute
		copy(),2,20000,15,80,2000000000,,memory
		tiny(),1,900,59,5,,,latency
		half(),1,800,99,,,,
	END
check_cells "--long gives the extremes" metric,unit,value,min,max \
	show metrics --long --match copy --top 1 app.csv <<<'Duration,ns,20000,10000,30000'
check_cells "--group shape" grid,block,duration show metrics --group shape --match copy app.csv <<-END
	16x1x1,64x1x1,30000
	8x1x1,64x1x1,10000
END
check_cells "a repeated label takes its section" "Shares/$memory" \
	show metrics --match copy app.csv <<<80
refuses "several columns are called" show metrics --columns "$memory" app.csv
check_cells "stalls as shares" name,reason,share show stalls app.csv <<-END
	gemm(),barrier,75
	gemm(),wait,25
END

"$PROFSIFT" show metrics --sort occupancy:asc --top 10 -o lowest.csv samples
check_eq "one command exports the ten lowest occupancies" \
	"$(cells occupancy show metrics samples | sort -g | head -n 10)" \
	"$(awk -F, 'NR > 1 { print $(NF - 15) }' lowest.csv)"

make_layers
check_cells "layers pair by name, and take the busiest kernel" benchmark,direction,ipc,occupancy \
	show layers fwd_* bwd_* <<-END
		pool_2d,fwd,1.5,75
		pool_2d,bwd,2,
		fc,fwd,3,
		fc,bwd,,
	END
check_cells "--kernel last" name show layers --kernel last --top 1 fwd_pool* <<<'fill(float*)'
check_cells "--kernel REGEX" ipc show layers --kernel '^fill' --top 1 fwd_pool* <<<0.25
check_cells "nvprof's stalls are percentages already" reason,share \
	show stalls --match pool fwd_pool* <<<$'inst_fetch,75\nsync,25'
check_cells "a level is a number" dram_utilization show metrics bwd_pool* <<<5

# timed KERNEL BLOCKS THREADS NS OCCUPANCY
timed() {
	launch "$1" "$2" "$3" gpu__time_duration.sum ns "$4" 'Theoretical Occupancy' % "$5"
}

# The worked example of docs/metrics.md.
start_report events.csv
timed 'warmup(int)' 1 32 5000 100
timed 'traccc::cuda::ccl_kernel(int)' 100 256 200000 50
timed 'void ns::fit<float>(T1 *)' 40 128 100000 25
timed 'void ns::fit<double>(T1 *)' 10 128 60000 25
timed 'traccc::cuda::ccl_kernel(int)' 80 256 150000 50
timed 'void ns::fit<float>(T1 *)' 50 128 180000 25
timed 'void cub::DeviceMergeSortMergeKernel<int>(T1)' 4 256 20000 100
gpu=(--sms 10 --threads-per-sm 2048)
check_cells "the per-event model" \
	name,events,throughput,throughput_sd,rec_throughput,rec_throughput_sd,latency,latency_sd \
	show event-cost "${gpu[@]}" events.csv <<-END
		Thrust::sort,1,1000000,0,1000,0,20000,0
		ccl_kernel,2,6333.333,471.4045,158333.3,11785.11,175000,35355.34
		fit,2,8792.271,136.639,113750,1767.767,170000,14142.14
	END
check_contains "says what it dropped" "1 launch before the first ccl_kernel" err
refuses "add --sms and --threads-per-sm" show event-cost events.csv
refuses "one of warmup (1 launch)" show event-cost "${gpu[@]}" --marker start events.csv

start_report rounded.csv
timed plain 20 256 1000 33.33
timed '(anonymous namespace)::hidden(int)' 10 256 1000 33.33
check_cells "a rounded occupancy does not start a second wave" name,rec_throughput \
	show event-cost --sms 10 --threads-per-sm 1536 --marker plain rounded.csv <<-END
		hidden,500.05
		plain,1000
	END

make_history history.csv
check_cells "a history's seconds, and its largest step" \
	commit,rec_throughput,largest_step,largest_step_pct show history --match fit --top 1 history.csv \
	<<<aaaaaaaaaaaa,5000000,cccccccccccc,60

finish
