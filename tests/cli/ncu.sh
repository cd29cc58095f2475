#!/usr/bin/env bash
# Nsight Compute: the pages of its CSV, its text layouts and its binary report.
. "$(dirname "$0")/../show.sh"
. "$top/tests/ncu-rep.sh"

totals=name,calls,total_ns
values=section,metric,unit,value
step='"step(int, int)"'

## CSV

details=$formats/ncu-details.csv
shows "each row has its own unit, and a label may repeat in another section" \
	"$(lines 'GPU Speed Of Light Throughput,Duration,ns,2002125' \
		'GPU Speed Of Light Throughput,Memory Throughput,%,50.5' \
		'Memory Workload Analysis,Memory Throughput,byte/s,32770000000')" \
	metrics $values --long "$details"
shows "the block comes before the grid" "$(lines 64x2x1,256x1x1,7{,})" \
	launches grid,block,stream "$details"

# long_csv ROW...: the old header, with rows of ID,"NAME","UNIT","VALUE".
long_csv() {
	echo '"ID","Process ID","Kernel Name","Kernel Time","Metric Name","Metric Unit","Metric Value"'
	lines "$@" | sed 's/^\([0-9]*\),/"\1","77","k","2020-May-29 12:02:46",/'
}
mkdir locales
long_csv '0,"Duration","nsecond","1,504"' '0,"Waves","","0.25"' >locales/a.csv
long_csv '0,"Duration","nsecond","1.504"' '0,"Waves","","0,25"' >locales/b.csv
long_csv '0,"Duration","usecond","1.504"' '0,"Waves","","0.25"' >locales/c.csv
long_csv '0,"Duration","nsecond","1 504"' >locales/d.csv
long_csv '0,"Duration","nsecond","1.504"' >locales/e.csv
long_csv '0,"Duration (gpu__time_duration.sum)","ns","1504 (1500; 1508)"' >locales/f.csv
long_csv '0,"Duration","ns","1504"' '0,"gpu__time_duration.sum","ns","1504"' >locales/g.csv
{ lines '==PROF== Connected' 'a lone " quote' && cat locales/a.csv; } >locales/h.log
shows "one duration, however it is spelled" "$(lines {a..h},1,1504)" \
	kernels set,calls,total_ns --sort set locales

long_csv '0,"Duration","us","2.00"' '1,"Duration","us","nan"' '2,"Duration","us","n/a"' >failed.csv
warns "a failed launch is a call without a time" "launch 2 failed, or could not be timed: k" \
	k,3,2000,2000 kernels $totals,avg_ns failed.csv
long_csv '0,"Grid Size","","1,056"' '0,"Block Size","","256"' >old.csv
shows "an old file gives its shape as metrics" 1056x1x1,256x1x1 launches grid,block old.csv
long_csv '0,"Clock","cycle/usecond","1.50"' '0,"Shared","Kbyte/block","32.77"' \
	'0,"Rate","sector/nsecond","2.00"' '0,"Cache","","PreferNone"' >units.csv
shows "units lose their prefixes" \
	"$(lines hz,1500000 byte/block,32770 sector/s,2000000000 ,PreferNone)" \
	metrics unit,value --long units.csv
long_csv '0,"Duration","us","2.00"' '1,"Duration","us","-3.00"' >negative.csv
warns "a negative duration is left out" "negative.csv:3:" 2000 kernels total_ns negative.csv

shows "the raw page" "$(lines "$step,1,1131121" fill,1,2048)" kernels $totals "$formats/ncu-raw.csv"
shows "a cell of it may be empty" "$step,byte,32768" \
	metrics name,unit,value --long --where metric~dram "$formats/ncu-raw.csv"
sed 2d "$formats/ncu-raw.csv" >unitless.csv
refuses "lost its row of units" show kernels unitless.csv
shows "a summary's groups add up" "$step,6,13000,1250,3750" \
	kernels $totals,min_ns,max_ns "$formats/ncu-summary.csv"

## Text

mkdir text
cp "$formats/ncu-details.txt" text/a.txt
sed 's/^/[1,0]<stdout>:/' text/a.txt >text/b.txt
sed 's/^/[1,0]<stdout>: /' text/a.txt >text/c.txt
sed '1,2d; 3s/^ *//' text/a.txt >text/d.txt
sed 's/1,504/1.504/; s/\([0-9]\)\.\([0-9][0-9]\)$/\1,\2/' text/a.txt >text/e.txt
printf %s "$(head -n -2 text/a.txt)" >text/f.txt
sed '15a[78] context_test@host' text/a.txt >text/g.txt
sed 's/^ *//' text/e.txt >text/h.txt
shows "text: plain, prefixed, pasted, German, unfinished, of two processes and without indents" \
	"$(for set in {a..h}; do lines "$set,1500000" "$set,12250"; done)" \
	kernels set,total_ns --sort set text
shows "a mark before three digits groups them" "$(lines {a..h},1504)" \
	metrics set,value --long --where metric~Elapsed --sort set text

sed 's/^  fill /  fill\n  /' text/a.txt >wrapped.txt
warns "a launch that lost its name joins no other" "wrapped.txt:17: launch skipped" \
	"$(lines 'Elapsed Cycles' Duration 'Compute (SM) Throughput')" metrics metric --long wrapped.txt

cat >old.txt <<'TEXT'
  k<1, 2>(int), 2022-Dec-04 20:05:20, Context 1, Stream 7
    Section: Launch Statistics
    ---------------------- --------------- ------------
    Duration                       usecond         2.50
    Achieved Occupancy                   %      (!) nan
    ---------------------- --------------- ------------
