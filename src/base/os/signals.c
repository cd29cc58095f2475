#include "base/os/signals.h"

#include <signal.h>
#include <stdatomic.h>

#include "base/mem.h"

static atomic_int stop_signal;

static void note_stop(int number)
{
	stop_signal = number;
}

void signals_catch_stop(void)
{
	static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
	struct sigaction action = {.sa_handler = note_stop}, previous;
	sigemptyset(&action.sa_mask);
	for (size_t i = 0; i < ARRAY_LEN(numbers); i++)
		if (sigaction(numbers[i], NULL, &previous) == 0 &&
		    (previous.sa_handler != SIG_IGN || numbers[i] != SIGHUP))
			sigaction(numbers[i], &action, NULL);
}

int signals_stop(void)
{
	return stop_signal;
}

void signals_reraise(void)
{
	int number = stop_signal;
	if (number) {
		signal(number, SIG_DFL);
		raise(number);
	}
}
