#!/usr/bin/env bash
# profsift digest --slurm against a real one-node Slurm, beside which this script runs itself again.
if [[ ${1:-} != --beside-slurm ]]; then
	MAX_ARRAY_SIZE=4 bash "$(dirname "$0")/../with-slurm" bash "$0" --beside-slurm
	status=$?
	((status == 77)) || exit "$status"
fi
slurm_conf=${SLURM_CONF:-}
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/digest/setup.sh
. "$top/tests/data/digest/setup.sh"
[[ ${1:-} == --beside-slurm ]] || skip_all "Slurm is not installed, or cannot run here"
export SLURM_CONF=$slurm_conf
unset "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}"

tasks_in() {
	squeue --noheader --array --states="$1" --format=%i
}

has_tasks_in() {
	[[ $(tasks_in "$1") ]]
}

output="it's 100%a digested"
make_ranks 'my ranks' 10
check_status "an array digests the runs" 0 \
	"$PROFSIFT" digest 'my ranks' -o "$output" --slurm -- --job-name 'a name' --time=5
check_contains "all of them" "10 digests written, 0 up to date" out
check_contains "showing its progress" "0 of 4 ended" err
check_eq "in as many tasks as the site allows, with the options given" "4 a name 5:00" \
	"$(squeue --noheader --array --states=all --format='%j %l' | uniq -c | sed 's/^ *//')"
check_same "the digests give what the sources give" kernels 'my ranks' "$output"
check "nothing else is left" test ! -e "$output/.profsift"

check_status "a rerun" 0 "$PROFSIFT" digest 'my ranks' -o "$output" --slurm -- --partition=none
check_contains "submits nothing" "0 digests written, 10 up to date" out
check_status "a job that sbatch refuses is a failure" 2 \
	"$PROFSIFT" digest 'my ranks' -o refused --slurm -- --partition=none
check_contains "in the words of sbatch" "invalid partition" err

# This nsys holds up the one task that has a report to convert, and tells which process that is.
mkdir stuck
cat >stuck/nsys <<END
#!/bin/sh
echo "\$PPID \${SLURM_ARRAY_JOB_ID}_\$SLURM_ARRAY_TASK_ID" >"$PWD/held"
exec sleep 300
END
chmod +x stuck/nsys
make_ranks campaign/ranks 8
make_nsys_report campaign/big.nsys-rep

: >held
PATH=$PWD/stuck:$PATH "$PROFSIFT" digest campaign/big.nsys-rep -o stopped --slurm 2>err &
check "a task converts" eventually test -s held
kill -INT $!
wait $!
check_eq "Ctrl-C ends the command" 130 $?
check_contains "which says so" "is cancelled" err
check "and cancels the job" eventually has_tasks_in CANCELLED
check_eq "leaving no digest" 0 "$(count_digests stopped)"

: >held
PATH=$PWD/stuck:$PATH "$PROFSIFT" digest campaign -o digests --slurm >out 2>err &
check "one task of several is held up" eventually test -s held
read -r process task <held
kill -KILL "$process"
wait $!
check_eq "killing it fails the command" 2 $?
check_contains "which names its shard" "shard ${task#*_} (Slurm job $task) failed" err
check "and its log" test -f "$(sed -n 's/.*; see //p' err)"
kept=$(count_digests digests)
check "the other shards are done" test "$kept" -ge 6 -a "$kept" -lt 9

if command -v sqlite3 >/dev/null; then
	make_nsys tools
	PATH=$PWD/tools:$PATH check_status "the same command" 0 \
		"$PROFSIFT" digest campaign -o digests --slurm
	check_contains "does only what is missing" "written, $kept up to date" out
	check "keeping no export" test ! -e "$XDG_CACHE_HOME"
	PATH=$PWD/tools:$PATH check_same "and gives what the sources give" kernels campaign digests
else
	skip "the stand-in for nsys needs sqlite3"
fi

finish
