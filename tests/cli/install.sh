#!/usr/bin/env bash
# make install into a private prefix gives a complete program that needs nothing from the sources.
. "$(dirname "$0")/../lib.sh"

build=${PROFSIFT%/*}
[[ -f $build/Makefile ]] || skip_all "the program is not in a build folder"

# DESTDIR confines every file, whichever folders configure was given. --old-file keeps make from
# relinking the program while other tests run it.
root="$PWD/a root"
make_target() {
	make -s -C "$build" --old-file=profsift --old-file=libprofsift.a --old-file=Makefile \
		DESTDIR="$root" prefix=/opt/tools bindir=/opt/tools/bin datarootdir=/opt/tools/share "$1"
}
prefix=$root/opt/tools

check_status "make install succeeds" 0 make_target install
check "the program is installed" test -x "$prefix/bin/profsift"
for pair in \
	man/profsift.1:man/man1/profsift.1 \
	man/profsift-rules.5:man/man5/profsift-rules.5 \
	man/completions/profsift.bash:bash-completion/completions/profsift \
	man/completions/_profsift:zsh/site-functions/_profsift \
	LICENSE:doc/profsift/LICENSE; do
	check "${pair%:*} is installed" cmp "$top/${pair%:*}" "$prefix/share/${pair#*:}"
done
check "the samples are installed" diff -r "$top/samples" "$prefix/share/profsift/samples"

installed() {
	(cd "$prefix/share/profsift/samples" && env -i "$prefix/bin/profsift" "$@")
}

check_status "it shows the samples' kernels" 0 installed show kernels --format csv baseline
check_contains "with their full names" "flash::flash_fwd_kernel<" out
check_contains "and the built-in categories" ",attention" out
check_status "it mines a log" 0 installed show tuning --format csv logs
check_contains "with the built-in rules" ",misa," out

check_status "make uninstall succeeds" 0 make_target uninstall
check_eq "and leaves no file behind" "" "$(find "$root" ! -type d)"

finish
