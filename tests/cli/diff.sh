#!/usr/bin/env bash
# The diff and its gate. tests/unit/test_significance.c tests its error rates.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/views/setup.sh
. "$top/tests/data/views/setup.sh"

sides=(samples/baseline samples/changed)
check_golden diff/samples.txt "$PROFSIFT" diff "${sides[@]}"
check_golden diff/samples.md "$PROFSIFT" diff --format markdown --where 'status!=same' "${sides[@]}"
check "two sets of one folder" cmp <("$PROFSIFT" diff --format csv "${sides[@]}") \
	<("$PROFSIFT" diff --format csv --base-set base --new-set chan samples)

if command -v script >/dev/null; then
	check_golden diff/samples-80.txt \
		script -qc "stty cols 80 -opost; \"\$PROFSIFT\" diff --top 5 ${sides[*]}" /dev/null
else
	skip "printing to a terminal takes script"
fi

# check_gate DESCRIPTION STATUS ARGUMENT...
check_gate() {
	check_status "$1" "$2" "$PROFSIFT" diff "${@:3}"
}
check_gate "a regression without a gate" 0 "${sides[@]}"
check_gate "a regression past the gate" 1 --fail-above 10 "${sides[@]}"
check_contains "is named" "1 row is slower by more than 10%: flash_fwd_kernel" err
check_gate "one within the gate" 0 --fail-above 25% "${sides[@]}"
check_gate "a speed-up" 0 --fail-above 10 samples/changed samples/baseline
check_gate "--min-share spares a small kernel" 0 --fail-above 10 --min-share 8 "${sides[@]}"
check_gate "--exclude spares a kernel, and noise never fails" 0 \
	--fail-above 5 --exclude flash_fwd "${sides[@]}"
check_gate "--top hides no failure" 1 --fail-above 10 --top 1 "${sides[@]}"
refuses "no row to judge" diff --fail-above 10 --match absent "${sides[@]}"

kernels=cuda_gpu_kern_sum.csv
make_summary "base/app_$kernels" 'longer()' 1000 10 'both()' 1000 10 'old()' 50 1 'edge()' 100 1
make_summary "new/app_$kernels" 'longer()' 2000 20 'both()' 2400 20 'young()' 70 1 'edge()' 105 1
check_cells "time per call is judged, and the delta splits into speed and calls" \
	name,status,delta,from_speed,from_calls,avg_change,p_value diff base new <<-END
		both(),slower,1400,400,1000,20,
		longer(),same,1000,0,1000,0,
		young(),new,70,0,70,,
		old(),gone,-50,0,-50,,
		edge(),same,5,5,0,5,
	END
check_contains "one run a side is pointed out" "only the threshold of 5% decided" err
check_contains "the sum covers what both sides have, and more calls are no slowdown" \
	"matched kernel time 2.10 µs → 4.50 µs (+9.9% per call)" err
check_contains "the rest is stated" "Not matched: 50 ns in 1 gone row, 70 ns in 1 new row" err
check_contains "and both sides are named" "From base (base) to new (new)" err
check_cells "--by total" status diff --by total --match longer base new <<<slower
check_cells "--threshold" status diff --threshold 25 --match both base new <<<same
check_gate "a gate below the threshold lowers it" 1 --fail-above 4 --match edge base new

# With one kernel this is Student's test on the logarithms: t = 7.253 with 4 degrees of freedom.
for run in 1 2 3; do
	make_summary "slow/app/report${run}_$kernels" 'k()' $((1160 + 40 * run)) 1
	make_summary "fast/app/report${run}_$kernels" 'k()' $((920 + 40 * run)) 1
done
check_cells "the test and its interval" status,avg_change,change_low,change_high,p_value \
	diff fast slow <<<slower,24,14.21171,34.67745,0.001918325
for run in 1 2 3; do
	make_summary "slow/noisy/report${run}_$kernels" 'k()' $((1000 * run * run)) 1
	make_summary "fast/noisy/report${run}_$kernels" 'k()' $((1000 * run * run)) 1
done
check_cells "sets pair up by name, and one's noise does not hide another's change" set,status \
	diff fast slow <<<$'app,slower\nnoisy,same'
refuses "do not pair up by name" diff fast base
refuses "must each choose one of its sets" diff samples

make_summary "modern/app_$kernels" 'void f<(int)4, const float *>(T2)' 100 1
make_summary "ancient/app_$kernels" 'void f<4, float const*>(float const*)' 200 1
check_cells "spellings of different versions meet" status diff ancient modern <<<faster

