#!/usr/bin/env bash
# A copied command keeps the words of the profiled program's own.
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/tui/tmux.bash
. "$top/tests/tui/tmux.bash"

sqlite3 chat.sqlite "CREATE TABLE StringIds(id, value); INSERT INTO StringIds VALUES (1, 'gemm');
	CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL(start, \"end\", demangledName);
	INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (1, 101, 1);
	CREATE TABLE META_DATA_CAPTURE(name, value);
	INSERT INTO META_DATA_CAPTURE VALUES ('PROCESS_0:COMMAND', './my app'),
		('PROCESS_0:ARGUMENT_0', 'two words'), ('PROCESS_0:ARGUMENT_1', '')"

start 120x24 chat.sqlite
press 2 C
displays "blanks and empty words are quoted" "'./my app' 'two words' ''"

finish
