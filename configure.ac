AC_PREREQ([2.69])
AC_INIT([profsift], [0.2.0])
AC_CONFIG_SRCDIR([src/base/mem.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.13 foreign subdir-objects nostdinc tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_ARG_ENABLE([werror],
	[AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])],
	[], [enable_werror=no])
AC_ARG_ENABLE([sanitizers],
	[AS_HELP_STRING([--enable-sanitizers@<:@=LIST@:>@],
		[build with -fsanitize=LIST @<:@address,undefined@:>@])],
	[], [enable_sanitizers=no])
AC_ARG_ENABLE([static],
	[AS_HELP_STRING([--enable-static], [link a program that needs no shared libraries])],
	[], [enable_static=no])
AC_ARG_WITH([demangler],
	[AS_HELP_STRING([--without-demangler], [leave mangled C++ names as they are])],
	[], [with_demangler=check])

dnl The compiler

AC_PROG_CC
: "${ARFLAGS=cr}" "${AR_FLAGS=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR
AC_PROG_RANLIB

BUILD_CFLAGS="-std=c11 -pthread"
for flag in -Wall -Wextra -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes \
	-Wmissing-prototypes -Wundef -Wvla; do
	AC_MSG_CHECKING([whether $CC accepts $flag])
	user_CFLAGS=$CFLAGS
	CFLAGS="$CFLAGS -Werror $flag"
	AC_COMPILE_IFELSE([AC_LANG_SOURCE([[int main(void) { return 0; }]])],
		[accepted=yes BUILD_CFLAGS="$BUILD_CFLAGS $flag"], [accepted=no])
	CFLAGS=$user_CFLAGS
	AC_MSG_RESULT([$accepted])
done
AS_IF([test "$enable_werror" = yes], [BUILD_CFLAGS="$BUILD_CFLAGS -Werror"])

AS_CASE([$enable_sanitizers], [no], [SANITIZERS=], [yes], [SANITIZERS=address,undefined],
	[SANITIZERS=$enable_sanitizers])
AS_IF([test -n "$SANITIZERS"], [
	AS_IF([test "$enable_static" = yes],
		[AC_MSG_ERROR([--enable-static and --enable-sanitizers exclude each other])])
	BUILD_CFLAGS="$BUILD_CFLAGS -fsanitize=$SANITIZERS -fno-sanitize-recover=all"
	BUILD_CFLAGS="$BUILD_CFLAGS -fno-omit-frame-pointer"])
AC_SUBST([BUILD_CFLAGS])
AC_SUBST([SANITIZERS])

dnl The libraries

AC_ARG_VAR([PKG_CONFIG], [path to pkg-config, which is used if present])
AC_PATH_TOOL([PKG_CONFIG], [pkg-config], [false])

user_LDFLAGS=$LDFLAGS
AS_IF([test "$enable_static" = yes], [
	pkg_config_static=--static
	PROGRAM_LDFLAGS=-static
	LDFLAGS="$LDFLAGS -static"])
AC_SUBST([PROGRAM_LDFLAGS])

dnl FIND_LIBRARY(VARIABLE, PKG-CONFIG NAME, USUAL FLAGS, INCLUDES, CODE, IF MISSING)
dnl Links CODE with pkg-config's flags or else the usual ones, so that CPPFLAGS and LDFLAGS are
dnl enough to find a library in any prefix. Appends to VARIABLE_CPPFLAGS and VARIABLE_LIBS.
AC_DEFUN([FIND_LIBRARY], [
	AC_MSG_CHECKING([for $2])
	its_cppflags=`$PKG_CONFIG --cflags $2 2>/dev/null`
	its_libs=`$PKG_CONFIG $pkg_config_static --libs $2 2>/dev/null` || its_libs="$3"
	user_CPPFLAGS=$CPPFLAGS user_LIBS=$LIBS
	CPPFLAGS="$CPPFLAGS -D_GNU_SOURCE $its_cppflags" LIBS="$its_libs $LIBS -pthread -lm"
	AC_LINK_IFELSE([AC_LANG_PROGRAM([$4], [$5])], [found=yes], [found=no])
	CPPFLAGS=$user_CPPFLAGS LIBS=$user_LIBS
	AC_MSG_RESULT([$found])
	AS_IF([test $found = yes], [
		# Feature macros are ours to choose: _GNU_SOURCE covers those that ncurses asks for.
		for flag in $its_cppflags; do
			AS_CASE([$flag], [-D_*_SOURCE*], [], [$1_CPPFLAGS="$$1_CPPFLAGS $flag"])
		done
		$1_LIBS="$$1_LIBS $its_libs"], [$6])
	AC_SUBST([$1_CPPFLAGS])
	AC_SUBST([$1_LIBS])])

