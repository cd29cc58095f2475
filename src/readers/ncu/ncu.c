#include "readers/ncu/ncu.h"

void ncu_start(struct ncu_reader *reader, const struct source *source, struct origin origin,
               enum part_kind kind)
{
	/* ncu never prints exactly three decimals, so a mark before three digits groups them. */
	*reader = (struct ncu_reader){
		.source = source, .style = STYLE_GROUPED, .sms = NAN, .threads_per_sm = NAN};
	origin.traced = true;
	origin.abilities = CAN_SHAPE | CAN_LAUNCH;
	origin.ordinal = report_next_ordinal(source->report, kind, &origin);
	source_start_recorder(source, &reader->recorder, &origin);
	metrics_recorder_start(&reader->launches, &reader->recorder, kind);
}

void ncu_finish(struct ncu_reader *reader)
{
	metrics_recorder_finish(&reader->launches);
	for (size_t kind = 0; kind < PART_KINDS; kind++) {
		struct part *part = reader->recorder.parts[kind];
		if (part) {
			part->device = reader->device ? reader->device : part->device;
			part->sms = reader->sms;
			part->threads_per_sm = reader->threads_per_sm;
		}
	}
	recorder_finish(&reader->recorder);
	strpool_free(&reader->spellings);
	vec_free(&reader->metrics);
	text_free(&reader->scratch);
}

void ncu_begin(struct ncu_reader *reader, struct span kernel, int64_t calls, size_t line)
{
	if (calls != UNKNOWN) {
		reader->recorder.origin.traced = false;
		reader->recorder.origin.abilities = CAN_SHAPE;
	}
	metrics_recorder_begin(&reader->launches,
	                       cached_name(reader->source->name_cache, NAME_KERNEL, kernel), calls,
	                       line);
}

struct printed_metric ncu_metric(struct ncu_reader *reader, struct span section, struct span name,
                                 struct span unit)
{
	struct text *scratch = &reader->scratch;
	text_set(scratch, section);
	text_addf(scratch, "\n%.*s\n%.*s", SPAN_ARG(name), SPAN_ARG(unit));
	size_t id = strpool_add(&reader->spellings, text_span(scratch));
	if (id < reader->metrics.count)
		return reader->metrics.items[id];
	/* "--print-metric-name label-name" gives "Duration (gpu__time_duration.sum)". */
	struct span label = span_of("");
	size_t open = span_last(name) == ')' ? span_find_last(name, "(") : NOT_FOUND;
	if (open != NOT_FOUND && (!open || name.data[open - 1] == ' ') &&
	    span_contains(span_after(name, open), "__")) {
		label = span_trim(span_head(name, open));
		name = span_at(name.data + open + 1, name.len - open - 2);
	}
	text_truncate(scratch, 0);
	struct printed_metric printed = {.scale = unit_reduce(unit, scratch)};
	printed.metric = names_metric(reader->source->names, name, label, section, text_span(scratch));
	return *vec_push(&reader->metrics, printed);
}

static bool is_duration(const struct metric *metric)
{
	return same_string(metric->name, "gpu__time_duration.sum") ||
	       same_string(metric->name, "Duration");
}

void ncu_add(struct ncu_reader *reader, const struct metric *metric, struct measurement value)
{
	struct span attribute = span_of(metric->name);
	bool of_device = span_skip(&attribute, "device__attribute_");
	if (of_device && span_is(attribute, "display_name") && !reader->device)
		reader->device = value.word;
	else if ((of_device && span_is(attribute, "multiprocessor_count")) ||
	         (isnan(reader->sms) && span_is(attribute, "# SMs")))
		reader->sms = (double)value.mean;
	else if (of_device && span_is(attribute, "max_threads_per_multiprocessor"))
		reader->threads_per_sm = (double)value.mean;
	metrics_recorder_add(&reader->launches, metric, value);

	if (isnan(value.mean) && is_duration(metric))
		report_warn(reader->source->report, 0, "launch %zu failed, or could not be timed: %s",
		            reader->launches.launch_count, reader->launches.launch.event.label.name->text);
}

/* "32 (32; 31; 33)" is the aggregate, then its instances, which may go on over further lines. */
static struct span aggregate_of(struct span text)
{
	text = span_trim(text);
	return is_one_of(span_last(text), ");") && is_digit(span_first(text))
	           ? span_head(text, span_find(text, " ("))
	           : text;
}

const char *ncu_add_printed(struct ncu_reader *reader, struct printed_metric printed,
                            const struct span *values, size_t count)
{
	long double numbers[3] = {NAN, NAN, NAN};
	size_t last = count > 1 ? 2 : 0;
	const char *unit = printed.metric->unit, *word = NULL;
	for (size_t i = 0; i <= last; i++) {
		enum number_status status =
			number_parse(aggregate_of(values[i]), reader->style, printed.scale, &numbers[i]);
		if (status == NUMBER_OVERFLOW)
			return "overflows";
		if (status == NUMBER_INVALID && *unit)
			return "is not a number";
		if (status == NUMBER_INVALID)
			word = names_string(reader->source->names, span_trim(values[i]));
		if (numbers[i] < 0 && strcmp(unit, "ns") == 0)
			return "is negative";
	}
	ncu_add(reader, printed.metric,
	        (struct measurement){.mean = numbers[last],
	                             .min = (double)numbers[0],
	                             .max = (double)numbers[last / 2],
	                             .word = word});
	return NULL;
}

void ncu_add_advice(struct ncu_reader *reader, struct span section, struct span level,
                    struct span text, double speedup_pct, bool local)
{
	struct names *names = reader->source->names;
	/* A profile keeps one launch's advice, so there is no need to store that of thousands. */
	if (!span_trim(text).len || metrics_recorder_has_advice(&reader->launches))
		return;
	metrics_recorder_add_advice(&reader->launches,
	                            &(struct advice){.section = names_string(names, section),
	                                             .level = names_string(names, level),
	                                             .text = names_string(names, span_trim(text)),
	                                             .speedup_pct = speedup_pct,
	                                             .local = local});
}

enum number_style ncu_style_of(struct span text, enum number_style otherwise)
{
	text = aggregate_of(text);
	size_t point = span_find_last(text, ".");
	return point != NOT_FOUND && text.len - point - 1 == 6 ? otherwise
	                                                       : number_style_of(text, otherwise);
}
