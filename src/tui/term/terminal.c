#include "tui/term/terminal.h"

#include <curses.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "base/embedded.h"
#include "base/os/signals.h"
#include "base/text/text.h"
#include "tui/term/paint.h"

/* Last, because its macros take names such as "lines". */
#include <term.h>

enum { ESCAPE_DELAY_MS = 25, EMPTY_READS_LIMIT = 100, IDLE_QUESTION = KEY_MAX + 999 };

extern const struct embedded_file builtin_terminals[];

/* Terminals send these whatever their description says. */
static const struct {
	int curses_key;
	enum key_code code;
	const char *sequence;
} function_keys[] = {
	{KEY_UP, PRESS_UP, "\033[A"},           {KEY_DOWN, PRESS_DOWN, "\033[B"},
	{KEY_RIGHT, PRESS_RIGHT, "\033[C"},     {KEY_LEFT, PRESS_LEFT, "\033[D"},
	{KEY_PPAGE, PRESS_PAGE_UP, "\033[5~"},  {KEY_NPAGE, PRESS_PAGE_DOWN, "\033[6~"},
	{KEY_HOME, PRESS_HOME, "\033[1~"},      {KEY_END, PRESS_END, "\033[4~"},
	{KEY_HOME, PRESS_HOME, "\033[H"},       {KEY_END, PRESS_END, "\033[F"},
	{KEY_DC, PRESS_DELETE, "\033[3~"},      {KEY_BTAB, PRESS_BACK_TAB, "\033[Z"},
	{KEY_BACKSPACE, PRESS_BACKSPACE, NULL}, {KEY_ENTER, PRESS_ENTER, NULL},
	{KEY_RESIZE, PRESS_RESIZE, NULL},
};

static void restore(void)
{
	if (stdscr && !isendwin())
		endwin();
}

/* Not safe in a signal handler, but after a crash a usable shell is worth the attempt. */
static void restore_and_die(int number)
{
	restore(); /* NOLINT(bugprone-signal-handler) */
	raise(number);
}

static void guard_against_exits(void)
{
	static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
	struct sigaction action = {.sa_handler = restore_and_die, .sa_flags = (int)SA_RESETHAND},
					 previous;
	sigemptyset(&action.sa_mask);
	for (size_t i = 0; i < ARRAY_LEN(fatal); i++)
		if (sigaction(fatal[i], NULL, &previous) == 0 && previous.sa_handler == SIG_DFL)
			sigaction(fatal[i], &action, NULL);
	atexit(restore);
	(void)at_quick_exit(restore);
}

/* Asked beforehand, because newterm() leaks when it fails. */
static bool is_described(const char *name)
{
	int status;
	if (setupterm(name, STDOUT_FILENO, &status) != OK)
		return false;
	del_curterm(cur_term);
	return true;
}

/* An old cluster may not know a new terminal, and a static binary may find no terminfo. */
static SCREEN *start_curses(FILE *input)
{
	if (is_described(NULL))
		return newterm(NULL, stdout, input);
	if (is_described("xterm-256color"))
		return newterm("xterm-256color", stdout, input);
	if (setenv("TERMINFO", builtin_terminals->text, 1) != 0)
		return NULL;
	return newterm("profsift-fallback", stdout, input);
}

