#!/usr/bin/env bash
# The commands in the docs work, and the manual and the completions name what the program offers.
# shellcheck disable=SC2016 # the backquotes are Markdown's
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

for file in {tile,copy}.{log,rules}; do
	plain profsift-rules.5 | sed -n "/^\.\\\\\" $file/,/^\.EE/{/^\./!p}" >"$file"
done
check_status "the manual's rule file is sound" 0 profsift rules check tile.rules tile.log
check_eq "and gives what the manual says" "tile_b,8.8,tile_a,34" \
	"$(profsift show tuning --rules tile.rules --format csv \
		--columns fastest,fastest_tflops,selected,loss tile.log | sed '1d; s/\.[0-9]*$//')"
check_eq "so does its rule file for a table" copy,48000000000 \
	"$(cells name,value show results --rules copy.rules --where 'size>2000' copy.log)"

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

## Tables that restate the source

# strings_of ARRAY FILE: the strings in that array's initialiser.
strings_of() {
	sed -n "/ $1\[.*{\$/,/};/p" "$top/src/$2" | grep -o '"[^"]*"' | tr -d '"' | sort -u
}

# column_of PAGE HEADING NUMBER: that column of the table whose first heading this is.
column_of() {
	awk -F ' *[|] *' -v heading="$2" -v column="$3" \
		'!NF { on = 0 } on && !/^[|]-/ { print $(column + 1) } $2 == heading { on = 1 }' "$top/docs/$1"
}

code_words() {
	grep -o '`[^`]*`' | tr -d '`' | sort -u
}

# terms SECTION: the bold words that profsift-rules(5) defines there.
terms() {
	plain profsift-rules.5 | sed -n "/^\.SH $1/,/^\.SH/p" | sed -n '/^\.T[PQ]/{n;s/^\.B[IR]* //p}'
}

# The JSON of rocprofv3 is only recognised in order to be refused.
readers() {
	grep -rh -A 1 '^const struct [a-z]*_format [a-z_]* =' "$top/src/readers" |
		sed -n 's/.*\.name = "\([^"]*\)".*/\1/p' | sed 's/^rocprofv3 JSON$/digest/' | sort -u
}
check_eq "every format" "$(readers)" "$(column_of formats.md format 1 | sed 's/, /\n/g' | sort)"
check_eq "every rule file" "$(profsift rules list | awk '/built in$/ { print $1 }' | sort)" \
	"$(column_of formats.md 'logs of' 2 | code_words)"
check_eq "every kind of finding" "$(strings_of rules views/findings/findings.c)" \
	"$(column_of findings.md '`kind`' 1 | code_words)"
check_eq "every cause of a gap" "$(strings_of gap_cause_names analysis/trace/gaps.c)" \
	"$(column_of steps.md '`cause`' 1 | code_words)"
check_eq "every record of a digest" "$(strings_of digest_records readers/digest/records.c)" \
	"$(column_of digest.md record 1 | grep -v profsift-digest | code_words)"
check_status "the plain metrics are columns" 0 profsift show metrics samples/metrics \
	--columns "$(column_of metrics.md column 1 | code_words | paste -s -d ,)"
check_eq "every option of bench" \
	"$(profsift bench --help | sed '/^Output:/,$d' | flags)" "$(column_of bench.md option 1 | flags)"
check_eq "every category, in order" \
	"$(awk '/^[a-zA-Z]/ && $1 != "version" { print $1 }' "$top/src/names/categories.patterns" | xargs)" \
	"$(plain profsift.1 | sed -n '/^\.\\" categories/{n;s/,//gp}')"

check_eq "every role of a rule" "$(strings_of role_names miner/rules.c)" "$(terms ROLES | sort)"
check_eq "every flag of a rule" "$(strings_of flag_names miner/rules.c)" "$(terms FLAGS | sort)"
check_eq "every capture" "$(strings_of capture_names miner/captures.c)" \
	"$(terms CAPTURES | grep -o '[a-z_]*' | sort)"
check_eq "every other key of a rule file" "$(strings_of directives miner/rules.c)" \
	"$(terms FORMAT | sed -n 's/^"*\([a-z-]*\).*/\1/p' | grep . | sort -u)"

while read -r link; do
	check "the link to $link leads somewhere" test -f "$top/docs/$link"
done < <(grep -oh ']([a-z-]*\.md' "$top"/docs/*.md | cut -c 3- | sort -u)

## Completion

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
