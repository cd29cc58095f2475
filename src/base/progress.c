#include "base/progress.h"

#include "base/os/signals.h"

void progress_expect(struct progress *progress, uint64_t amount)
{
	if (progress)
		progress->total += amount;
}

void progress_advance(struct progress *progress, uint64_t amount)
{
	if (progress)
		progress->done += amount;
}

bool progress_cancelled(const struct progress *progress)
{
	return progress && (progress->cancelled || signals_stop());
}

double progress_fraction(const struct progress *progress)
{
	uint64_t total = progress ? progress->total : 0;
	if (!total)
		return 0;
	uint64_t done = progress->done;
	return (double)MIN(done, total) / (double)total;
}

bool progress_check(const struct progress *progress, struct error *err)
{
	return !progress_cancelled(progress) || fail_as(err, ERROR_CANCELLED, "cancelled");
}
