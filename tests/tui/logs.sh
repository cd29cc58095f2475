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