bool terminal_open(struct terminal *terminal, struct error *err)
{
	*terminal = (struct terminal){.input = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re")};
	if (!terminal->input)
		return fail(err, "there is no terminal to read keys from; try 'profsift show'");
	signals_catch_stop();
	terminal->screen = start_curses(terminal->input);
	if (!terminal->screen) {
		terminal_close(terminal);
		return fail(err, "this terminal cannot be used; try 'profsift show'");
	}
	guard_against_exits();
	raw();
	noecho();
	nonl();
	terminal->keyboard = newpad(1, 1);
	keypad(terminal->keyboard, TRUE);
	nodelay(terminal->keyboard, TRUE);
	idlok(stdscr, TRUE);
	set_escdelay(ESCAPE_DELAY_MS);
	for (size_t i = 0; i < ARRAY_LEN(function_keys); i++)
		if (function_keys[i].sequence && !key_defined(function_keys[i].sequence))
			define_key(function_keys[i].sequence, function_keys[i].curses_key);
	define_key("\033[999~", IDLE_QUESTION);
	paint_setup();
	return true;
}

void terminal_close(struct terminal *terminal)
{
	if (terminal->screen)
		restore();
	if (terminal->input && terminal->input != stdin)
		fclose(terminal->input);
	*terminal = (struct terminal){0};
}

static int key_of_character(wint_t character)
{
	if (character == '\r')
		return PRESS_ENTER;
	return character == CONTROL('H') ? PRESS_BACKSPACE : (int)character;
}

static int read_key(struct terminal *terminal)
{
	wint_t key;
	for (int kind; (kind = wget_wch(terminal->keyboard, &key)) != ERR;) {
		if (kind == OK && key)
			return key_of_character(key);

		terminal->asked_if_idle |= key == IDLE_QUESTION;
		for (size_t i = 0; i < ARRAY_LEN(function_keys); i++)
			if (function_keys[i].curses_key == (int)key)
				return (int)function_keys[i].code;
	}
	return PRESS_NONE;
}

static void answer_if_asked(struct terminal *terminal)
{
	if (!terminal->asked_if_idle)
		return;

	terminal->asked_if_idle = false;
	fputs("\033]2;idle\a", stdout);
	fflush(stdout);
}

static int await_key(struct terminal *terminal, int timeout_ms, int other_fd, bool is_idle)
{
	struct pollfd watched[] = {{.fd = fileno(terminal->input), .events = POLLIN},
	                           {.fd = other_fd, .events = POLLIN}};
	struct timespec limit = {.tv_sec = timeout_ms / 1000, .tv_nsec = timeout_ms % 1000 * 1000000L};
	sigset_t all, usual;
	int key = PRESS_NONE;

	/* Signals arrive only while we wait, so none can slip in between the look and the wait. */
	sigfillset(&all);
	sigdelset(&all, SIGSEGV);
	pthread_sigmask(SIG_BLOCK, &all, &usual);
	for (int empty_reads = 0;
	     (key = signals_stop() ? PRESS_GONE : read_key(terminal)) == PRESS_NONE;) {
		if (is_idle)
			answer_if_asked(terminal);

		int ready = ppoll(watched, ARRAY_LEN(watched), timeout_ms < 0 ? NULL : &limit, &usual);
		empty_reads += ready > 0 && watched[0].revents;
		if ((ready > 0 && watched[0].revents & (POLLHUP | POLLERR | POLLNVAL)) ||
		    empty_reads > EMPTY_READS_LIMIT)
			key = PRESS_GONE;
		if (key || ready == 0 || (ready > 0 && watched[1].revents))
			break;
	}
	pthread_sigmask(SIG_SETMASK, &usual, NULL);
	return key;
}

int terminal_key(struct terminal *terminal, int timeout_ms, int other_fd)
{
	return await_key(terminal, timeout_ms, other_fd, false);
}

int terminal_key_when_idle(struct terminal *terminal, int timeout_ms)
{
	return await_key(terminal, timeout_ms, -1, true);
}

bool terminal_obey(int key)
{
	if (key == CONTROL('L'))
		clearok(curscr, TRUE);
	else if (key == CONTROL('Z'))
		kill(0, SIGTSTP); /* ncurses's handler gives the terminal back, and takes it again */
	else
		return false;
	return true;
}

static void add_base64(struct text *out, struct span bytes)
{
	static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
	for (; bytes.len; bytes = span_after(bytes, 3)) {
		uint32_t group = 0;
		for (size_t i = 0; i < 3; i++)
			group = group << 8 | (i < bytes.len ? (unsigned char)bytes.data[i] : 0U);
		for (size_t i = 0; i < 4; i++)
			text_add_char(out, (char)(i <= bytes.len ? digits[group >> (18 - 6 * i) & 0x3f] : '='));
	}
}

void terminal_copy(struct span text)
{
	struct text encoded = {0};
	add_base64(&encoded, text);
	printf("\033]52;c;%s\a", text_str(&encoded));
	/* tmux takes the plain form with set-clipboard on, and this one with allow-passthrough. */
	if (getenv("TMUX"))
		printf("\033Ptmux;\033\033]52;c;%s\a\033\\", text_str(&encoded));
	fflush(stdout);
	text_free(&encoded);
}
