#!/usr/bin/env bash
# profsift digest --slurm with stand-ins for Slurm's commands, for what one node cannot show.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/digest/setup.sh
. "$top/tests/data/digest/setup.sh"

mkdir site
cat >site/scontrol <<'END'
#!/bin/sh
printf '%s\n' Configuration "MaxArraySize = ${MAX_ARRAY:-1001}" 'SchedulerParameters = a,max_array_tasks=3'
END
# Runs the tasks at once and from another folder, but for the one named by $LOST.
cat >site/sbatch <<'END'
#!/usr/bin/env bash
for word; do
	case $word in
	--array=*) last=${word#*-*-*-} ;;
	--output=*) log=${word#*=} ;;
	esac
done
echo "$* ${!SBATCH_*}" >submitted
for ((task = 0; task <= last; task++)); do
	[[ $task == "${LOST:-}" ]] && continue
	(cd / && SLURM_ARRAY_TASK_ID=$task sh "${*: -1}") >"${log/\%a/$task}" 2>&1
	cut -d' ' -f1 "${log/\%a/$task}" >>shares
done
printf '%s\n' 'Your project has 12 hours left.' '42;far'
END
# Gives the first line of the file "answers" each time, and then no longer knows the job.
cat >site/squeue <<'END'
#!/usr/bin/env bash
echo "$* ${!SQUEUE_*}" >>asked
answer=$(head -n 1 answers) && sed -i 1d answers
case $answer in
'') echo 'slurm_load_jobs error: Invalid job id specified' >&2 && exit 1 ;;
down) echo 'Unable to contact slurm controller' >&2 && exit 1 ;;
*) tr ';' '\n' <<<"CLUSTER: far;$answer" ;;
esac
END
chmod +x site/*
make_ranks ranks 7

PATH=/none check_status "without sbatch, --slurm is refused" 2 "$PROFSIFT" digest ranks -o none --slurm
check_contains "with the reason" "sbatch, which is not on PATH" err
PATH=$PWD/site:$PATH
for option in --array=1-2 -a1 --output --wait --arr=1 --test -HW --help stray :; do
	check_status "$option is refused" 2 "$PROFSIFT" digest ranks -o none --slurm -- "$option"
	check_contains "by name" "$option cannot go to sbatch" err
done
MAX_ARRAY=0 check_status "so is a site without arrays" 2 "$PROFSIFT" digest ranks -o none --slurm
check_contains "with the reason" "allows no job arrays" err

head -c 4000000 /dev/zero >ranks/job_rank5.bin
printf '%s\n' down '0 COMPLETED;1 RUNNING' >answers
check_status "a controller that is down for a while does no harm" 0 \
	"$PROFSIFT" digest ranks -o digests --slurm
check_eq "it is asked until the job is gone, on the job's cluster" 3 \
	"$(grep -c -- '--jobs 42 --clusters=far' asked)"
check_eq "the large run has a shard to itself, within max_array_tasks" "1 3 3" "$(xargs <shares)"
check_same "the digests give what the sources give" kernels ranks digests

echo '0 COMPLETED' >answers
SQUEUE_PARTITION=gpu SBATCH_WAIT=1 SBATCH_ACCOUNT=lab check_status "a user's settings do no harm" 0 \
	"$PROFSIFT" digest ranks -o quiet --slurm --shards 1 -- -Q --quiet -vQp cpu --wait-all-nodes=1
check_contains "sbatch is not told to be quiet" "digest -vp cpu --wait-all-nodes=1 --array" submitted
check_eq "and keeps only the harmless variables" SBATCH_ACCOUNT "$(grep -o 'SBATCH_.*' submitted)"
check_eq "squeue gets no filter" 0 "$(grep -c SQUEUE_ asked)"

rm shares
echo '0 COMPLETED;1 OUT_OF_MEMORY' >answers
LOST=1 check_status "a lost task is a failure" 2 "$PROFSIFT" digest ranks -o lost --slurm --shards 2
check_contains "with what Slurm knows" \
	"shard 1 (Slurm job 42_1) ran out of memory with 6 of 6 runs to do; it never wrote" err
check_status "a rerun on this machine" 0 "$PROFSIFT" digest ranks -o lost
check_contains "does the rest" "6 digests written, 1 up to date" out

finish