dnl MISSING(WHAT, DEBIAN PACKAGE, FEDORA PACKAGE)
AC_DEFUN([MISSING], [
	missing="$missing, $1" on_debian="$on_debian $2" on_fedora="$on_fedora $3"])
missing= on_debian= on_fedora=

FIND_LIBRARY([DEPS], [ncursesw], [-lncursesw -ltinfo], [[
#define NCURSES_WIDECHAR 1
#include <curses.h>]], [[wint_t key; return get_wch(&key) + curs_set(0);]],
	[MISSING([ncursesw], [libncurses-dev], [ncurses-devel])])

FIND_LIBRARY([DEPS], [libcsv], [-lcsv], [[#include <csv.h>]],
	[[struct csv_parser parser; return csv_init(&parser, CSV_STRICT_FINI);]],
	[MISSING([libcsv], [libcsv-dev], [libcsv-devel])])

FIND_LIBRARY([DEPS], [libpcre2-8], [-lpcre2-8], [[
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#if PCRE2_MAJOR == 10 && PCRE2_MINOR < 32
#error too old
#endif]], [[pcre2_code_free(0);]],
	[MISSING([PCRE2 10.32 or later], [libpcre2-dev], [pcre2-devel])])

FIND_LIBRARY([DEPS], [sqlite3], [-lsqlite3], [[
#include <sqlite3.h>
#if SQLITE_VERSION_NUMBER < 3026000
#error too old
#endif]], [[return sqlite3_close(0);]],
	[MISSING([SQLite 3.26 or later], [libsqlite3-dev], [sqlite-devel])])

FIND_LIBRARY([DEPS], [zlib], [-lz], [[#include <zlib.h>]], [[return inflateEnd(0);]],
	[MISSING([zlib], [zlib1g-dev], [zlib-devel])])

FIND_LIBRARY([DEPS], [libzstd], [-lzstd], [[#include <zstd.h>]], [[return !ZSTD_createDStream();]],
	[MISSING([zstd], [libzstd-dev], [libzstd-devel])])

FIND_LIBRARY([DEPS], [libutf8proc], [-lutf8proc], [[#include <utf8proc.h>]],
	[[return !utf8proc_version();]], [MISSING([utf8proc], [libutf8proc-dev], [utf8proc-devel])])

AS_IF([test -n "$missing"], [
	AS_IF([test "$enable_static" = yes], [form=" (as static libraries)"], [form=])
	AC_MSG_ERROR([missing$form:${missing@%:@,}

  Debian, Ubuntu:  apt-get install$on_debian
  Fedora, RHEL:    dnf install$on_fedora

For a library in another prefix, add CPPFLAGS=-IPREFIX/include LDFLAGS=-LPREFIX/lib.
docs/install.md shows how to build one without root.])])

dnl The archive comes first: it adds 45 KB, where the shared C++ library would slow every start.
demangler=no
AS_IF([test "$with_demangler" != no], [
	AC_MSG_CHECKING([for the C++ demangler])
	user_LIBS=$LIBS
	for library in -l:libsupc++.a -lstdc++ -lc++abi; do
		LIBS="$library $user_LIBS"
		AC_LINK_IFELSE([AC_LANG_CALL([], [__cxa_demangle])], [demangler=$library; break])
	done
	LIBS=$user_LIBS
	AC_MSG_RESULT([$demangler])])
AS_IF([test "$demangler" != no], [
	DEPS_CPPFLAGS="$DEPS_CPPFLAGS -DHAVE_CXA_DEMANGLE"
	DEPS_LIBS="$DEPS_LIBS $demangler"],
	[test "$with_demangler" = yes],
	[AC_MSG_ERROR([no C++ demangler: install g++ (Debian) or gcc-c++ (Fedora, RHEL)])])

dnl Unit tests are never linked statically.
LDFLAGS=$user_LDFLAGS pkg_config_static=
unit_tests=yes
FIND_LIBRARY([CMOCKA], [cmocka], [-lcmocka], [[
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <cmocka.h>]], [[assert_true(1);]],
	[unit_tests="no (needs libcmocka-dev on Debian, libcmocka-devel on Fedora and RHEL)"])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$unit_tests" = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

cat <<SUMMARY

$PACKAGE_STRING

  prefix               $prefix
  compiler             $CC $CFLAGS
  libraries           $(echo "" $DEPS_LIBS)
  C++ demangler        $demangler
  static program       $enable_static
  warnings are errors  $enable_werror
  sanitizers           ${SANITIZERS:-no}
  make check           $unit_tests

SUMMARY
