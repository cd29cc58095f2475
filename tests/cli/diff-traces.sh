#!/usr/bin/env bash
# The diff of timelines: its headline, steps, GPUs, the tree, and CUDA graphs.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/views/setup.sh
. "$top/tests/data/views/setup.sh"

# job FILE [NAME=VALUE]...: a synthetic trace, in µs. A step loads a batch, then runs two phases of
# one kernel each on every GPU. It lasts load + forward + backward, and every `stall` steps 3000 more.
job() {
	local file=$1 setting settings=()
	for setting in steps=6 gpus=1 load=100 forward=400 backward=500 stall=99 marked=1 "${@:2}"; do
		settings+=(-v "$setting")
	done

	mkdir -p "$(dirname "$file")"
	awk "${settings[@]}" '
		function event(kind, name, start, length_us, pid, more) {
			printf "%s{\"ph\":\"X\",\"cat\":\"%s\",\"name\":\"%s\",\"ts\":%d,\"dur\":%d,", comma, kind, name, start, length_us
			printf "\"pid\":%d,\"tid\":%d,\"args\":{%s}}\n", pid, pid, more
			comma = ","
		}
		function phase(name, kernel, length_us, gpu) {
			event("user_annotation", name, now, 10, 100)
			for (gpu = 0; gpu < gpus; gpu++) {
				event("cuda_runtime", "cudaLaunchKernel", now, 1, 100, "\"correlation\":" ++id)
				event("kernel", kernel, now, length_us, gpu, "\"stream\":7,\"device\":" gpu ",\"correlation\":" id)
			}
			now += length_us
		}
		BEGIN {
			print "{\"traceEvents\":["
			now = 1000
			for (step = 1; step <= steps; step++) {
				start = now
				now += load + (step % stall ? 0 : 3000)
				event("user_annotation", "load", start, now - start, 100)
				phase("forward", "attention", forward)
				phase("backward", "gradient", backward)
				if (marked)
					event("user_annotation", "ProfilerStep#" step, start, now - start, 100)
			}
			print "]}"
		}' >"$file"
}

job base.json
job slow.json forward=600 steps=9
job starved.json load=300
job short.json steps=3

check_status "a diff of traces" 0 "$PROFSIFT" diff base.json slow.json
check_contains "leads with the step" "Diff · step 1.00 ms → 1.20 ms (+20.0%) · 1 slower" out
check_contains "and says what filled it" \
	"In a mean step: GPU busy 900 µs → 1.10 ms, idle 100 µs → 100 µs, launches 2 → 2." out
check_status "a shorter capture" 0 "$PROFSIFT" diff base.json short.json
check_contains "is no gain" "(+0.0%) · none slower or faster" out
check_contains "even in the sum" "kernel time 5.40 ms → 2.70 ms (+0.0% per call)" out
job once.json steps=1 marked=0
job once-slow.json steps=1 marked=0 backward=950
check_contains "without steps, the span leads" "Diff · span 900 µs → 1.35 ms (+50.0%)" \
	<("$PROFSIFT" diff once.json once-slow.json)
job twice.json steps=2 marked=0
check_contains "and says if it holds more work" "for 2 → 4 launches" <("$PROFSIFT" diff once.json twice.json)
check_contains "a range that was captured more often is judged per call" \
	"Diff · kernel time 2.40 ms → 5.40 ms (+50.0% per call)" <("$PROFSIFT" diff --range forward base.json slow.json)

check_cells "the steps have one row" name,status,base_avg,new_avg,base_calls,new_calls,p_value \
	diff --view steps base.json slow.json <<<step,slower,1000000,1200000,6,9,
check_status "time lost on the host passes a gate on kernels" 0 \
	"$PROFSIFT" diff --fail-above 3 base.json starved.json
check_status "but fails one on steps" 1 "$PROFSIFT" diff --view steps --fail-above 3 base.json starved.json
refuses "the new side cannot be compared: no steps" diff --view steps base.json once.json

job stalled.json steps=9 stall=4
check_cells "the typical step is the median" status diff --view steps base.json stalled.json <<<same
check_contains "so a stall now and then gets a remark" "mean 1.00 ms → 1.67 ms (+66.7%)" err

for i in 1 2 3; do
	job "repeats/base/run$i.json" load=$((100 * i))
	job "repeats/new/run$i.json" load=$((100 * i + 100))
	job "ranks/base/rank$i.json" load=$((100 + i))
	job "ranks/new/rank$i.json" load=$((200 + i))
