#include "table/picture.h"

const char *const hue_names[HUES] = {
	[HUE_MATRIX] = "GEMM, convolution",
	[HUE_ATTENTION] = "attention",
	[HUE_KERNEL] = "other kernels",
	[HUE_COMMUNICATION] = "communication",
	[HUE_COPY] = "copy",
	[HUE_HOST] = "host",
	[HUE_WAITING] = "host waits",
};

struct picture_line *picture_add_line(struct picture *picture, const char *label, int depth)
{
	struct picture_line line = {.label = xstrdup(label), .depth = depth};
	line.cells = xcalloc((size_t)picture->cell_count, sizeof *line.cells);
	return vec_push(&picture->lines, line);
}

unsigned picture_hues(const struct picture *picture)
{
	unsigned hues = 0;
	vec_each(line, &picture->lines) {
		for (int i = 0; i < picture->cell_count; i++)
			if (line->cells[i].fill > 0)
				hues |= 1U << line->cells[i].hue;
		vec_each(bar, &line->bars)
			hues |= 1U << bar->hue;
	}
	return hues;
}

void picture_free(struct picture *picture)
{
	vec_each(line, &picture->lines) {
		vec_each(bar, &line->bars)
			free(bar->text);
		vec_free(&line->bars);
		free(line->cells);
		free(line->label);
		free(line->mark_text);
	}
	vec_each(tick, &picture->ticks)
		free(tick->text);

	vec_free(&picture->lines);
	vec_free(&picture->ticks);
	free(picture->title);
	free(picture->subtitle);
	*picture = (struct picture){0};
}

void pictures_free(struct pictures *pictures)
{
	vec_each(picture, pictures)
		picture_free(picture);
	vec_free(pictures);
}
