#!/usr/bin/env bash
# The view timeline off the screen: its bins, its picture and its chart.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

cat >a_cuda_gpu_trace.csv <<'END'
Start (ns),Duration (ns),GrdX,GrdY,GrdZ,BlkX,BlkY,BlkZ,Bytes (MB),Device,Strm,Name
1000,300,1,1,1,32,1,1,,NVIDIA H100 (2),7,first
1200,200,1,1,1,32,1,1,,NVIDIA H100 (2),9,ncclAllReduce
1700,50,,,,,,,1,NVIDIA H100 (2),7,[CUDA memcpy Host-to-Device]
1900,100,1,1,1,32,1,1,,NVIDIA H100 (2),7,last
END

# bins TRACK OPTION...
bins() {
	"$PROFSIFT" show timeline --format csv --columns start,duration,busy,name --where "track==$1" \
		"${@:2}" a_cuda_gpu_trace.csv | tail -n +2 | paste -sd' '
}
check_eq "bins cover the span, with overlaps counted once" \
	"1000,250,250,first 1250,250,150,ncclAllReduce 1500,250,50,[CUDA memcpy Host-to-Device] 1750,250,100,last" \
	"$(bins 'GPU 2' --bins 4)"
check_eq "a window cuts the events that cross it" "1100,150,150,first 1250,150,50,first" \
	"$(bins 'GPU 2 stream 7' --bins 2 --from 1100ns --to 1400ns)"
check_eq "and may lie inside a gap" "1500,100,0," "$(bins 'GPU 2' --bins 1 --from 1500ns --to 1600ns)"
check_eq "a copy is also on the track of its direction" "1000,1000,50,[CUDA memcpy Host-to-Device]" \
	"$(bins 'GPU 2 copies to GPU' --bins 1)"
check_eq "no bin is shorter than a nanosecond" "1000,1,1,first 1001,1,1,first" \
	"$(bins 'GPU 2' --to 1002ns)"

check_status "the picture" 0 "$PROFSIFT" show timeline --bins 10 a_cuda_gpu_trace.csv
check_contains "has heights" "███▒   ▄ █  55%" out
check_contains "and bars" "[f]    ▄ █  45%" out

while IFS='|' read -r options message; do
	read -ra words <<<"$options"
	check_status "$options is refused" 2 "$PROFSIFT" show timeline "${words[@]}" a_cuda_gpu_trace.csv
	check_contains "with a reason" "$message" err
done <<'END'
--from 1s --to 2s|outside the run, which has events from 1.0 µs to 2.0 µs
--from 1s|outside the run
--from 1500ns --to 1500ns|--from must come before --to
--bins 0|--bins
--bins 99999999|at most 100000
--device 5|no data
END
check_status "a summary has none" 2 "$PROFSIFT" show timeline "$top/samples/baseline"
check_contains "and is told what to capture" "nsys profile" err

training=$top/samples/training
check_eq "each rank's bins add up to its busy time" \
	"$("$PROFSIFT" show runs --format csv --columns run,busy_ns "$training" | sort)" \
	"$("$PROFSIFT" show timeline --format csv --bins 37 --where 'track~^GPU \d+$' --group-by run \
		--columns run,busy_ns "$training" | sort)"

check_status "a chart" 0 "$PROFSIFT" plot timeline --steps 4 -o step.svg "$training"
check_contains "names its bars" ">step 4<" step.svg
check_contains "its ranks" ">rank 3<" step.svg
check_contains "and how they are lined up" "on their collectives" step.svg
check_status "also as PDF" 0 "$PROFSIFT" plot timeline -o run.pdf "$training"
check_eq "which it is" "%PDF" "$(head -c 4 run.pdf)"

finish
