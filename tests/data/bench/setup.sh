# shellcheck shell=bash
# What the tests of `profsift bench` share. Source it after lib.sh.

for tool in git cmake cc; do
	command -v "$tool" >/dev/null || skip_all "$tool is not installed"
done

stand_in=${top:?}/tests/data/bench/ncu
export NCU_JOURNAL=$PWD/journal
git config --global user.name Tester
git config --global user.email tester@example.invalid

# Skips CMake's compiler tests, which would take most of the time.
export CMAKE_TOOLCHAIN_FILE=$PWD/toolchain.cmake
printf 'set(CMAKE_C_COMPILER_%s TRUE)\n' ID_RUN FORCED >"$CMAKE_TOOLCHAIN_FILE"

# shellcheck disable=SC2034
bench=("$PROFSIFT" bench --ncu "$stand_in" --sms 10 --threads-per-sm 2048)

# new_project FOLDER: a repository with one commit, in which the kernel "fit" takes 1000 ns.
new_project() {
	cp -R "$top/tests/data/bench/project" "$1"
	chmod -R u+w "$1"
	git init -q "$1"
	commit_all "$1" "Start"
}

# commit_all FOLDER SUBJECT
commit_all() {
	git -C "$1" add -A
	git -C "$1" commit -qm "$2"
}

# commit_cost FOLDER NS: anything but a number breaks the build.
commit_cost() {
	echo "#define FIT_NS $2" >"$1/cost.h"
	commit_all "$1" "Take $2"
}

# fit_times FILE: the latencies of "fit" in a history, on one line.
fit_times() {
	awk -F, '$4 == "fit" { print $10 }' "$1" | paste -sd ' '
}

# snapshot FOLDER: changes whenever anything in it does, .git included.
snapshot() {
	find "$1" -printf '%p %s %T@\n' | sort | cksum
}