make_summary "cut/app_$kernels" 'a_long_na...' 100 1 'b_long_name()' 100 1 'two_fit...' 100 1
make_summary "whole/app_$kernels" 'a_long_name()' 100 1 'b_long...' 100 1 'two_fit_1()' 9 1 'two_fit_2()' 9 1
check_cells "a name that is cut short meets the one name that it fits" name,status \
	diff --sort name cut whole <<-END
		a_long_name(),same
		b_long...,same
		two_fit...,gone
		two_fit_1(),new
		two_fit_2(),new
	END

check_cells "--pair" name,base_name,status,avg_change diff --pair old=young --match young base new \
	<<<'young(),old(),slower,40'
check_gate "lets a renamed kernel fail the gate" 1 --pair old=young --match young --fail-above 10 base new
check_cells "a pattern is tried first on the rows without a partner" base_name \
	diff --pair o=o --match young base new <<<'old()'
check_cells "but can part a pair" name,status diff --pair edge=young --match 'edge|young' --sort name \
	base new <<<$'edge(),new\nyoung(),faster'
refuses "fits both" diff --pair 'ge=young' base new
refuses "pairs nothing" diff --pair absent=young base new
refuses "as OLD=NEW" diff --pair old base new
refuses "--value goes with --pivot" diff --value calls base new

make_summary "naive/app_$kernels" 'gemm_naive(float*)' 900 1
make_summary "tiled/app_$kernels" 'gemm_tiled(float*)' 300 1
check_cells "lone kernels are paired unasked" status,base_name diff naive tiled <<<'faster,gemm_naive(float*)'
check_contains "with a note" "the two are paired: gemm_naive and gemm_tiled" err

make_summary "stranger/app_$kernels" 'other()' 100 1
mkdir empty
refuses "nothing in common" diff base stranger
refuses "the new side cannot be compared" diff --fail-above 5 base empty
refuses "ncu replays kernels" diff samples/baseline samples/metrics
refuses "has no diff" diff --view runs base new
refuses "takes a percentage" diff --threshold many base new
refuses "takes two paths" diff base new base
refuses "one of the inputs" diff -o "new/app_$kernels" base new

check_gate "other numbers of ranks" 0 samples/baseline samples/ranks
check_contains "get a warning" "the numbers of ranks differ" err
refuses "--strict was given" diff --strict samples/baseline samples/ranks
check_cells "another view" name,status diff --view memory --top 1 "${sides[@]}" \
	<<<'[CUDA memcpy Host-to-Device],same'

make_nvprof_metrics before.csv 'k()' 1 ipc 2.000000 'k()' 1 inst_executed 0
make_nvprof_metrics after.csv 'k()' 1 ipc 1.500000 'k()' 1 inst_executed 10
sed -i s/P100/V100/ after.csv
check_cells "metrics" metric,base,new,change diff before.csv after.csv <<<$'ipc,2,1.5,-25\ninst_executed,0,10,'
check_contains "different GPUs get a warning" "the GPUs differ: Tesla P100 against Tesla V100" err
make_nvprof_metrics one.csv 'k()' 1 ipc 2.000000 'k()' 1 inst_executed 10
make_nvprof_metrics two.csv 'k()' 1 ipc 2.000000 'k()' 1 inst_executed 5
check_cells "a kernel's largest change comes first" metric diff one.csv two.csv <<<$'inst_executed\nipc'
make_nvprof_metrics v1.csv 'k1()' 1 inst_executed 10 'k1()' 1 achieved_occupancy 0.500000 \
	'k1()' 1 stall_sync 20.000000% 'k1()' 1 stall_other 80.000000%
make_nvprof_metrics v2.csv 'k2()' 1 inst_executed 90 'k2()' 1 achieved_occupancy 0.750000 \
	'k2()' 1 stall_sync 50.000000% 'k2()' 1 stall_other 79.500000%
check_cells "the plain metrics and stalls that moved come first" metric,base,new diff --top 3 v1.csv v2.csv <<-END
	occupancy_pct,50,75
	stall_sync_pct,20,50
	inst_executed,10,90
END
refuses "does not apply to metrics" diff --fail-above 5 before.csv after.csv

# tuned [SIZE MS]...
tuned() {
	printf 'AUTOTUNE mm(%s)\n  mm %.4f ms 100.0%%\n' "$@"
}
tuned 8x8 1.0 4x4 2.0 8x8 3.0 >before.log
tuned 4x4 2.0 8x8 1.0 8x8 4.5 2x2 0.5 >after.log
check_cells "tuning problems meet on label and occurrence" problem,status,change \
	diff before.log after.log <<-END
		mm(8x8),slower,50
		mm(8x8),same,0
		mm(4x4),same,0
		mm(2x2),new,
	END
check_gate "and can fail the gate" 1 --fail-above 10 before.log after.log

finish
