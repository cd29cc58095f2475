# The lists of files are in the two fragments below. After adding or removing a file, run
# build-aux/list-files.

# Keeps the count of tests on the last line of `make check`.
GNUMAKEFLAGS = --no-print-directory

# configure's own DEFS would add a dozen unused macros to every command.
DEFS = -DPACKAGE_VERSION='"$(PACKAGE_VERSION)"'
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src $(DEPS_CPPFLAGS) $(CMOCKA_CPPFLAGS)
AM_CFLAGS = $(BUILD_CFLAGS)

include $(srcdir)/src/files.am
include $(srcdir)/tests/files.am

## The program. Everything but main() is in a library that the tests link too.

bin_PROGRAMS = profsift
profsift_SOURCES = src/cli/main.c
profsift_LDADD = libprofsift.a $(DEPS_LIBS) -lm
profsift_LDFLAGS = $(PROGRAM_LDFLAGS)

noinst_LIBRARIES = libprofsift.a
libprofsift_a_SOURCES = $(library_files)
nodist_libprofsift_a_SOURCES = builtin_categories.c builtin_rules.c builtin_terminals.c
CLEANFILES = $(nodist_libprofsift_a_SOURCES)

embed = $(AM_V_GEN)$(SHELL) $(srcdir)/build-aux/embed $(@:.c=) $(filter-out %/embed %.am,$^) \
	>$@.new && mv $@.new $@

builtin_categories.c: src/names/categories.patterns build-aux/embed
	$(embed)
builtin_rules.c: $(rule_files) src/files.am build-aux/embed
	$(embed)
builtin_terminals.c: build-aux/fallback.b64 build-aux/embed
	$(embed)

## What is installed beside it

bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions

dist_man_MANS = $(manual_files)
nobase_dist_doc_DATA = $(document_files)
nobase_dist_pkgdata_DATA = $(sample_files)
dist_zshcompletion_DATA = $(zsh_completion_files)

# bash looks a completion up by the name of its command.
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(bashcompletiondir)'
	for file in $(bash_completion_files); do \
		$(INSTALL_DATA) $(srcdir)/$$file '$(DESTDIR)$(bashcompletiondir)/profsift' || exit; \
	done

uninstall-local:
	rm -f '$(DESTDIR)$(bashcompletiondir)/profsift'

EXTRA_DIST = $(bash_completion_files) $(data_files) $(rule_files) $(test_files) $(tool_files)

## Tests. `make check ONLY=REGEX` runs those whose path matches.

LDADD = $(profsift_LDADD)

if HAVE_CMOCKA
LDADD += $(CMOCKA_LIBS)
check_PROGRAMS = $(unit_programs) $(fuzz_programs)

check-local: $(bin_PROGRAMS) $(check_PROGRAMS)
	@SANITIZERS='$(SANITIZERS)' ONLY='$(ONLY)' bash $(srcdir)/tests/run-tests \
		$(addprefix $(srcdir)/,$(test_scripts)) $(check_PROGRAMS)
else
check-local:
	@echo 'The tests need cmocka: install libcmocka-dev (Debian) or libcmocka-devel' \
		'(Fedora, RHEL), then run configure again.' >&2; exit 1
endif

clean-local:
	rm -rf test-logs

bench: $(bin_PROGRAMS)
	$(srcdir)/tests/bench/run '$(abs_builddir)/profsift'

.PHONY: bench