done
check_cells "steady steps do not outvote noisy runs" status diff --view steps repeats/{base,new} <<<unsure
check_cells "the ranks of a job are one observation" status,p_value diff --view steps ranks/{base,new} <<<slower,

check_cells "the tree is of a step, and the largest change comes first" path,depth,status,delta,delta_cpu \
	diff --view tree base.json slow.json <<-END
		ProfilerStep,0,slower,200000,200000
		ProfilerStep > forward,1,slower,200000,0
		ProfilerStep > forward > attention,2,slower,200000,
		ProfilerStep > backward,1,same,0,0
		ProfilerStep > backward > gradient,2,same,0,
		ProfilerStep > load,1,,,0
	END
check_contains "it names the cause" "in ProfilerStep > forward > attention: 200 µs more GPU time" err
check_cells "--value judges the host's time" name,status,total_change \
	diff --view tree --value cpu --match load base.json starved.json <<<load,slower,200
check_contains "which is blamed if the GPU's did not grow" "in ProfilerStep > load: 200 µs more host time" err
refuses "did you mean" diff --view tree --value cpus base.json starved.json

job two.json gpus=2
job two-fast.json gpus=2 forward=200
check_cells "a GPU is judged on its computing in a step" name,status,base_total,new_total,delta_idle \
	diff --view devices base.json slow.json <<<"GPU 0,slower,900000,1100000,0"
check_cells "or on another part" status,delta diff --view devices --value idle base.json starved.json <<<slower,200000
check_cells "a lost GPU is gone" name,status diff --view devices --sort name two.json base.json <<<$'GPU 0,same\nGPU 1,gone'
check_cells "and halves no total" status diff --by total two.json base.json <<<$'same\nsame'
check_contains "it is named" "2 → 1 GPUs · step" err
check_cells "a new one doubles none" status diff --by total base.json two.json <<<$'same\nsame'
check_cells "and is no gain" status diff --view steps base.json two-fast.json <<<unsure
refuses "--strict was given" diff --strict two.json base.json

for side in base slow; do
	"$PROFSIFT" digest "$side.json" -o "kept/$side" >/dev/null 2>&1
done
for view in steps devices tree; do
	check_eq "digests give the same diff of $view" "$(cells name,status,delta diff --view $view {base,slow}.json)" \
		"$(cells name,status,delta diff --view $view kept/{base,slow})"
done

# graphs FILE NS: an export in which a CUDA graph is recorded as one piece.
graphs() {
	sqlite3 "$1" "CREATE TABLE StringIds (id, value); INSERT INTO StringIds VALUES (1, 'pick');
		CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start, end, deviceId, demangledName);
		INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (100, 100 + $2 / 100, 0, 1);
		CREATE TABLE CUPTI_ACTIVITY_KIND_GRAPH_TRACE (start, end, deviceId);
		INSERT INTO CUPTI_ACTIVITY_KIND_GRAPH_TRACE VALUES (1000, 1000 + $2, 0);"
}
graphs base.sqlite 3000
graphs new.sqlite 6000
check_cells "a graph is a row" name,status,avg_change diff --top 1 {base,new}.sqlite <<<"[CUDA graph],slower,100"
check_status "that can fail the gate" 1 "$PROFSIFT" diff --fail-above 10 --min-share 50 {base,new}.sqlite
check_contains "and counts in the others' shares" "1 row is slower by more than 10%: [CUDA graph]" err

for side in base new; do
	"$PROFSIFT" digest "$side.sqlite" -o "digests/$side" >/dev/null 2>&1
done
check_cells "a digest keeps it" name,base_total,new_total diff --top 1 digests/{base,new} <<<"[CUDA graph],3000,6000"

for file in {base,new}.sqlite; do
	sqlite3 "$file" 'DELETE FROM CUPTI_ACTIVITY_KIND_KERNEL'
done
check_status "graphs need no kernel beside them" 1 "$PROFSIFT" diff --fail-above 10 {base,new}.sqlite

check_cells "sets are compared on their steps" set,step,vs_first show sets base.json slow.json \
	<<<$'base,1000000,0\nslow,1200000,20'
check_cells "unless one has none" set,span,vs_first show sets once.json short.json \
	<<<$'once,900000,0\nshort,2900000,222.2222'

finish
