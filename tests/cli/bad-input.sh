#!/usr/bin/env bash
# Files as people save them and jobs leave them, odd folders, the limits, and output that fails.
. "$(dirname "$0")/../show.sh"

totals=name,calls,total_ns
kernel_csv 60,6,a 40,4,b >good.csv
good=$(lines a,6,60 b,4,40)

## Every format, saved in other ways

# contents FOLDER: all that is read from it, and any warning.
contents() {
	local view
	for view in kernels memory ops 'metrics --long'; do
		# shellcheck disable=SC2086
		"$PROFSIFT" show $view --format csv --split "$1" 2>&1 |
			sed "/^profsift: no data/d; s/^$1,/folder,/"
	done
}

# Each of these filters a file.
bom() { printf '\xef\xbb\xbf' && cat; }
crlf() { sed 's/$/\r/'; }
classic_mac() { tr '\n' '\r'; }
utf16() { crlf | iconv -f UTF-8 -t UTF-16; }
utf16_big_endian() { bom | iconv -f UTF-8 -t UTF-16BE; }
latin1() { iconv -f UTF-8 -t ISO-8859-1; }
titled() { lines 'Profile of Tuesday' '' && cat; }
double_spaced() { sed G; }
coloured() { sed 's/.*/\x1b[1;32m&\x1b[0m/'; }
from_the_web() { sed 's/ /\xc2\xa0/g'; }
stamped() { sed 's/^/[2026-03-26 14:43:37] /'; }
gzipped() { gzip; }

mkdir clean
for file in "$formats"/*; do
	name=${file##*/}
	cp "$file" "clean/${name/./-}.log"
done
want=$(contents clean)
check "the clean files are read" grep -q aten::mm <<<"$want"
for way in bom crlf classic_mac utf16 utf16_big_endian titled double_spaced coloured \
	from_the_web stamped gzipped; do
	mkdir $way
	for file in clean/*; do
		$way <"$file" >"$way/${file#*/}"
	done
	check_eq "every format, $way" "$want" "$(contents $way)"
done

mkdir latin1
for file in clean/*; do
	latin1 <"$file" >"latin1/${file#*/}"
done
check_eq "Latin-1 gives the same numbers" "${want//µ/�}" "$(contents latin1)"
lines 'Time (%),Total Time (µs),Instances,Name' 1.0,6,1,$'cut\xc2\x85' 1.0,4,1,$'cut\xc2\x85' |
	latin1 >windows.csv
shows "its micro sign is a unit, and cut names stay apart" "$(lines cut�,1,6000 cut�,1,4000)" \
	kernels $totals windows.csv
kernel_csv 60,6,a😀b | utf16 >emoji.csv
shows "UTF-16 is read on after a surrogate pair" a��b,6,60 kernels $totals emoji.csv
iconv -f UTF-8 -t UTF-16LE good.csv >unmarked.csv
refuses "unmarked.csv" show kernels unmarked.csv

mkdir sheets
lines 'Kernels;;;;' 'TIME (%);TOTAL TIME (MS);INSTANCES;NAME;' ';;;;' '100,0;1,234;2;k;' >sheets/a.csv
lines ',Time (%),Total Time (ns),Instances,Name' '0,100.0,1.234e6,2.0,k' >sheets/b.csv
lines 'Time (%) , Total Time (ns) , Instances , Name' '100.0 , "1,234,000" , 2 , k ' >sheets/c.csv
sed '1s/.*/\U&/; 3s/1.131121/1.234000/; 3s/step(int, int)/k/; 4d' "$formats/ncu-raw.csv" >sheets/d.csv
shows "a spreadsheet's and a data frame's round trips" "$(lines {a..d},k,1234000)" \
	kernels set,name,total_ns --sort set sheets

