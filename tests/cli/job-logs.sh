#!/usr/bin/env bash
# Logs and histories behind prefixes and with grouped digits. test_job_output.c tries every format.
. "$(dirname "$0")/../show.sh"

logs=$top/tests/data/logs

## Digit grouping

history_csv() {
	lines "commit,set,name,events,rec_throughput_ns,latency_ns" | tr , "$1"
	lines "$2"
}
history_csv , 'abc,app,fit,2,"44,000","88,000"' >english.csv
history_csv ';' 'abc;app;fit;2;44.000,5;88.000' >german.csv
history_csv ';' 'abc;app;fit;2;44.000;88.000' >unclear.csv
shows "a history's commas group thousands" 88000 history latency_ns english.csv
shows "and so do its points, where another number shows that" 88000 history latency_ns german.csv
refuses "could be a fraction or thousands" show history unclear.csv

mkdir sheets
sed 's/,1024,/,"1,024",/; s/,1500.5/,"1,500.5"/' "$logs/cutlass.csv" >sheets/a.csv
sed 's/,/;/g; s/\./,/g; s/;1024;/;1.024;/; s/;1500,5/;1.500,5/' "$logs/cutlass.csv" >sheets/b.csv
tr ';' '\t' <sheets/b.csv >sheets/c.csv
tr , '\t' <"$logs/cutlass.csv" >sheets/d.csv
sed 's/;1.024;/;1 024;/' sheets/b.csv >sheets/e.csv
row='m=1024 n=32 k=16,1125000,1.5005'
shows "a tuner's CSV, from spreadsheets of any locale" "$(lines "$row"{,,,,})" \
	tuning problem,fastest_ns,fastest_tflops sheets
sed 's/;1.500,5/;1.500/' sheets/b.csv >unclear.csv
warns "a row that proves no style is not guessed at" "unclear.csv:2: line skipped" 2250000 \
	tuning fastest_ns unclear.csv

lines 'version: 1' 'time-unit: us' 'candidate: took (?<time>{NUM})' 'candidate: (?<time>{NUM}) us$' \
	'candidate: ^row,\d+,(?<time>{NUM})' 'candidate: ^(?<time>{NUM}),\d+,end' >grouped.rules
lines 'took 1,234.5 us at most' 'about 2,000,000 us' 'took 3,000, or so' row,7,4,000 5,000,end \
	'took 6,50' >grouped.log
shows "{NUM} takes the commas that group, and leaves those that part cells" \
	"$(lines 1234500 2000000000 3000000 4000 5000 6000)" \
	candidates time_ns --rules grouped.rules --sort line grouped.log

sed '/^==/!s/,/, /g' "$formats/nvprof-summary.csv" >padded.csv
shows "a row of units may be padded like the others" 18250000 kernels total_ns padded.csv

sed 's/,1000,/,1.000,/' "$formats/nvprof-summary.csv" >points.csv
warns "a count that its times rule out is not taken" "Calls '1.000' could be a fraction or" 3 \
	api calls points.csv

## Words that are no rank

lines 'version: 1' 'time-unit: us' 'problem: shape (?<label>\S+)' \
	'candidate: (?<name>k\d) (?<time>{NUM})' 'selected close: chose (?<name>k\d)' >own.rules
for shape in a b c d; do
	lines "[INFO] shape $shape" '[DEBUG] try 1: k1 5' '[DEBUG] try 2: k2 3' '[INFO] try 3: k3 4' \
		'[WARN] chose k3'
done >levels.log
shows "a log level or a counter parts no problem" "$(lines {a..d},3,k2,k3)" \
	tuning problem,candidates,fastest,selected --rules own.rules levels.log
for pass in fwd bwd fwd bwd; do
	lines "$pass: shape $pass" "$pass: k1 5" "$pass: k2 3" 'chose k1'
done >passes.log
shows "nor do words that only follow each other" "$(lines {fwd,bwd,fwd,bwd},2,k1)" \
	tuning problem,candidates,selected --rules own.rules passes.log

## Ranks

lines 'left  | shape a' 'right | shape b' 'right | k1 7' 'left  | k1 5' 'left  | k2 6' \
	'right | k2 2' 'left  | chose k1' 'right | chose k2' >services.log
shows "writers need no numbers in their names" "$(lines a,2,k1,5000 b,2,k2,2000)" \
	tuning problem,candidates,fastest,fastest_ns --rules own.rules services.log
printf '%s\n' '0: shape a' $'0:  50%|#  | 1/2 [00:01<00:01]\rk1 5' '0: k2 6' >bar.log
shows "a line goes on after a progress bar's carriage return" a,2 \
	tuning problem,candidates --rules own.rules bar.log

## Notebooks

{
	lines '{' ' "cells": [{' '  "source": ["!nsys stats heat.nsys-rep"],' '  "outputs": [{"text": ['
	sed 's/.*/   "&\\n",/' "$formats/nsys-summary.txt"
	lines '   ""]}]' ' }]' '}'
} >lesson.ipynb
shows "a notebook's output" "$(lines '"step(int, int)",1200,1234567' fill,2,2272)" \
	kernels name,calls,total_ns lesson.ipynb
mkdir course && cp lesson.ipynb course
shows "in a folder, a note says how to read it" \
	"skipped: a notebook's output is read only if you name the file" notes message course
sed 's/"/\\"/g; s/.*/{"log":"&\\n","stream":"stdout"}/' "$formats/nvprof-summary.txt" >container.log
shows "Docker's own log" cudaMalloc,3 api name,calls container.log

finish
