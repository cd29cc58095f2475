#!/usr/bin/env bash
# profsift report, and tables as HTML.
. "$(dirname "$0")/../lib.sh"
samples=$top/samples

# tags FILE: its elements and attributes, each once, if all are closed in order.
tags() {
	python3 - "$1" <<-'PYTHON'
		import sys
		from html.parser import HTMLParser

		class Tags(HTMLParser):
		    seen, stack = set(), []
		    def handle_starttag(self, tag, attrs):
		        self.seen.update([tag] + ["@" + name for name, _ in attrs])
		        if tag != "meta":
		            self.stack.append(tag)
		    def handle_endtag(self, tag):
		        assert self.stack.pop() == tag, tag

		parser = Tags()
		parser.feed(open(sys.argv[1], encoding="utf-8").read())
		assert not parser.stack
		print("\n".join(sorted(parser.seen)))
	PYTHON
}

check_status "a report of a traced job" 0 "$PROFSIFT" report "$samples/training" -o job.html
for text in "What to fix first" "enumerate(DataLoader)" "Inside a typical step" H100 "<svg"; do
	check_contains "it has $text" "$text" job.html
done

check_status "as Markdown" 0 "$PROFSIFT" report "$samples/training" -o job.md
check_contains "whose charts are text" "████" job.md
check_eq "which is what it prints without -o" "$(<job.md)" "$("$PROFSIFT" report "$samples/training")"

check "its findings are numbered" grep -q '^2\. \*\*' job.md
check_contains "its steps are charted" "Duration:" job.md
check_eq "but not one step of each rank" "" \
	"$("$PROFSIFT" report --steps 3 "$samples/training" | grep '^Duration:')"

check_status "with a base" 0 "$PROFSIFT" report "$samples/changed" --base "$samples/baseline" -o diff.md
check_contains "it has the diff" "## What changed" diff.md
check "the new side is the slower" grep -Eq '^\| flash_fwd_kernel .*slower' diff.md

check_status "of logs alone" 0 "$PROFSIFT" report "$samples/logs" -o logs.md
check_contains "it has the tuning" "## Tuning" logs.md
check_eq "and no empty section" "" "$(grep '# Kernels' logs.md)"

# shellcheck disable=SC2016
hostile='</td><script>alert(1)</script><img src=x onerror="y"> | [a](http://b) `c`'
mkdir odd
python3 "$top/tests/data/make-job" --name "$hostile" --reduce 3000 >'odd/<b>.json'
check_status "odd names" 0 "$PROFSIFT" report odd/* -o odd.html
check_status "the page is well formed" 0 tags odd.html
check_eq "and has nothing that runs or fetches" "" "$(grep -Ex 'script|img|b|a|link|@(src|href|on.*)' out)"
check_status "in Markdown too" 0 "$PROFSIFT" report odd -o odd.md
check_eq "only blocks of code hold them bare" "" "$(grep -v '^    ' odd.md | grep -E '<script|<img|[^\]\[a\]')"

check_status "a table to .html" 0 "$PROFSIFT" show kernels odd -o kernels.html
check_status "is HTML" 0 tags kernels.html
check_contains "with a table" table out

check_status "an unknown extension" 0 "$PROFSIFT" show kernels odd -o kernels.xlsx
check_contains "gives CSV, and says so" "written as CSV" err
check_status "a known one" 0 "$PROFSIFT" show kernels odd -o kernels.csv
check_eq "says nothing" "" "$(<err)"

refuses "HTML or Markdown" report odd -o report.pdf
refuses "no set matches" report --set nothing odd -o report.md
refuses "missing" report odd --base missing -o report.md
check "a refused report is not written" test ! -e report.md

finish
