#include "chart/vector/font.h"

#include "base/text/utf8.h"

/* Widths are in thousandths of the font size. */
enum { EM = 1000 };

/* By WinAnsi code, from the blank on. */
static const uint16_t regular_widths[256 - ' '] = {
	278,  278, 355, 556, 556,  889, 667, 191, 333, 333, 389, 584,  278, 333,  278,  278,  556, 556,
	556,  556, 556, 556, 556,  556, 556, 556, 278, 278, 584, 584,  584, 556,  1015, 667,  667, 722,
	722,  667, 611, 778, 722,  278, 500, 667, 556, 833, 722, 778,  667, 778,  722,  667,  611, 722,
	667,  944, 667, 667, 611,  278, 278, 278, 469, 556, 333, 556,  556, 500,  556,  556,  278, 556,
	556,  222, 222, 500, 222,  833, 556, 556, 556, 556, 333, 500,  278, 556,  500,  722,  500, 500,
	500,  334, 260, 334, 584,  0,   556, 0,   222, 556, 333, 1000, 556, 556,  333,  1000, 667, 333,
	1000, 0,   611, 0,   0,    222, 222, 333, 333, 350, 556, 1000, 333, 1000, 500,  333,  944, 0,
	500,  667, 278, 333, 556,  556, 556, 556, 260, 556, 333, 737,  370, 556,  584,  333,  737, 333,
	400,  584, 333, 333, 333,  556, 537, 278, 333, 333, 365, 556,  834, 834,  834,  611,  667, 667,
	667,  667, 667, 667, 1000, 722, 667, 667, 667, 667, 278, 278,  278, 278,  722,  722,  778, 778,
	778,  778, 778, 584, 778,  722, 722, 722, 722, 667, 667, 611,  556, 556,  556,  556,  556, 556,
	889,  500, 556, 556, 556,  556, 278, 278, 278, 278, 556, 556,  556, 556,  556,  556,  556, 584,
	611,  556, 556, 556, 556,  500, 556, 500,
};

static const uint16_t bold_widths[256 - ' '] = {
	278,  333, 474, 556, 556,  889, 722, 238, 333, 333, 389, 584,  278, 333,  278, 278,  556, 556,
	556,  556, 556, 556, 556,  556, 556, 556, 333, 333, 584, 584,  584, 611,  975, 722,  722, 722,
	722,  667, 611, 778, 722,  278, 556, 722, 611, 833, 722, 778,  667, 778,  722, 667,  611, 722,
	667,  944, 667, 667, 611,  333, 278, 333, 584, 556, 333, 556,  611, 556,  611, 556,  333, 611,
	611,  278, 278, 556, 278,  889, 611, 611, 611, 611, 389, 556,  333, 611,  556, 778,  556, 556,
	500,  389, 280, 389, 584,  0,   556, 0,   278, 556, 500, 1000, 556, 556,  333, 1000, 667, 333,
	1000, 0,   611, 0,   0,    278, 278, 500, 500, 350, 556, 1000, 333, 1000, 556, 333,  944, 0,
	500,  667, 278, 333, 556,  556, 556, 556, 280, 556, 333, 737,  370, 556,  584, 333,  737, 333,
	400,  584, 333, 333, 333,  611, 556, 278, 333, 333, 365, 556,  834, 834,  834, 611,  722, 722,
	722,  722, 722, 722, 1000, 722, 667, 667, 667, 667, 278, 278,  278, 278,  722, 722,  778, 778,
	778,  778, 778, 584, 778,  722, 722, 722, 722, 667, 667, 611,  556, 556,  556, 556,  556, 556,
	889,  556, 556, 556, 556,  556, 278, 278, 278, 278, 611, 611,  611, 611,  611, 611,  611, 584,
	611,  611, 611, 611, 611,  556, 611, 556,
};

