# shellcheck shell=bash
# What every script in tests/cli and tests/tui starts with:
#
#   . "$(dirname "$0")/../lib.sh"
#
# The script then runs in an empty temporary folder, with a private home, and ends with `finish`.
#
#   $PROFSIFT    the program, by absolute path; build/profsift unless the caller names another
#   $top         the root of the sources, which may be read-only
#   $SANITIZERS  what the program was built with, such as "address,undefined", or nothing
#
# A failed check returns 1 and the script goes on. Checks count in subshells and pipelines too.

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PROFSIFT=$(realpath -m "${PROFSIFT:-$top/build/profsift}")
export PROFSIFT SANITIZERS=${SANITIZERS:-}
if [[ ! -x $PROFSIFT ]]; then
	echo "$PROFSIFT does not exist: build it, or set PROFSIFT" >&2
	exit 1
fi

_scratch=$(mktemp -d "${TMPDIR:-/tmp}/profsift-test.XXXXXX") || exit 1
_tally=${TALLY:-$_scratch/tally}
_exit_commands=()
mkdir "$_scratch"/{home,tmp,work}
: >"$_tally"
cd "$_scratch/work" || exit 1

export HOME=$_scratch/home TMPDIR=$_scratch/tmp TMUX_TMPDIR=$_scratch/tmp LC_ALL=C.UTF-8 TZ=UTC
export XDG_CACHE_HOME=$HOME/.cache XDG_CONFIG_HOME=$HOME/.config
export XDG_DATA_HOME=$HOME/.local/share XDG_STATE_HOME=$HOME/.local/state
unset COLUMNS LINES NO_COLOR TMUX TALLY MAKEFLAGS MAKELEVEL MFLAGS "${!GIT_@}" "${!SLURM_@}"

# A sanitizer's report must fail the script even where the status or the output is not checked.
_reporting=exitcode=99:log_path=$_scratch/sanitizer
export ASAN_OPTIONS=$_reporting TSAN_OPTIONS=$_reporting
export UBSAN_OPTIONS=$_reporting:print_stacktrace=1

# at_exit CODE: runs CODE however the script ends. Use it instead of a trap.
at_exit() {
	_exit_commands+=("$1")
}

_clean_up() {
	local code
	for code in ${_exit_commands[@]+"${_exit_commands[@]}"}; do
		eval "$code"
	done
	cd / && chmod -R u+rwX "$_scratch" && rm -rf "$_scratch"
}
trap _clean_up EXIT
trap 'exit 1' HUP INT TERM

_passed() {
	echo passed >>"$_tally"
	echo "ok - $1"
}

# _failed DESCRIPTION DETAIL...
_failed() {
	echo failed >>"$_tally"
	echo "not ok - $1"
	shift
	printf '%s\n' "$@" | head -n 60 | sed 's/^/    /'
	return 1
} >&2

# check DESCRIPTION COMMAND...: the command succeeds.
check() {
	local _description=$1
	shift
	if "$@"; then
		_passed "$_description"
	else
		_failed "$_description" "status $? from: $*"
	fi
}

# check_eq DESCRIPTION WANT GOT
check_eq() {
	if [[ $2 == "$3" ]]; then
		_passed "$1"
	else
		_failed "$1" "want: $2" "got:  $3"
	fi
}

# check_status DESCRIPTION STATUS COMMAND...: leaves the output in the files out and err.
check_status() {
	local _description=$1 _want=$2 _got=0
	shift 2
	"$@" >out 2>err || _got=$?
	if ((_got == _want)); then
		_passed "$_description"
	else
		_failed "$_description" "status $_got, not $_want, from: $*" "$(<err)"
	fi
}

# check_contains DESCRIPTION TEXT FILE: TEXT is literal, and may span lines.
check_contains() {
	local _content
	if _content=$(cat -- "$3") && [[ $_content == *"$2"* ]]; then
		_passed "$1"
	else
		_failed "$1" "no \"$2\" in $3:" "$_content"
	fi
}

# refuses TEXT ARGUMENT...: the program exits with status 2, and has TEXT in its message.
# Leaves the output in the files out and err.
refuses() {
	local _status=0
	"$PROFSIFT" "${@:2}" >out 2>err || _status=$?
	if ((_status == 2)); then
		check_contains "refuses: ${*:2}" "$1" err
	else
		_failed "refuses: ${*:2}" "status $_status, not 2" "$(<err)"
	fi
}

# cells COLUMNS ARGUMENT...: those columns as CSV, without the heading. Messages go to the file err.
# A failure adds a last line, "status N", so that it cannot pass for an empty table.
cells() {
	"$PROFSIFT" "${@:2}" --format csv --columns "$1" 2>err | tail -n +2
	local _status=${PIPESTATUS[0]}
	((_status == 0)) || echo "status $_status"
}

# eventually COMMAND...: succeeds within a time that only a hang could use up.
eventually() {
	local _deadline=$((SECONDS + ${TEST_PATIENCE:-60}))
	until "$@"; do
		((SECONDS < _deadline)) || return 1
		sleep 0.02
	done
}

# check_golden NAME COMMAND...: the command succeeds, and its output equals tests/golden/NAME.
# UPDATE_GOLDEN=1 rewrites that file.
check_golden() {
	local _name=$1 _want=$top/tests/golden/$1 _got=$_scratch/golden.$BASHPID _difference
	shift
	"$@" >"$_got" || {
		_failed "golden $_name" "status $? from: $*"
		return
	}
	if [[ ${UPDATE_GOLDEN:-} == 1 ]]; then
		mkdir -p "${_want%/*}" && cp "$_got" "$_want"
	fi
	if _difference=$(diff -u "$_want" "$_got" 2>&1); then
		_passed "golden $_name"
	else
		_failed "golden $_name" "from: $*" "$_difference"
	fi
}

# skip REASON: stands for one check that cannot run here.
skip() {
	echo skipped >>"$_tally"
	echo "skipped - $1"
}

# skip_all REASON: ends the script.
skip_all() {
	skip "$1"
	finish
}

finish() {
	local report
	for report in "$_scratch"/sanitizer.*; do
		if [[ -f $report ]] && grep -Eq 'SUMMARY|ERROR|runtime error' "$report"; then
			_failed "the sanitizers find nothing" "$(<"$report")" || true
		fi
	done
	echo finished >>"$_tally"
	if grep -qx failed "$_tally"; then
		exit 1
	fi
	exit 0
}
