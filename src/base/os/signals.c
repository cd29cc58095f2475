#include "base/os/signals.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

#include "base/mem.h"

/* Slurm warns of a time limit with the user's signals, and a CPU limit sends the last. */
static const int stop_signals[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGPIPE,
                                   SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};

static atomic_int stop_signal;
static atomic_int holds;

static void note_stop(int number)
{
	int none = 0;
	atomic_compare_exchange_strong(&stop_signal, &none, number);

	if (!holds)
		signals_reraise();
}

static void catch_signal(int number)
{
	struct sigaction action = {.sa_handler = note_stop};
	sigemptyset(&action.sa_mask);
	sigaction(number, &action, NULL);
}

/* One that is ignored, as under nohup, stays so. */
static void catch_fatal_signals(void)
{
	for (size_t i = 0; i < ARRAY_LEN(stop_signals); i++) {
		struct sigaction present;
		if (sigaction(stop_signals[i], NULL, &present) == 0 && present.sa_handler == SIG_DFL)
			catch_signal(stop_signals[i]);
	}
}

void signals_hold(void)
{
	/* With no hold before, another thread may already be ending the program. */
	if (holds++ == 0)
		signals_reraise();

	catch_fatal_signals();
}

void signals_release(void)
{
	if (--holds == 0)
		signals_reraise();
}

void signals_catch_stop(void)
{
	signals_hold();
	catch_signal(SIGINT);
	catch_signal(SIGQUIT);
}

int signals_stop(void)
{
	return stop_signal;
}

void signals_reraise(void)
{
	int number = stop_signal;
	if (!number)
		return;

	sigset_t blocked;
	sigemptyset(&blocked);
	sigaddset(&blocked, number);
	signal(number, SIG_DFL);
	pthread_sigmask(SIG_UNBLOCK, &blocked, NULL);
	raise(number);
}
