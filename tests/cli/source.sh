#!/usr/bin/env bash
# Source lines, instructions and the roofline, from Nsight Compute's report and its CSV pages.
. "$(dirname "$0")/../show.sh"
. "$top/tests/ncu-rep.sh"

sample=$top/samples/kernels
report=$sample/matmul.ncu-rep

# tool BODY: an nvdisasm that runs this.
tool() {
	printf '#!/bin/sh\n%s\n' "$1" >bin/nvdisasm
	chmod +x bin/nvdisasm
}
mkdir bin
PATH=$PWD/bin:$PATH
tool 'echo "no such architecture" >&2; exit 1'

# rows DESCRIPTION ROWS VIEW COLUMNS ARGUMENT...: these rows, whatever is remarked on them.
rows() {
	check_eq "$1" "$2" "$(cells "$4" show "$3" "${@:5}")"
}

## The sample

shows "the hottest line comes first, with the sums of its instructions" \
	"11,sum += a[row * n + k] * b[k * n + col];,76060,lg_throttle,$((3 * 2048 * 131072))" \
	source line,text,samples,top_stall,instructions --top 1 "$report"
shows "wasteful accesses are put into words" \
	"$(lines '11,uncoalesced 6.6×' '12,uncoalesced 8.0×' '28,bank conflicts 16×' \
		'24,bank conflicts 32×')" source line,problem --where 'problem~.' "$report"
shows "advice is at its line" 28 source line --where 'advice~Pad each' "$report"
shows "a counter that a kernel lacks is missing, and not zero" 0, \
	source excess_sectors,excess_wavefronts --match scale_add --top 1 "$report"
shows "annotate has the other lines too, indented" \
	"$(lines '35,{,' '36,"    int i = blockIdx.x * blockDim.x + threadIdx.x;",31')" \
	annotate line,text,samples --where name=scale_add --rows 35-36 "$report"
shows "the source page lends its text to the report" '48,"LDG.E R6, [R4.64]",11,global load 32' \
	sass offset,text,line,access --sort samples --top 1 "$sample"
shows "the limiter is the busiest unit" "$(lines memory,L1,0 memory,L1,0 memory,DRAM,0)" \
	metrics bound,limiter,tensor_pct "$report"

check_contains "a finding adds up the lines that waste in one way" \
	"bank conflicts 16× at matmul.cu:28 and 1 more line" <(cells title show findings "$report")

## nvdisasm

rows "a failing nvdisasm costs only the text" 0,,4 sass offset,text,line --top 1 "$report"
check_contains "and the way to get it is named" "--page source --csv" err
tool 'printf "\t.section\t.text.scale_add,\"ax\",@progbits\n  /*0010*/  @P0   NOP ;\n"'
rows "nvdisasm's text goes by section and offset" "scale_add,16,'@P0 NOP" \
	sass name,offset,text --where 'text~.' "$report"
tool 'touch ran'
cells name show source "$report" >/dev/null
check "only instructions need it" test ! -e ran
check_eq "its input is not left behind" "" "$(find "${TMPDIR:-/tmp}" -name 'profsift-cubin-*')"

## Damage

# damaged TEXT SHIFT BYTE: the sample, with the byte replaced that lies so far after this text.
damaged() {
	local at
	at=$(LC_ALL=C grep -abo -m 1 "$1" "$report" | head -n 1)
	cat "$report" >damaged.ncu-rep
	printf %b "$3" | dd of=damaged.ncu-rep bs=1 seek=$((${at%%:*} + $2)) conv=notrunc 2>/dev/null
}
damaged ELF 0 X
warns "a damaged cubin costs only the lines" "its cubin is not an ELF file" ,1342,100 \
	source line,samples,share_pct --match scale_add damaged.ncu-rep
damaged /home/demo -20 '\x05'
warns "so does another kind of line table" "is not DWARF version 2" ,1342,100 \
	source line,samples,share_pct --match scale_add damaged.ncu-rep
shows "and the metrics never look at either" L1 metrics limiter --top 1 --strict damaged.ncu-rep

## Launches

