#include "output/html.h"

#include "base/text/markup.h"

/* Should a name ever get past the escaping, the browser still runs and fetches nothing. */
static const char policy[] = "default-src 'none'; style-src 'unsafe-inline'";

static const char style[] =
	":root { color-scheme: light dark; --faint: #8883; --accent: #3b7dd8 }\n"
	"body { font: 16px/1.45 system-ui, sans-serif; max-width: 62rem; margin: 0 auto;"
	" padding: 1rem; overflow-wrap: anywhere }\n"
	"h1 { font-size: 1.5rem; margin-bottom: .3rem }\n"
	"h2 { font-size: 1.25rem; margin: 2.5rem 0 .5rem; border-bottom: 2px solid var(--faint) }\n"
	"h3 { font-size: 1.05rem; margin: 1.8rem 0 .2rem }\n"
	"p { margin: .4rem 0 }\n"
	".caption, .remark { font-size: .875rem; opacity: .75 }\n"
	".item { border-left: 4px solid var(--accent); padding-left: .8rem; margin: 1rem 0 }\n"
	".lead { font-weight: 600 }\n"
	"code { font-size: .8rem; background: var(--faint); padding: .1rem .3rem; user-select: all }\n"
	".scroll { overflow-x: auto; margin: .6rem 0 }\n"
	"table { border-collapse: collapse; width: 100%; font-size: .875rem;"
	" font-variant-numeric: tabular-nums }\n"
	"th, td { padding: .25rem .45rem; text-align: left; white-space: pre;"
	" border-bottom: 1px solid var(--faint) }\n"
	".number { text-align: right }\n"
	".bar { background: linear-gradient(#3b7dd855, #3b7dd855) no-repeat left;"
	" background-size: var(--fill) 70%; min-width: 3.5rem }\n"
	"svg { display: block; max-width: 100%; height: auto }\n"
	"@media (max-width: 40rem) { .minor { display: none } table { font-size: .8rem }"
	" th, td { padding: .25rem .3rem } .name { white-space: pre-wrap; min-width: 9rem } }\n";

void html_begin_page(struct text *out, const char *title)
{
	text_addf(out,
	          "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
	          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
	          "<meta http-equiv=\"Content-Security-Policy\" content=\"%s\">\n",
	          policy);
	html_add_element(out, "title", NULL, title);
	text_addf(out, "<style>\n%s</style>\n</head>\n<body>\n", style);
}

void html_end_page(struct text *out)
{
	text_add(out, "</body>\n</html>\n");
}

void html_add_element(struct text *out, const char *tag, const char *class, const char *text)
{
	text_addf(out, "<%s", tag);
	if (class)
		text_addf(out, " class=\"%s\"", class);
	text_add_char(out, '>');

	html_add_text(out, span_of(text));
	text_addf(out, "</%s>\n", tag);
}
