#include "base/error.h"

void error_set(struct error *err, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	char *message = xvasprintf(format, values);
	va_end(values);
	free(err->message);
	err->message = message;
}

void error_clear(struct error *err)
{
	free(err->message);
	err->message = NULL;
}