/* WinAnsi is Latin-1 with some punctuation added. The rest of these are stand-ins. */
static const struct {
	const char *character, *encoded;
} spellings[] = {
	{"€", "\x80"}, {"…", "\x85"}, {"‹", "\x8b"},  {"‘", "\x91"},  {"’", "\x92"}, {"“", "\x93"},
	{"”", "\x94"}, {"•", "\x95"}, {"–", "\x96"},  {"—", "\x97"},  {"™", "\x99"}, {"›", "\x9b"},
	{"μ", "\xb5"}, {"−", "\x96"}, {"→", "->"},    {"←", "<-"},    {"≤", "<="},   {"≥", ">="},
	{"≠", "!="},   {"≈", "~"},    {"Δ", "Delta"}, {"σ", "sigma"},
};

/* Room for the longest stand-in. */
struct spelling {
	char bytes[8];
};

static struct spelling spell(uint32_t character)
{
	struct spelling spelling = {{'?'}};
	if (character < 0x100) {
		if (character == '\t' || character == '\n')
			spelling.bytes[0] = ' ';
		else if (character >= 0xa0 || (character >= ' ' && character < 0x7f))
			spelling.bytes[0] = (char)character;
		return spelling;
	}
	for (size_t i = 0; i < ARRAY_LEN(spellings); i++) {
		struct span known = span_of(spellings[i].character);
		if (utf8_take(&known) == character) {
			memcpy(spelling.bytes, spellings[i].encoded, strlen(spellings[i].encoded) + 1);
			return spelling;
		}
	}
	spelling.bytes[0] = utf8_ascii_stand_in(character);
	return spelling;
}

void font_encode(struct text *out, struct span text)
{
	while (text.len) {
		struct spelling spelling = spell(utf8_take(&text));
		text_add(out, spelling.bytes);
	}
}

double font_encoded_width(struct font font, struct span encoded)
{
	const uint16_t *widths = font.bold ? bold_widths : regular_widths;
	double total = 0;
	for (size_t i = 0; i < encoded.len; i++) {
		unsigned char code = (unsigned char)encoded.data[i];
		if (code >= ' ')
			total += widths[code - ' '];
	}
	return total * font.size / EM;
}

double font_leading(struct font font)
{
	return font.size * 1.25;
}

static double take_width(struct font font, struct span *text)
{
	uint32_t character = utf8_take(text);
	struct spelling spelling = spell(character);
	double width = font_encoded_width(font, span_of(spelling.bytes));
	/* SVG keeps the real character, which some other font draws, commonly up to an em wide. */
	bool stood_in = character >= 0x80 && (unsigned char)spelling.bytes[0] < 0x80;
	return stood_in ? MAX(width, font.size) : width;
}

double font_width(struct font font, struct span text)
{
	double width = 0;
	while (text.len)
		width += take_width(font, &text);
	return width;
}

static struct span head_within(struct font font, struct span text, double width)
{
	for (struct span rest = text; rest.len;) {
		size_t taken = text.len - rest.len;
		width -= take_width(font, &rest);
		if (width < 0)
			return span_head(text, taken);
	}
	return text;
}

static struct span tail_within(struct font font, struct span text, double width)
{
	double excess = font_width(font, text) - width;
	while (excess > 0 && text.len)
		excess -= take_width(font, &text);
	return text;
}

char *font_fit(struct font font, struct span text, double width)
{
	if (font_width(font, text) <= width)
		return span_dup(text);
	width -= font_width(font, span_of(ELLIPSIS));
	struct span head = head_within(font, text, width * 0.6);
	struct span tail = tail_within(font, text, width - font_width(font, head));
	return xasprintf("%.*s" ELLIPSIS "%.*s", SPAN_ARG(head), SPAN_ARG(tail));
}

void font_wrap(struct strings *lines, struct font font, struct span text, double width,
               size_t line_limit)
{
	text = span_trim(text);
	for (; text.len && line_limit > 1; line_limit--) {
		struct span line = head_within(font, text, width);
		size_t blank = span_find_last(line, " ");
		if (line.len < text.len && blank != NOT_FOUND && blank >= line.len / 3)
			line.len = blank;
		vec_add(lines, span_dup(line));
		text = span_trim(span_after(text, line.len));
	}
	if (text.len)
		vec_add(lines, font_fit(font, text, width));
}