lines 'Index;GPU_ID;Kernel_Name;Start_Timestamp;End_Timestamp;Busy' '1;0;k;1.000;2.500;0.5' >grouped.csv
sed '1s/Busy/Counter_Name;Counter_Value/; 2s/0.5$/Busy;0.5/' grouped.csv >mixed.csv
shows "a mark in a timestamp groups thousands" "$(lines 1500 1500)" kernels total_ns grouped.csv mixed.csv
sed '2s/"ms"/""/' "$formats/ncu-raw.csv" >unitless.csv
shows "a duration without its unit is unknown" "$(lines '"step(int, int)",' fill,)" \
	kernels name,total_ns unitless.csv
cut -d, -f1-3 good.csv >nameless.csv
check_status "a table that lost a column is refused" 2 "$PROFSIFT" show kernels nameless.csv
check_contains "with that column's name" "'Nsight Systems summary', but lacks the column 'Name'" err

header='Line No|Source|Address|Source|# Samples|Instructions Executed|stall_lg'
lines 'File Path|k.cu' 'Function Name|a' "$header" '2|f()|-|-|3|4|3' '||0x10|NOP|3|4|3' \
	'Function Name|b' "$header" '5|g()|-|-|1|8|1' '||0x10|NOP|1|8|1' >page
tr '|' ';' <page >semicolons.csv
tr '|' '\t' <page >tabs.csv
sed 's/.*/" & "/; s/|/ "," /g' page >padded.csv
sed '/^Line/s/.*/\U&/; s/|/,/g' page >capitals.csv
tr '|' , <page | utf16 >unicode.csv
for way in semicolons tabs padded capitals unicode; do
	check_eq "a source page, $way" "$(lines a,2,4,lg_throttle b,5,8,lg_throttle)" \
		"$(cells name,line,instructions,top_stall show source --strict --sort name $way.csv)"
done

## Bad rows

kernel_csv 60,6,a -5,1,negative 1e400,1,huge 9223372036854775808,1,large many,1,word 5,1.5,half \
	5,1 5,1,x,y '5,1,"open' 40,4,b >rows.csv
warns "a bad row costs that row" "rows.csv:3: row skipped: Total Time (ns) '-5' is negative" \
	"$good" kernels $totals rows.csv
check_eq "and each has its warning" 8 "$(wc -l <err)"
check_status "which --strict makes an error" 2 "$PROFSIFT" show kernels --strict rows.csv

printf %s "$(<good.csv)" >unfinished.csv
shows "a last row needs no line end" "$good" kernels $totals unfinished.csv
printf '1.0,5,1,"open' | cat good.csv - >cut.csv
warns "but it needs its closing quote" "cut.csv:4: row skipped: the file is cut off" "$good" \
	kernels $totals cut.csv
kernel_csv '60,6,long_enough<float>()' '40,4,b<int>()' >names.csv
head -c -6 names.csv >half.csv
warns "and its closing brackets" "half.csv:3: row skipped: the file is cut off" 60 \
	kernels total_ns half.csv
printf ... >>half.csv
shows "unless the tool marked the name as shortened" "$(lines 60 40)" kernels total_ns half.csv
kernel_csv '60,6,a<float' '40,4,b<doubl' | head -c -1 >clipped.csv
shows "or shortens all names to that width" "$(lines 60 40)" kernels total_ns clipped.csv
{ gzip <good.csv && kernel_csv 5,1,c | gzip | head -c 20; } >cut.csv.gz
warns "a compressed file can be cut off too" "is cut off" "$good" kernels $totals cut.csv.gz
zstd -q <good.csv >good.zst
shows "standard input may be compressed" "$good" kernels $totals - <good.zst

seq 50000 | sed 's/$/: step duration 3 ms/' | cat - good.csv >numbered.log
shows "numbered lines are not taken for ranks' tables" "$good" kernels $totals numbered.log

## Folders

mkdir -p odd/.git odd/inner
cp good.csv odd/inner
kernel_csv 1,1,stray | tee odd/.git/index.csv >odd/script.py
head -c 4096 "$PROFSIFT" >odd/program
: >odd/empty
mkfifo odd/pipe
ln -s .. odd/inner/up
ln -s itself odd/itself
shows "strangers, pipes and loops are passed over quietly" "$good" kernels $totals odd
ln -s user@host.4711 'odd/inner/.#good.csv'
printf '\0\5\26\7' >odd/inner/._a_cuda_gpu_kern_sum.csv
kernel_csv 1,1,earlier >odd/inner/good.csv~
shows "and so is what macOS and editors leave" "$good" kernels $totals odd
ln -s purged odd/rank1.csv
warns "a dangling link is a missing input" "rank1.csv: skipped: a link to a file that is not" \
	"$good" kernels $totals odd

