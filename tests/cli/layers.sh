#!/usr/bin/env bash
# The architecture's rules: what may include what, and no state outside the caller's structs.
. "$(dirname "$0")/../lib.sh"

# Each folder includes only from itself and those before it.
layers=(base table names model input miner readers load analysis views chart output workspace jobs tui
	cli)

# search REGEX FOLDER...: prints the matching lines of the C files.
search() {
	(cd "$top/src" && grep -rnE --include='*.[ch]' "$@")
}

check_eq "every folder is a layer" \
	"$(printf '%s\n' "${layers[@]}" | sort)" \
	"$(find "$top/src" -mindepth 1 -maxdepth 1 -type d -printf '%f\n' | sort)"

allowed=
for layer in "${layers[@]}"; do
	allowed+=${allowed:+|}$layer
	check_eq "$layer/ includes nothing from a later layer" "" \
		"$(search '^ *# *include *"' "$layer" | grep -Ev "include *\"($allowed)/[a-z0-9_/]+\.h\"")"
done

check_eq "only tui/ includes curses" "" \
	"$(search '# *include *<(ncursesw?/)?(n?curses|term)\.h>' . | grep -v '^\./tui/')"
check_eq "curses does not reach cli/ through a header" "" \
	"$(search -h '# *include *"tui/' cli | cut -d'"' -f2 | sort -u |
		(cd "$top/src" && xargs -r grep -l 'curses\.h>'))"

# The table of tabs may, and a command's row.
check_eq "nothing outside views/ names a particular view" "" \
	"$(search '&[a-z_]+_view\b|view_named\("' . |
		grep -Ev '^\./(views/|tui/tabs\.c:|cli/[a-z_/]+\.c:[0-9]+:'$'\t''\.[a-z_]*view = )')"

# Prints "OBJECT SYMBOL" for each variable in a writable section. Names with a dot at the start
# or two underscores are the compiler's.
writable_variables() {
	objdump -t "$1" | awk '/file format/ { object = $1 }
		/ O (\.data|\.bss|\*COM\*)/ && !/\.data\.rel\.ro/ && $NF !~ /^(\.|__)/ { print object, $NF }'
}

library=${PROFSIFT%/*}/libprofsift.a
if [[ -n $SANITIZERS || ! -f $library ]] || ! command -v objdump >/dev/null; then
	skip "finding global variables takes objdump and a library without instrumentation"
else
	check_eq "the only global variables are the signal handlers'" "" \
		"$(writable_variables "$library" | grep -v '^signals\.o:')"
fi

finish
