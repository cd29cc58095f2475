#!/usr/bin/env bash
# Comparing logs: by key, with repeats as the noise.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/views/setup.sh
. "$top/tests/data/views/setup.sh"

# problem M MS [KERNEL]
problem() {
	printf 'AUTOTUNE mm(%sx8, 8x8)\n  %s %s ms 100.0%% BLOCK=64\nAUTOTUNE takes 1 seconds\n' \
		"$1" "${3:-triton_mm_1}" "$2"
}
{ problem 1 1.0000 && problem 2 1.0000 && problem 3 50.0000; } >base.log
{ problem 4 90.0000 && problem 2 1.0000 && problem 1 4.0000 triton_mm_7; } >new.log
check_cells "matched rows come first, and a missing side is no zero" problem,status,delta_ns \
	diff base.log new.log <<-END
		"mm(1x8, 8x8)",slower,3000000
		"mm(2x8, 8x8)",same,0
		"mm(4x8, 8x8)",new,
		"mm(3x8, 8x8)",gone,
	END
check_contains "the mean covers only those" "geometric mean +100.0% over 2 matched problems" \
	<("$PROFSIFT" diff base.log new.log)
check_cells "a kernel is its configuration, whatever its number" status,change_pct \
	diff --view candidates --top 1 base.log new.log <<<slower,300

mkdir before after
for run in 1 2 3; do
	{ problem 1 "1.0${run}00" && problem 2 "1.${run}000"; } >"before/run$run.log"
	{ problem 1 "2.0${run}00" && problem 2 "1.$((run + 1))000"; } >"after/run$run.log"
done
check_cells "three logs a side tell a change from noise" status,base_ns \
	diff before after <<<$'slower,1020000\nunsure,1200000'

# llama PP TG DEVIATION
llama() {
	printf '%s\n' '| model | test | t/s |' "| tiny | pp512 | $1 ± 1.00 |" "| tiny | tg128 | $2 ± $3 |"
}
llama 1000.00 50.00 8.00 >base.md
llama 500.00 55.00 8.00 >new.md
check_cells "fewer tokens a second is slower, and a deviation is noise" name,status,change_pct,unit \
	diff base.md new.md <<-END
		tiny pp512,slower,-50,tokens/s
		tiny tg128,unsure,10,tokens/s
	END
check_status "so the gate fails" 1 "$PROFSIFT" diff --fail-above 10 base.md new.md

printf '%s\n' 'Benchmark  Time  CPU  Iterations' 'fill_cuda/8  2.00 ms  2.00 ms  9' >cuda.txt
sed 's/cuda/rocm/; s/2.00/1.00/' cuda.txt >rocm.txt
refuses "nothing in common" diff cuda.txt rocm.txt
check_cells "--key says what to match on" name,status,new_ns \
	diff --key arg1 cuda.txt rocm.txt <<<arg1=8,faster,1000000
refuses "did you mean arg1" diff --key arg cuda.txt rocm.txt

printf 'size %s score %s\n' 1 10 2 20 >base.txt
printf 'size %s score %s\n' 2 30 1 10 >new.txt
mined=(diff --view matches --pattern 'size (?<size>\d+) score (?<score>\d+)' --key size --value score)
check_cells "mined numbers" name,status "${mined[@]}" base.txt new.txt <<<$'size=2,slower\nsize=1,same'
check_contains "whose direction is a guess" "--better higher" err
check_cells "until it is given" status "${mined[@]}" --better higher --top 1 base.txt new.txt <<<faster

iterations() {
	printf 'iteration 1/ 9 | elapsed time per iteration (ms): %s |\n' "$@"
}
iterations 9000.0 100.0 100.0 100.0 >base.out
iterations 500.0 125.0 125.0 125.0 >new.out
check_cells "iterations are compared after their warm-up" status,change_pct \
	diff base.out new.out <<<slower,25

finish
