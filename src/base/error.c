#include "base/error.h"

#include <string.h>

void error_set(struct error *err, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	char *message = xvasprintf(format, values);
	va_end(values);

	free(err->message);
	*err = (struct error){.message = message};
}

void error_advise(struct error *err, const char *option, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	char *advice = xvasprintf(format, values);
	va_end(values);

	error_set(err, "%s; %s", err->message, advice);
	err->code = ERROR_NEEDS_OPTION;
	err->option = option;
	err->advice_len = strlen(advice);
	free(advice);
}

void error_clear(struct error *err)
{
	free(err->message);
	*err = (struct error){0};
}