strings=$(message 4 "$(string 1 inst_executed)" "$(string 1 launch__function_pcs)" \
	"$(string 1 smsp__pcsamp_warps_issue_stalled_wait)" \
	"$(string 1 smsp__pcsamp_warps_issue_stalled_wait_not_issued)")

# instanced NAME_INDEX ADDRESS=VALUE...
instanced() {
	local pair instances=()
	for pair in "${@:2}"; do
		instances+=("$(message 3 "$(message 1 "$(number 5 "${pair%=*}")")" \
			"$(message 2 "$(number 5 "${pair#*=}")")")")
	done
	message 13 "$(number 1 "$1")" "${instances[@]}"
}

# launch ENTRY FIELD...: of a kernel that calls a function which was loaded before it.
launch() {
	sized "$(string 5 k)" "$(message 15 "$(number 1 9)")" \
		"$(instanced 1 0=$(($1 - 256)) 1="$1")" "${@:2}"
}

# loaded NAME ADDRESS
loaded() {
	message 1 "$(string 1 "$1")" "$(number 2 "$2")"
}
module=$(sized "$(number 1 9)" "$(message 9 "$(loaded helper 768)" "$(loaded k 1024)" \
	"$(loaded helper 3840)" "$(loaded k 4096)")")
old_advice=$(message 19 "$(message 3 "$(message 1 "$(message 1 \
	"$(string 1 "Uncoalesced access at PC @source:410:0x410@")")")")")
write_report "$(block "$(number 2 2)$strings" \
	"$(launch 1024 "$(instanced 0 1040=10 768=4)" "$(instanced 2 1040=6 16=2)" \
		"$(instanced 3 1040=5)" "$old_advice")$(launch 4096 "$(instanced 0 4112=30)" \
			"$(instanced 2 4112=8)")")" \
	"$(block "$(number 1 1)" "$module")" >launches.ncu-rep
warns "launches meet on function and offset, and stray samples have neither" \
	"the report lacks its cubin" "$(lines k,16,7,20 helper,0,0,2 ,,1,0)" \
	sass function,offset,samples,instructions launches.ncu-rep
rows "older advice names its instruction in its text" "16,Uncoalesced access" \
	sass offset,advice --where 'advice~.' launches.ncu-rep

refuses "profile again with ncu --set full" show roofline launches.ncu-rep
refuses "open the .ncu-rep" show source "$top/samples/metrics"
"$PROFSIFT" digest -o kept "$report" >/dev/null 2>&1
refuses "this digest has no counters of instructions" show source kept
rows "a digest keeps the roofline" "$(cells roof_pct show roofline "$report")" roofline roof_pct kept

## The source page

# page_block FILE ROW...
page_block() {
	lines "\"File Path\",\"$1\"" '"Function Name","k"' \
		'"Line No","Source","Address","Source","Sampling Data (All)","Instructions Executed","stall_long_sb","stall_lg","stall_lg (Not Issued)"' \
		"${@:2}"
}
page_launch() {
	page_block 'C:\src\.\k.cu' \
		'"2","extern "C" void k(char c = f("a","b"))'$'\r''","-","-","9","9","9","0","0"' \
		"\"\",\"\",\"0x${1}10\",\"@P0   LDG R1, [R2]\",\"$2\",\"1,000\",\"$2\",\"0\",\"99\"" \
		'"","","...","...","-","-","-","-","-"' \
		"\"\",\"\",\"0x${1}30\",\"      EXIT\",\"2\",\"8\",\"0\",\"2\",\"0\""
	page_block /usr/inline.h '"7","<Unable to open source file>","-","-","2","8","0","2","0"' \
		"\"\",\"\",\"0x${1}30\",\"      EXIT\",\"2\",\"8\",\"0\",\"2\",\"0\""
}
{ echo '==PROF== Connected' && page_launch 7f 4 && page_launch 9a 8; } >page.csv
rows "an export's text may hold quotes and a CR, and its launches are averaged" \
	"$(lines 'C:/src/k.cu,2,"extern ""C"" void k(char c = f(""a"",""b""))",8,100,long_scoreboard' \
		/usr/inline.h,7,,2,25,lg_throttle)" source file,line,text,samples,share_pct,top_stall page.csv
check_contains "that inlined code counts twice is said" "over 100%" err
rows "but an instruction counts once" "$(lines "0,\"'@P0 LDG R1, [R2]\",6,1000" 32,EXIT,2,8)" \
	sass offset,text,samples,instructions page.csv

sed 's/"1,000"/"many"/' page.csv >bad.csv
warns "a bad row costs that row" "bad.csv:6: row skipped: 'many' is not a count" 8 \
	sass instructions bad.csv
lines 'Kernel Name,k,,' 'Address,Source,# Samples,Instructions Executed' '0x10,"MOV R1, R2",3,5' \
	>saved.csv
rows "a spreadsheet may have saved it" '"MOV R1, R2",3' sass text,samples saved.csv

## --source-dir

# from_page PATH: an export whose one line, the second of this file, has no text.
from_page() {
	page_block "$1" '"2","","-","-","1","1","1","0","0"' '"","","0x10","NOP","1","1","1","0","0"'
}
mkdir -p tree/src
lines one '  wrong' >tree/k.cu
lines one '  right' >tree/src/k.cu
lines one secret >secret.cu
from_page /build/project/src/k.cu >far.csv
rows "the longest end of the path is taken" 2,right source line,text --source-dir tree far.csv
lines one >tree/src/k.cu
rows "a file that is too short is not used" 2, source line,text --source-dir tree far.csv
check_contains "which is said" "tree/src/k.cu is not used" err

ln -s ../secret.cu tree/link.cu
mkfifo tree/pipe.cu
for path in "$PWD/secret.cu" ../secret.cu src/../../secret.cu link.cu pipe.cu; do
	from_page "$path" >named.csv
	rows "nothing is read from ${path#"$PWD"}" 2, source line,text --source-dir tree named.csv
done
from_page "$PWD/secret.cu" >named.csv
rows "nor from a path that only the report names" 2, source line,text named.csv
refuses "absent is not a folder" show source --source-dir absent named.csv

## The roofline

op=sass_thread_inst_executed_op
metrics=({sm,smsp,dram}__cycles_elapsed.avg.per_second dram__bytes.sum.{per_second,peak_sustained}
	smsp__"$op"_{ffma,fadd,dfma}_pred_on.sum.per_cycle_elapsed
	sm__"$op"_{ffma,dfma}_pred_on.sum.peak_sustained
	sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_elapsed)
{
	(IFS=, && echo "ID,Process ID,Kernel Name,${metrics[*]}")
	echo ,,,Ghz,Ghz,Ghz,Gbyte/s,byte/cycle,,,,,,%
	echo 0,1,streaming,1,1,2,100,100,20,10,0,1000,10,0
	echo 1,1,doubles,1,1,2,1,100,100,0,5,1000,10,60
	echo 2,1,copying,1,1,2,150,100,0,0,0,1000,10,0
} >raw.csv
sed '/streaming\|doubles/d' raw.csv >copying.csv
refuses "profile with ncu --set roofline" plot roofline -o none.svg copying.csv
sed 's/,10,0$/,10,60/' copying.csv >tensor.csv
refuses "the work is in the tensor cores" plot roofline -o none.svg tensor.csv
rows "the precision nearest its peak stands under the lower roof" \
	"$(lines fp32,50000000000,0.5,50,memory, 'fp64,10000000000,10,50,compute,tensor work' none,0,,,,)" \
	roofline precision,flops_per_s,intensity,roof_pct,limit,uncounted raw.csv
"$PROFSIFT" plot roofline -o roofline.svg raw.csv 2>/dev/null
for words in "DRAM 200 GB/s" "fp32 2.00 TFLOP/s" "fp64 20.0 GFLOP/s" streaming "measured clocks" \
	"1 without FLOPs"; do
	check_contains "its chart says $words" "$words" roofline.svg
done
shows "the traffic of each level" 33554432,16777216,33554432 \
	roofline l1_read_bytes,l2_written_bytes,dram_read_bytes --match scale_add "$report"

finish
