#!/usr/bin/env bash
# What users stored with a release opens whole. Never change these files: add a folder for a new
# version. The digests of each version are in digest-format.sh.
. "$(dirname "$0")/../lib.sh"
cp -R "$top/tests/data/stored/version-1/." .

check_status "rule files 1" 0 "$PROFSIFT" rules check tile.rules tile.log
check_eq "mean what they meant" "tile,512x512x64,3,tile_b,30000,8,tile_a,40000
tile,64x64x64,1,tile_a,2500,0.2,tile_a,2500" \
	"$(cells tool,problem,candidates,fastest,fastest_ns,fastest_tflops,selected,selected_ns \
		show tuning --rules tile.rules tile.log)"

check_eq "categories 1" "mine,3840" \
	"$(XDG_CONFIG_HOME=$PWD cells name,calls show kernels --group category --top 1 "$top/samples/baseline")"

check_eq "history files 1" "90,fit,250,500.5
90,fit,200,400" "$(cells cc,name,rec_throughput_ns,latency_ns show history history.csv)"

check_status "profsift.bench 1" 0 "$PROFSIFT" bench --source project --dry-run
for words in "-DSCALE=2" "--target app" "--cache-control none" "'a b' --events 5"; do
	check_contains "still gives $words" "$words" out
done

finish