TEXT
shows "the old layout" '"k<1, 2>(int)",1,2500' kernels $totals old.txt
cat >summary.txt <<'TEXT'
  a (2, 2, 2)x(8, 8, 8), Device 0, CC 8.9, Invocations 4
    Section: Speed
    ----------- ----------- ------- ------- -------
    Metric Name Metric Unit Minimum Maximum Average
    ----------- ----------- ------- ------- -------
    Duration             us    1.00    3.00    2.50
    ----------- ----------- ------- ------- -------

  b, Block Size 256, Grid Size 32, Device 0, 2 invocations
    Section: Speed
    Metric Name            Metric Unit Minimum  Maximum  Average
    ---------------------- ----------- -------- -------- --------
    gpu__time_duration.sum usecond     1.000000 2.000000 1.500000
TEXT
shows "both layouts of summary" "$(lines a,4,10000 b,2,3000)" kernels $totals summary.txt

## The binary report

metric() { message 13 "$(number 1 "$1")" "$(message 2 "$2")"; }
axes() { message "$1" "$(number 1 "$2")$(number 2 1)$(number 3 1)"; }
section=$(message 17 "$(string 1 SpeedOfLight)$(string 2 'Speed Of Light')" \
	"$(message 4 "$(message 2 "$(string 1 absent)$(string 2 Duration)" \
		"$(message 7 "$(string 1 gpu__time_duration.sum)")")")")
rule=$(message 19 "$(string 4 SpeedOfLight)" "$(message 3 "$(message 1 \
	"$(message 1 "$(string 1 'See @url:the guide:example.org@.')$(number 2 4)")")")")
# The value of metric 2 is the double 2.5. The second launch counts its grid in threads.
first=$(sized "$(string 6 step)$(string 7 'step(int)')$(axes 10 64)$(axes 11 256)$(number 23 7)" \
	"$(metric 0 "$(number 5 1500)")$(metric 1 "$(number 4 64)")$(metric 2 190000000000000440)" \
	"$(metric 3 "$(string 1 x)")$section$rule$(number 38 1)")
second=$(sized "$(string 6 fill)$(axes 10 1024)$(axes 11 128)$(number 23 9)" \
	"$(metric 0 "$(number 5 500)")$(metric 1 "$(number 4 8)")")
write_report \
	"$(block "$(number 1 1)$(number 2 1)$(message 4 "$(string 1 gpu__time_duration.sum)")" \
		"$(sized c0ffee)$first")" \
	"$(block "$(number 2 1)$(message 4 "$(string 1 launch__grid_size)" \
		"$(string 1 dram__bytes.sum.per_second)$(string 1 group:hidden)")" "$second")" >tiny.ncu-rep
shows "a report's launches" "$(lines 'step(int),1500,64x1x1,256x1x1,7' fill,500,8x1x1,128x1x1,9)" \
	launches name,duration_ns,grid,block,stream tiny.ncu-rep
shows "its metrics are named in a later block, and their units inferred" \
	"$(lines 'Speed Of Light,gpu__time_duration.sum,ns,1500' ,launch__grid_size,,64 \
		,dram__bytes.sum.per_second,byte/s,2.5)" metrics $values --long --match step tiny.ncu-rep

both=$(lines 'step(int),1,1500' fill,1,500)
{ head -c 99 tiny.ncu-rep | zstd -q && tail -c +100 tiny.ncu-rep | zstd -q; } >tiny.ncu-repz
shows "a .ncu-repz has several frames" "$both" kernels $totals tiny.ncu-repz
shows "a report may be gzipped and piped" "$both" kernels $totals - < <(gzip <tiny.ncu-rep)
head -c -5 tiny.ncu-rep >cut.ncu-rep
warns "a cut report gives its whole launches" "is cut off" 'step(int),1,1500' \
	kernels $totals cut.ncu-rep
write_report "$(block "$(number 2 2)$(message 4 "$(string 1 gpu__time_duration.sum)")" \
	"$(sized 32ff)$second")" >damaged.ncu-rep
warns "a damaged launch costs only itself" "launch 0 skipped" fill,1,500 \
	kernels $totals damaged.ncu-rep
write_report ffffff7f >long.ncu-rep
refuses "limit of 128 MiB" show kernels long.ncu-rep

cp "$details" tiny.csv
shows "a report counts before its CSV" "$both" kernels $totals tiny.csv tiny.ncu-rep

## Other pages as text

{
	lines '[1] app@host'
	for device in 0 1; do
		lines "  Device $device, CC 9.0" '    k(int) (4, 1, 1)x(32, 1, 1), Invocations 2' \
			'      ---------------------- ----------- ------- ------- -------' \
			'      Metric Name            Metric Unit Minimum Maximum Average' \
			'      ---------------------- ----------- ------- ------- -------' \
			"      gpu__time_duration.sum          us    1.00    5.00    $((device + 2)).00" ''
	done
	lines '  Note: The shown averages are calculated as the arithmetic mean of the metric values'
} >per-gpu.txt
shows "a summary for each GPU" 'k(int),4,10000' kernels name,calls,total_ns per-gpu.txt

lines '  k(int) (4, 1, 1)x(32, 1, 1), Context 1, Stream 7' '  ------------ ------ ------------' \
	'  derived__avg thread  32 (32; 32;' '                           32; 32)' >wrapped.txt
shows "a value before a long list of instances" derived__avg,32 metrics metric,value --long wrapped.txt

{ echo '  12 invocations' && cat per-gpu.txt; } >chatter.txt
shows "a line may merely end like a launch's" 'k(int),4' kernels name,calls chatter.txt

finish
