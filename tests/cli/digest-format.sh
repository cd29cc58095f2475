#!/usr/bin/env bash
# The digest format: those of every version open for ever, and a damaged one gives no number at all.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# Never regenerate these. Views may gain columns, so each is asked for those that it had.
for kept in "$top"/tests/data/digest/version-{2,1}; do
	for expected in "$kept"/expected/*.csv; do
		IFS=_ read -ra view <<<"$(basename "$expected" .csv)"
		check_eq "${kept##*/} gives ${view[*]}" "$(<"$expected")" \
			"$("$PROFSIFT" show "${view[@]}" --format csv --columns "$(head -n 1 "$expected")" \
				"$kept/digests" 2>/dev/null)"
	done
done

cat >sound.psd <<'END'
profsift-digest,1,7
source,100,5,/runs,runs/a_cuda_gpu_trace.csv
table,kernels,nsys,csv,1,0,a,0,,0,,1,,1,,1,,,1,900,600
timing,2,2,600,300,141.5,200,400,489:1 553:1,,"k<1, 2>\1b\5c"
end,3
END
check_status "a digest may be plain text" 0 "$PROFSIFT" show kernels --strict --format json sound.psd
check_contains "with escapes in its names" $'k<1, 2>\\u001b\\\\' out
gzip <sound.psd >packed
check_eq "or gzip, under any name" "600,900" \
	"$("$PROFSIFT" show runs --format csv --columns busy,span packed | tail -n +2)"
sed G sound.psd >spaced.psd
check_eq "and empty lines do not count" 600 "$(cells total_ns show kernels spaced.psd)"

# check_damage DESCRIPTION SED_SCRIPT MESSAGE
check_damage() {
	sed "$2" sound.psd >damaged.psd
	check_status "$1 gives no table" 2 "$PROFSIFT" show kernels damaged.psd
	check_contains "but the cause" "$3" err
}
check_damage "a later version" '1s/,1,7/,3,7,more/' "it is of version 3, and this profsift reads up to 2"
check_damage "no version" '1s/,1,/,x,/' "damaged.psd:1: the digest is not read: its first line"
check_damage "a missing end" 5d "it is cut off"
check_damage "a lost record" 4d "this end record contradicts"
check_damage "a record after the end" 5p "this end record is out of place"
check_damage "a timing without a table" 3d "this timing record is out of place"
check_damage "a timing among metrics" '3s/kernels/metrics/' "this timing record is out of place"
check_damage "a table without a source" 2d "this table record is out of place"
check_damage "an operator without its other times" '3s/kernels/ops/' "contradicts"
check_damage "an unknown record" '4s/timing/launch/' "damaged.psd:4: the digest is not read: an unknown"
check_damage "an unknown tool" '3s/nsys/gprof/' "bad value for origin.tool"
check_damage "a cell too many" '4s/$/,1/' "has 12 cells, not 11"
check_damage "a negative time" '4s/,600,/,-600,/' "bad value for total"
check_damage "an endless time" '4s/,600,/,1e99999,/' "bad value for total"
check_damage "half a number" '4s/141.5/141.5e/' "bad value for sd"
check_damage "a count past 64 bits" '4s/,2,/,99999999999999999999,/' "bad value for calls"
check_damage "a histogram out of order" '4s/489:1/600:1/' "bad value for samples"
check_damage "a histogram past any duration" '4s/553:1/9999:1/' "bad value for samples"
check_damage "a histogram of other calls" '4s/553:1/553:2/' "this timing record contradicts"
check_damage "an escaped NUL" '4s/\\1b/\\00/' "bad value for name"
check_damage "an open quote" '4s/"$//' "a quote is out of place"

cat >sound.psd <<'END'
profsift-digest,2,7
source,100,5,/runs,runs/a_cuda_gpu_trace.csv
table,kernels,nsys,csv,1,0,a,0,,0,,1,,1,,1,,,1,900,600,0,0,0
timing,2,2,600,300,141.5,200,400,489:1 553:1,,k
outline,profiler,1,1
step,3,steady,0,-1,100,1000,90,400,2,0,1,600,0,0,300,0,ProfilerStep#3
extent,whole,900,0
device,0,600,0,0,300,0,600,H100 (0)
gaps,host,1,300,300,load
node,,span,1,310,600,600,2,ProfilerStep
node,0,kernel,2,,600,,2,k
extent,steady,,0
end,11
END
check_eq "an outline gives the tree" "ProfilerStep > k,600" \
	"$("$PROFSIFT" show tree --format csv --columns path,gpu sound.psd | tail -n 1)"
check_damage "a step without an outline" 5d "this step record is out of place"
check_damage "a step that ends before it starts" '6s/,1000,/,10,/' "this step record contradicts"
check_damage "a device without an extent" 7d "this device record is out of place"
check_damage "an extent twice" '12s/steady/whole/' "this extent record contradicts"
check_damage "a missing extent" '12d; s/end,11/end,10/' "this end record contradicts"
check_damage "a node before its parent" '11s/node,0/node,1/' "this node record contradicts"
check_damage "an unknown cause" '9s/host/luck/' "bad value for cause"

digest=("$kept"/digests/step-*.psd)
head -c -2 "${digest[0]}" >cut.psd
check_status "a digest that is cut off costs only itself" 0 \
	"$PROFSIFT" show kernels --format csv --columns total cut.psd sound.psd
check_eq "and all of itself" $'total_ns\n600' "$(<out)"
check_contains "with a warning" "cut off" err

finish
