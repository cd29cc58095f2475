# shellcheck shell=bash
# For the tests of the readers. It loads lib.sh.
. "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# One small, clean file of every text format.
# shellcheck disable=SC2034
formats=$top/tests/data/formats

# shows DESCRIPTION ROWS VIEW COLUMNS ARGUMENT...: these rows, and no warning.
shows() {
	check_eq "$1" "$2" "$(cells "$4" show "$3" "${@:5}" && cat err)"
}

# warns DESCRIPTION WARNING ROWS VIEW COLUMNS ARGUMENT...: these rows, and a warning with this text.
warns() {
	check_eq "$1" "$3" "$(cells "$5" show "$4" "${@:6}")"
	check_contains "$1: says why" "$2" err
}

# lines LINE...
lines() {
	printf '%s\n' "$@"
}

# kernel_csv ROW...: an nsys kernel summary with rows of "TOTAL,CALLS,NAME".
kernel_csv() {
	lines 'Time (%),Total Time (ns),Instances,Name' "${@/#/1.0,}"
}
