#!/usr/bin/env bash
# profsift bench over commits: the copy, the history file, resuming and interrupting.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/bench/setup.sh
. "$top/tests/data/bench/setup.sh"

project='my project'
new_project "$project"
for cost in 2000 broken 4000; do
	commit_cost "$project" "$cost"
done
git -C "$project" checkout -qb side
commit_cost "$project" 9999
commit_cost "$project" 5000
git -C "$project" checkout -q -
git -C "$project" merge -q --no-ff -m Merge side
echo "#define FIT_NS 7000" >"$project/cost.h"
echo staged >"$project/new"
git -C "$project" add new
before=$(snapshot "$project")
bench+=(--source "$project" --format csv)

profiled() {
	grep -c '^  profile' err
}

check_status "a range with a broken commit succeeds" 0 \
	"${bench[@]}" --commits HEAD~3..HEAD~1 --history history.csv -- app
check_contains "the broken one is reported" "Take broken" err
check_contains "and counted" "1 measured, 0 already in the history, 1 failed" err
check_eq "the history has the other" 4000 "$(fit_times history.csv)"
check_eq "under its full hash, with no cc" "$(git -C "$project" rev-parse HEAD~1)," \
	"$(tail -n 1 history.csv | cut -d, -f1,2)"
check_eq "the result is the history view" "$("$PROFSIFT" show history --format csv history.csv)" \
	"$(<out)"
rm -r "$TMPDIR"/profsift-bench-*

foreign='0123abc,,"elsewhere",k,1,1.50,0,1e3,0,0.123456789012345678,0'
printf %s "$foreign" >>history.csv
# As under a git hook, which points these at the user's checkout.
GIT_DIR=$PWD/$project/.git GIT_WORK_TREE=$PWD/$project check_status "a wider range resumes" 0 \
	"${bench[@]}" --commits HEAD~4..HEAD --history history.csv -- app
check_eq "only what is new is profiled" 2 "$(profiled)"
check_eq "first parents are stored oldest first" "2000 4000 5000" "$(fit_times history.csv)"
check_eq "and printed" "2000 4000 5000" "$(fit_times out)"
check "other rows are kept exactly" grep -qxF "$foreign" history.csv
check_eq "the dirty checkout is untouched" "$before" "$(snapshot "$project")"
rm -r "$TMPDIR"/profsift-bench-*

check_status "a range that is all on record succeeds" 0 \
	"${bench[@]}" --commits HEAD~2..HEAD --history history.csv -- app
check_eq "without profiling" 0 "$(profiled)"
check_status "a range with no result fails" 2 "${bench[@]}" --commits HEAD~2 -- app
rm -r "$TMPDIR"/profsift-bench-*

check_status "edits are measured without --commits" 0 "${bench[@]}" --history dirty.csv -- app
check_contains "and marked" "$(git -C "$project" rev-parse HEAD)-dirty," dirty.csv
check_status "they are measured again" 0 "${bench[@]}" --history dirty.csv -DSCALE=2 -- app
check_eq "in place of the old rows" 14000 "$(fit_times dirty.csv)"

mkfifo hanging
NCU_HANG_AT=5000 NCU_HANG_PID=$PWD/hanging \
	"${bench[@]}" --commits HEAD~2..HEAD --history stopped.csv -- app >out 2>err &
sweep=$!
read -r -t 120 sleeper <>hanging
kill -INT $sweep
wait $sweep
check_eq "Ctrl-C ends a sweep by its signal" 130 $?
for _ in {1..100}; do
	survivor=$(grep -s '^State:.[^Z]' "/proc/${sleeper:?}/status") || break
	sleep 0.1
done
check_eq "the profiler's children are stopped" "" "$survivor"
check_eq "what was done is kept" 4000 "$(fit_times stopped.csv)"
check_eq "and printed" 4000 "$(fit_times out)"
check_eq "the work folder is removed" "" "$(ls -A "$TMPDIR")"
check_status "the sweep resumes" 0 "${bench[@]}" --commits HEAD~2..HEAD --history stopped.csv -- app
check_eq "where it stopped" "1: 4000 5000" "$(profiled): $(fit_times stopped.csv)"

# Ctrl-C reaches "tee" too, so the sweep's last words meet a closed pipe.
mkfifo messages
cat messages >/dev/null &
reader=$!
NCU_HANG_AT=5000 NCU_HANG_PID=$PWD/hanging \
	"${bench[@]}" --commits HEAD~2..HEAD -o piped.csv -- app &>messages &
sweep=$!
read -r -t 120 sleeper <>hanging
kill $reader
wait $reader
kill -INT $sweep
wait $sweep
check_eq "its results are written though nobody reads its messages" 4000 "$(fit_times piped.csv)"
check_eq "and its work folder is removed" "" "$(ls -A "$TMPDIR")"

"${bench[@]}" --commits HEAD~2..HEAD --cc 3 --history shared.csv -- app &>/dev/null &
check_status "two sweeps share a history" 0 \
	"${bench[@]}" --commits HEAD~2..HEAD --cc 2 --history shared.csv -- app
wait
check_eq "and lose nothing" "8000 12000 10000 15000" "$(fit_times shared.csv)"

cat >options.bench <<'END'
version: 1
program: app
[before HEAD]
args: old
[since HEAD]
args: new
define: SCALE=10
END
: >journal
check_status "options can depend on the commit" 0 \
	"${bench[@]}" --options options.bench --commits HEAD~2..HEAD
check_eq "defines do" "4000 50000" "$(fit_times out)"
check_eq "arguments do" $'argument <old>\nargument <new>' "$(grep argument journal)"

check_status "a dry run succeeds" 0 "${bench[@]}" --commits HEAD~3..HEAD --history dry.csv --dry-run -- app
check_eq "with each commit's commands" 3 "$(grep -c 'checkout --quiet --detach' out)"
check "and no history" test ! -e dry.csv

echo "commit,kernel,throughput" >other.csv
refuses "not a history that profsift bench wrote" "${bench[@]:1}" --history other.csv -- app
check_eq "that file stays" "commit,kernel,throughput" "$(<other.csv)"
refuses "would overwrite the history" "${bench[@]:1}" --history history.csv -o ./history.csv -- app
refuses "cannot write" "${bench[@]:1}" --history absent/history.csv -- app
refuses "holds no commits" "${bench[@]:1}" --commits HEAD..HEAD~1 -- app
refuses "neither a commit nor a range" "${bench[@]:1}" --commits nowhere..HEAD -- app
printf 'version: 1\n[since v9]\n' >options.bench
refuses "options.bench:2: the repository has no commit 'v9'" "${bench[@]:1}" --options options.bench -- app
check_eq "the checkout is still untouched" "$before" "$(snapshot "$project")"

finish
