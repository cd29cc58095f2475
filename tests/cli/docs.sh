#!/usr/bin/env bash
# The commands in the docs work, and the manual and the completions name what the program offers.
. "$(dirname "$0")/../lib.sh"
cp -R "$top/samples" samples
chmod -R u+w samples

profsift() {
	"$PROFSIFT" "$@"
}

# listed HEADING: the names under it in --help.
listed() {
	profsift --help | sed -n "/^$1/,/^\$/s/^  \([a-z][a-z -]*[a-z]\)  .*/\1/p"
}

# plain PAGE: its source without fonts and escapes.
plain() {
	sed 's/\\f[BIRP]//g; s/\\-/-/g; s/\\(ha/^/g; s/\\e/\\/g' "$top/man/$1"
}

# entries PAGE SECTION
entries() {
	plain "$1" | sed -n "/^\.SH $2/,/^\.SH/p" | sed -n '/^\.TP/{n;s/^\.B //p}'
}

flags() {
	grep -o -- '--[a-z][a-z_-]*' | sort -u
}

while read -r command; do
	check_status "$command" 0 eval "$command"
done < <(cd "$top" && grep -h '^profsift .*samples' README.md docs/*.md samples/README.md)
check_eq "the README's export has ten kernels" 11 "$(wc -l <lowest.csv)"

while read -r command; do
	check_eq "the README shows what this prints: $command" \
		"$(awk -v start="\$ $command" '/^```/ { on = 0 } on; $0 == start { on = 1 }' "$top/README.md")" \
		"$(eval "$command")"
done < <(sed -n 's/^\$ //p' "$top/README.md")
check_contains "the README shows the real screen" "$(<"$top/tests/golden/screens/answer")" \
	"$top/README.md"

for file in tile.log tile.rules; do
	plain profsift-rules.5 | sed -n "/^\.\\\\\" $file/,/^\.EE/{/^\./!p}" >"$file"
done
check_status "the manual's rule file is sound" 0 profsift rules check tile.rules tile.log
check_eq "and gives what the manual says" "tile_b,8.8,tile_a,34" \
	"$(profsift show tuning --rules tile.rules --format csv \
		--columns fastest,fastest_tflops,selected,loss tile.log | sed '1d; s/\.[0-9]*$//')"

# shellcheck disable=SC2086 # a command may be two words
check_eq "the manual has every flag, and no other" \
	"$(listed Commands | while read -r command; do profsift $command --help; done | flags)" \
	"$(plain profsift.1 | flags)"
check_eq "every view" "$(listed Views | sort)" "$(entries profsift.1 VIEWS | sort)"
bound_keys() {
	grep -rh -B 1 '\.help = ' "$top/src/tui" | sed -n 's/.*\.label = "\([^"]*\)".*/\1/p'
}
check_eq "every key" "$(bound_keys | sort -u)" "$(entries profsift.1 KEYS | sort -u)"
plain profsift.1 >manual
while read -r command; do
	check_contains "the command $command" "profsift $command" manual
done < <(listed Commands)

# shellcheck source=man/completions/profsift.bash
. "$top/man/completions/profsift.bash"
completed() {
	COMP_WORDS=("$PROFSIFT" "$@") COMP_CWORD=$#
	_profsift "$PROFSIFT" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
	echo "${COMPREPLY[*]}"
}
check_eq "bash completes commands and paths" "show samples" "$(completed s)"
check_eq "second words" "print" "$(completed rules p)"
check_eq "views" "memory metrics" "$(completed show me)"
check_eq "a command's flags" "--fail-above" "$(completed diff --fa)"
check_eq "those of a command of two words" "--names" "$(completed compat conv-log --n)"
check_eq "and values" "markdown" "$(completed show api --format m)"

finish
