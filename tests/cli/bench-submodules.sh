#!/usr/bin/env bash
# profsift bench on a project that lies below the top of its repository, and has nested submodules.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/bench/setup.sh
. "$top/tests/data/bench/setup.sh"

git config --global protocol.file.allow always
mkdir upstream
git init -q upstream/inner
commit_cost upstream/inner 2000
git init -q upstream/outer
git -C upstream/outer submodule -q add ../inner inner
commit_all upstream/outer "Add inner"

git init -q upstream/top
git -C upstream/top commit -q --allow-empty -m Start
new_project upstream/top/app
rm -rf upstream/top/app/.git
echo '#include "../my lib/inner/cost.h"' >upstream/top/app/cost.h
git -C upstream/top submodule -q add ../outer 'my lib'
commit_all upstream/top "Add the project"

commit_cost upstream/inner 3000
git -C upstream/outer/inner pull -q
commit_all upstream/outer "Update inner"
git -C 'upstream/top/my lib' pull -q
commit_all upstream/top "Update outer"

bench+=(--commits HEAD~2..HEAD --format csv)
git clone -q upstream/top partial
check_status "submodules that the checkout lacks are fetched" 0 \
	"${bench[@]}" --source partial/app -- app
check_eq "at each commit's version" "2000 3000" "$(fit_times out)"

git clone -q --recurse-submodules upstream/top full
rm -rf upstream
echo "#define FIT_NS 9" >'full/my lib/inner/cost.h'
before=$(snapshot full)
check_status "those that it has need no upstream" 0 "${bench[@]}" --source full/app -- app
check_eq "and their edits do not count" "2000 3000" "$(fit_times out)"
check_eq "the checkout is untouched" "$before" "$(snapshot full)"

git -C full submodule -q deinit --force 'my lib'
check_status "nor do those that are no longer checked out" 0 \
	"${bench[@]}" --source full/app --commits HEAD -- app
check_eq "they come from git's own folder" 3000 "$(fit_times out)"

check_status "a submodule that is nowhere fails" 2 "${bench[@]}" --source partial/app -- app
check_contains "with its command" "submodule update --init --recursive -- 'my lib'" err

finish
