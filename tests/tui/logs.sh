#!/usr/bin/env bash
# Mining, following and reading logs on the screen.
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/tui/tmux.bash
. "$top/tests/tui/tmux.bash"

mkdir unknown
printf 'step a took 1.5ms\nstep b took 900us\nnoise\nstep c took 2s\n' >unknown/job.log
start 80x24 unknown
displays "a folder that no rule knows still opens" "Press m to mine"
press Enter
displays "Enter shows such a file" "unknown/job.log:1"
press m && type_text 'step (?<step>\w) took (?<took>\S+)'
displays "the hits follow the pattern" "3 hits"
displays "above the log, whose matching lines are marked" "2▸ step b took 900us"
displays "and whose others are not" "3  noise"
type_text '(['
displays "a half-typed pattern is explained" "missing terminating ]"
displays "and keeps the last good result" "3 hits"
press BSpace BSpace Enter s
displays "captures with units sort as quantities" "took▼"
check_eq "the largest comes first" "c a b" \
	"$(screen_text | awk '$2 ~ /^[0-9]$/ { print $3 }' | xargs)"
press w Enter
displays "w saves the pattern" "Saved"
check_eq "the saved rule file fills the matches view" "1500000 900000 2000000000" \
	"$("$PROFSIFT" show matches --columns took --format csv unknown | sed 1d | xargs)"
press Enter
displays "Enter opens the log at that line" "unknown/job.log:4"
press / && type_text noise && press Enter
displays "the log can be searched" "unknown/job.log:3"
rm -r "$XDG_CONFIG_HOME"

problem() {
	printf './out/conv_driver.exe conv -n %s\n' "$1"
	printf '[fwd: 0] igemm_fwd_k%s, cost:1.000ms, tflops:2.000(5.00%%), valid:y\n' "$1"
	printf '  fastest: [0]igemm_fwd_k%s, cost:1.000ms, tflops:2.000(5.00%%)\n' "$1"
}
mkdir running
{ problem 1 && problem 2; } >running/b.log
start 80x24 running
displays "logs alone open on Tuning" "2 problems"
press O
displays "and have a tab for their candidates" "Candidates · 2"
press 6 j F
displays "F follows" "following"
problem 3 >>running/b.log
displays "a log that grows is kept up with" "3 problems"
problem 4 >running/a.log
displays "so is a new file" "4 problems"
press l
displays "the cursor stays on its row" "fastest 1.00 ms · conv -n 2"
problem 5 >running/b.log
displays "a log that is written anew is read anew" "2 problems"

printf '%s\n' 'AUTOTUNE mm(8x8, 8x8)' '  triton_mm_1 1.0000 ms 100.0%' '  mm 2.0000 ms 50.0%' >mm.log
start 80x24 mm.log
displays "the key for a baseline is offered" "a baseline"
press a && type_text mm && press Enter
displays "and says what tuning bought" "tuning won 1 of 1"
press a Enter
displays "an empty answer clears it" "1 problem ─"

for task in conv2d_nchw.cuda conv2d_nchw_winograd.cuda; do
	for sizes in '56 256 3 1' '56 256 3 2' '56 256 1 2' '28 256 3 1'; do
		read -r side filters window stride <<<"$sizes"
		printf '{"input": ["cuda", "%s", [%s, %s, [%s, 1]], {}], "config": {"index": 1, %s}, %s}\n' \
			"$task" "[\"TENSOR\", [1, 128, $side, $side], \"float32\"]" \
			"[\"TENSOR\", [$filters, 128, $window, $window], \"float32\"]" "$stride" \
			'"entity": [["unroll", "ot", 1]]' '"result": [[0.5], 0, 1, 1]'
	done
done >tvm.json
start 80x24 tvm.json
displays "TVM's workloads" "8 problems"
check_eq "differ at 80 columns" 8 "$(screen_text | grep '^│ conv2d' | sort -u | wc -l)"

seq 200000 | sed 's/^/line /' >long.log
problem 6 >>long.log
gzip long.log
start 80x24 long.log.gz
displays "a compressed log" "1 problem"
press Enter Enter
displays "opens far from its start" "long.log.gz:200002"
press g
displays "g goes to its first line" "long.log.gz:1 "
press G
displays "G goes to its last" "long.log.gz:200003"

# Far enough into a log that only an excerpt is mined for the candidates.
awk 'BEGIN { for (i = 1; i <= 6000; i++) {
	print "./out/conv_driver.exe conv -n " i
	for (j = 1; j <= 3; j++)
		printf "[fwd: %d] igemm_fwd_p%d_k%d, cost:%d.000ms, tflops:2.000(5.00%%), valid:y\n", j, i, j, j
} }' >many.log
start 80x24 many.log
press G k Enter
displays "Enter finds a late problem's candidates" "igemm_fwd_p5999_k3"
exports_as_shown late.csv
press Escape g Enter
displays "and then an early one's" "igemm_fwd_p1_k3"

finish