deep=deep$(printf '/d%.0s' {1..65})
mkdir -p "$deep" && cp good.csv deep && kernel_csv 1,1,c >"$deep/lost.csv"
warns "a folder may be 64 levels deep" "more than 64 folder levels" "$good" kernels $totals deep

if ((EUID)); then
	kernel_csv 1,1,c >secret.csv && chmod 0 secret.csv
	warns "an unreadable file costs only itself" "secret.csv: cannot be read" "$good" \
		kernels $totals good.csv secret.csv
fi

## Databases

mkdir live
sqlite3 live/a.sqlite <<'SQL'
CREATE TABLE StringIds(id, value);
INSERT INTO StringIds VALUES (1, 'k');
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL(start, "end", demangledName);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (1, 11, 1);
SQL
cp live/a.sqlite plain.sqlite
another='INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (1, 21, 1);'
show="$PROFSIFT show kernels --format csv --columns $totals live -o"
sqlite3 live/a.sqlite 'BEGIN EXCLUSIVE' ".shell $show locked.csv" COMMIT \
	'PRAGMA journal_mode=WAL' "$another" ".shell $show logged.csv" '.shell cp -r live copied' >out
check_contains "a locked database is read" k,1,10 locked.csv
check_contains "and so is a writer's log" k,2,30 logged.csv
chmod a-w live copied copied/*
shows "WAL mode needs no writable folder" k,2,30 kernels $totals live
check_eq "and nothing is left beside it" a.sqlite "$(ls live)"
before=$(cksum copied/*)
shows "the log of a killed writer is read" k,2,30 kernels $totals copied
check_eq "and left as it was" "$before" "$(cksum copied/*)"
chmod u+w copied && rm -f copied/*-shm
warns "but not without its index" "its latest rows may be missing" k,1,10 kernels $totals copied
sqlite3 talkative.sqlite <<'SQL'
CREATE TABLE StringIds(id, value);
INSERT INTO StringIds VALUES (1, 'a'), (2, hex(zeroblob(9000000))), (3, 'b');
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL(start, "end", demangledName);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (1, 11, 1), (1, 6, 3);
SQL
shows "a program's stored output costs only itself" "$(lines a,1,10 b,1,5)" \
	kernels $totals talkative.sqlite
shows "and is noted" 2,info notes line,level talkative.sqlite
sqlite3 empty.sqlite 'CREATE TABLE StringIds(id, value)'
shows "an empty capture is noted" "skipped: the capture holds no events" notes message empty.sqlite
head -c 8192 plain.sqlite >cut.sqlite
warns "a database that is cut off says so" "cut.sqlite:" "$good" kernels $totals good.csv cut.sqlite
gzip plain.sqlite
refuses "unpack it first" show kernels plain.sqlite.gz

## Limits. A sanitizer needs more address space than the cap allows.

# doubled TIMES: that many zstd frames of standard input. TIMES is a power of two.
doubled() {
	local size
	zstd -q >frames
	for ((size = 1; size < $1; size *= 2)); do
		cat frames frames >doubled && mv doubled frames
	done
	cat frames
}

# repeated TEXT MEBIBYTES: one packed line of that length.
repeated() {
	yes "$1" | tr -d '\n' | head -c 1M | doubled "$2"
}

# bomb FIRST_LINES LINE: packs the first lines, then that line 400 million times.
bomb() {
	lines "$1" | zstd -q && yes "$2" | head -n 100000 | doubled 4096
}

# event NAME REST: the start of a kernel in a JSON trace.
event() {
	printf '{"ph":"X","cat":"kernel","name":"%s","pid":0,"tid":7,"ts":1,"dur":1,"args":%s' "$@"
}

(
	[[ $SANITIZERS ]] || ulimit -v $((512 * 1024))
	{ kernel_csv 60,6,a | zstd -q && repeated x 32 && lines '' 1.0,40,4,b | zstd -q; } >long.zst
	warns "a line may have 16 MiB" "long.zst:3: the line is longer than the limit" "$good" \
		kernels $totals long.zst
	{ printf duration | zstd -q && repeated , 8 && lines '' "$(<good.csv)" | zstd -q; } >wide.zst
	shows "millions of columns are no header" "$good" kernels $totals wide.zst
	{ zstd -q <good.csv && repeated x 4096; } >bomb.zst
	warns "an endless line ends the file" "the rest of the file is not read" "$good" \
		kernels $totals bomb.zst
	{ printf 'NVR\0\xff\xff\xff\xff' | zstd -q && repeated x 4096; } >bomb.ncu-repz
	refuses "limit of 2 GiB" show kernels bomb.ncu-repz
	bomb 'step 1' x >lines.zst
	warns "a bomb of short lines is given up" "bomb: more than 16 million lines" "$good" \
		kernels $totals good.csv lines.zst
	bomb "$(kernel_csv)" 1.0,1,1,k >rows.zst
	warns "a bomb of valid rows costs only itself" "skipped: it looks like a compression bomb" \
		"$good" kernels $totals good.csv rows.zst
	bomb "$(<good.csv)" junk >junk.zst
	warns "a bomb of bad rows keeps the good ones" "bomb: more than a million bad rows" "$good" \
		kernels $totals junk.zst
	{ yes 'warning: the same again' | head -n 100000 | doubled 32 && zstd -q <good.csv; } >spew.zst
	shows "a log may repeat itself millions of times" "$good" kernels $totals spew.zst
	before="{\"traceEvents\":[$(event lost '{"x":')" after="}},$(event kept '{}}')]}"
	{ printf '%s"' "$before" | zstd -q && repeated x 32 && zstd -q <<<"\"$after"; } >event.zst
	warns "a JSON event may have 16 MiB" "over 16 MiB" kept kernels name event.zst
	echo "$before$(printf '[%.0s' {1..70})$(printf ']%.0s' {1..70})$after" >deep.json
	warns "and 64 levels" "nested more than 64 deep" kept kernels name deep.json
	kernel_csv "1,1,$(printf 'a%.0s' {1..60})b" >slow.csv
	check_status "a pattern may not take for ever" 2 "$PROFSIFT" show kernels --match '^(a|aa)+$' slow.csv
	check_contains "and is told so" limit err
)

# limited RESOURCE AMOUNT ARGUMENT...
limited() (
	ulimit "$1" "$2" && exec "$PROFSIFT" show kernels "${@:3}"
)

if [[ ! $SANITIZERS ]]; then
	{ kernel_csv && seq 400000 | sed 's/.*/1.0,1,1,k&/'; } >many.csv
	check_status "running out of memory ends cleanly" 2 limited -v 65536 --jobs 1 many.csv
	check_contains "with its cause" "out of memory" err
	zstd -q --long=27 < <(cat good.csv) >window.zst
	check_status "also while unpacking" 2 limited -v 65536 good.csv window.zst
	check_contains "which does not blame the file" "profsift: out of memory" err
fi

## Output that fails

# shellcheck disable=SC2046
kernel_csv $(seq -f 1,1,kernel%g 4000) >large.csv
"$PROFSIFT" show kernels good.csv >/dev/full 2>err
check_eq "a full disk is an error" 2 $?
check_contains "that names its cause" "No space left" err
mkdir exports && echo earlier >exports/all.csv
check_status "so is an export that cannot be finished" 2 limited -f 8 large.csv -o exports/all.csv
check_eq "which leaves the earlier one whole, and nothing else" earlier \
	"$(find exports -type f -exec cat {} +)"
"$PROFSIFT" show kernels --format csv large.csv 2>err | head -n 1 >out
check_eq "a closed pipe ends without a word" "" "$(<err)"

finish
