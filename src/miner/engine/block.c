#include "miner/engine/block.h"

#include "base/text/number.h"
#include "model/parameters.h"

const struct record blank_record = {0};

void block_start(struct block *block, size_t line)
{
	text_truncate(&block->store, 0);
	block->candidates.count = 0;
	*block = (struct block){
		.line = line,
		.last_line = line,
		.slot = NOT_FOUND,
		.index = NAN,
		.store = block->store,
		.candidates = block->candidates,
	};
}

void block_free(struct block *block)
{
	text_free(&block->store);
	vec_free(&block->candidates);
}

void block_keep(struct block *block, struct stored *place, struct span text)
{
	if (!place->len && text.len) {
		*place = (struct stored){.at = block->store.len, .len = text.len};
		text_add_span(&block->store, text);
	}
}

static void keep_parameters(struct block *block, struct stored *place, struct span more)
{
	if (!place->len || !more.len || span_equal(block_text(block, *place), more)) {
		block_keep(block, place, more);
		return;
	}

	struct text list = {0};
	text_add_span(&list, block_text(block, *place));
	parameters_add_all(&list, more);

	if (list.len > place->len) {
		place->len = 0;
		block_keep(block, place, text_span(&list));
	}
	text_free(&list);
}

void block_describe(struct block *block, const struct fields *fields)
{
	block_keep(block, &block->label, fields_text(fields, CAPTURE_LABEL));
	block_keep(block, &block->detail, fields_text(fields, CAPTURE_DETAIL));
	keep_parameters(block, &block->parameters, fields_text(fields, CAPTURE_IDENTIFYING));
}

/* Values in another unit than the first are no rivals of it. */
static void fill_value(struct block *block, struct record *record, const struct fields *fields,
                       const struct rule_file *file)
{
	struct value_unit unit = fields_value_unit(fields, file);

	block_keep(block, &block->unit, unit.name);
	if (span_equal(block_text(block, block->unit), unit.name)) {
		block->lower_is_better = unit.lower_is_better;
		record->value = fields->value * unit.scale;
	} else {
		block->missed = true;
	}
}

void block_fill(struct block *block, struct record *record, const struct fields *fields,
                const struct rule_file *file)
{
	if (!record->present)
		record->time_ns = record->tflops = record->value = NAN;
	record->present = true;

	/* Most lines of most logs have just a name and a key. */
	block_keep(block, &record->name, fields_text(fields, CAPTURE_NAME));
	if (fields->has_text >> CAPTURE_LABEL) {
		block_describe(block, fields);
		block_keep(block, &record->id, fields_text(fields, CAPTURE_ID));
		block_keep(block, &record->group, fields_text(fields, CAPTURE_GROUP));
		block_keep(block, &record->config, fields_text(fields, CAPTURE_CONFIG));
		keep_parameters(block, &record->parameters, fields_text(fields, CAPTURE_INCIDENTAL));
	}

	if (isnan(record->time_ns) && !record->never_measured)
		record->time_ns = fields->time_ns;
	record->never_measured |= fields->never_measured && isnan(record->time_ns);
	if (isnan(record->tflops) && !record->never_measured)
		record->tflops = fields->tflops;
	if (isnan(record->value) && !isnan(fields->value))
		fill_value(block, record, fields, file);

	record->bad |= fields->bad;
	record->skip |= fields->skip;
	record->failed |= fields->failed;
	if (record->failed)
		record->time_ns = record->tflops = record->value = NAN;
}
