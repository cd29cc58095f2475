#include "readers/ncu/result.h"

enum {
	RESULT_MANGLED = 5,
	RESULT_FUNCTION,
	RESULT_DEMANGLED,
	RESULT_GRID = 10,
	RESULT_BLOCK,
	RESULT_METRIC = 13,
	RESULT_MODULE = 15,
	RESULT_SECTION = 17,
	RESULT_RULE = 19,
	RESULT_STREAM = 23
};
enum { METRIC_NAME = 1, METRIC_VALUE, METRIC_INSTANCE };
enum { VALUE_STRING = 1, VALUE_FLOAT, VALUE_DOUBLE, VALUE_UINT32, VALUE_UINT64 };
enum { SECTION_ID = 1, SECTION_TITLE, SECTION_ORDER, SECTION_HEADER, HEADER_ENTRY = 2 };
enum { ENTRY_NAME = 1, ENTRY_LABEL, ENTRY_ALTERNATIVE = 7 };
enum {
	RULE_BODY = 3,
	RULE_SECTION,
	RULE_MARKER,
	BODY_ITEM = 1,
	ITEM_MESSAGE = 1,
	ITEM_SPEEDUP = 10
};
enum { MESSAGE_TEXT = 1, MESSAGE_TYPE, SPEEDUP_KIND = 1, SPEEDUP_PERCENT, SPEEDUP_LOCAL = 1 };

struct section {
	struct span id, title, header;
	uint64_t order;
	size_t place;
};

/* One launch's fields, which borrow its message. */
struct result {
	struct wire wire;
	struct span names[3]; /* mangled, function, demangled */
	struct span grid, block;
	int64_t stream;
	struct indexes metrics; /* string ids, in the order stored */
	VEC(struct section) sections;
	VEC(struct span) rules;
	struct sampled_launch sampled;
};

void ncu_results_add_string(struct ncu_results *results, struct span text)
{
	vec_add(&results->string_ids, strpool_add(&results->strings, text));
}

void ncu_results_free(struct ncu_results *results)
{
	strpool_free(&results->strings);
	vec_free(&results->string_ids);
	free(results->known);
}

static struct measurement read_value(struct names *names, struct wire wire)
{
	struct measurement value = {.mean = NAN};
	for (struct wire_field field; wire_next(&wire, &field);) {
		if (field.number == VALUE_STRING)
			value.word = names_string(names, field.bytes);
		else if (field.number == VALUE_FLOAT || field.number == VALUE_DOUBLE)
			value.mean = field.number == VALUE_FLOAT ? wire_float(&field) : wire_double(&field);
		else if (field.number == VALUE_UINT32 || field.number == VALUE_UINT64)
			value.mean = field.value;
	}
	value.mean = isfinite(value.mean) ? value.mean : NAN;
	value.min = value.max = (double)value.mean;
	return value;
}

static bool is_bookkeeping(struct span name)
{
	return !name.len || span_starts(name, "breakdown:") || span_starts(name, "group:") ||
	       span_starts(name, "regex:");
}

static void collect_metric(struct ncu_results *results, struct result *result, struct wire wire)
{
	uint64_t index = 0;
	struct span value = span_of("");
	struct instanced_metric instanced = {.message = wire.rest};
	for (struct wire_field field; wire_next(&wire, &field);) {
		if (field.number == METRIC_NAME)
			index = field.value;
		else if (field.number == METRIC_VALUE)
			value = field.bytes;
		else if (field.number == METRIC_INSTANCE)
			instanced.has_instances = true;
	}
	if (index >= results->string_ids.count) {
		results->nameless_metrics++;
		return;
	}

	size_t id = results->string_ids.items[index];
	struct known_string *known = &results->known[id];
	if (known->launch == results->launches || is_bookkeeping(strpool_get(&results->strings, id)))
		return;

	instanced.name = strpool_get(&results->strings, id);
	if (!known->launch)
		known->is_instanced = metric_is_instanced(instanced.name);
	known->launch = results->launches;
	known->added = false;
	known->value = read_value(results->reader.source->names, wire_inside(&wire, value));
	vec_add(&result->metrics, id);

	instanced.is_zero = known->value.mean == 0;
	if (known->is_instanced)
		vec_add(&result->sampled.metrics, instanced);
}

static void collect_section(struct result *result, struct wire wire)
{
	struct section section = {.id = span_of(""),
	                          .title = span_of(""),
	                          .order = UINT64_MAX,
	                          .place = result->sections.count};
	for (struct wire_field field; wire_next(&wire, &field);) {
		section.id = field.number == SECTION_ID ? field.bytes : section.id;
		section.title = field.number == SECTION_TITLE ? field.bytes : section.title;
		section.order = field.number == SECTION_ORDER ? field.value : section.order;
		section.header = field.number == SECTION_HEADER ? field.bytes : section.header;
	}
	vec_add(&result->sections, section);
}

static void collect(struct ncu_results *results, struct result *result)
{
	struct wire wire = result->wire;
	for (struct wire_field field; wire_next(&wire, &field);) {
		if (field.number >= RESULT_MANGLED && field.number <= RESULT_DEMANGLED)
			result->names[field.number - RESULT_MANGLED] = field.bytes;
		else if (field.number == RESULT_GRID || field.number == RESULT_BLOCK)
			*(field.number == RESULT_GRID ? &result->grid : &result->block) = field.bytes;
		else if (field.number == RESULT_STREAM)
			result->stream = (int64_t)(field.value & INT64_MAX);
		else if (field.number == RESULT_METRIC)
			collect_metric(results, result, wire_inside(&wire, field.bytes));
		else if (field.number == RESULT_MODULE)
			result->sampled.reference = module_reference(wire_inside(&wire, field.bytes));
		else if (field.number == RESULT_SECTION)
			collect_section(result, wire_inside(&wire, field.bytes));
		else if (field.number == RESULT_RULE)
			vec_add(&result->rules, field.bytes);
	}
}

/* The launch's value of a metric, or NULL. */
static struct known_string *value_named(const struct ncu_results *results, struct span name)
{
	size_t id = strpool_find(&results->strings, name);
	return id != NOT_FOUND && results->known[id].launch == results->launches ? &results->known[id]
	                                                                         : NULL;
}

static const struct metric *describe(struct ncu_reader *reader, struct span name, struct span label,
                                     struct span section)
{
	return names_metric(reader->source->names, name, label, section,
	                    span_of(ncu_unit_of(name, &reader->scratch)));
}

static bool add_entry(struct ncu_results *results, const struct section *section, struct wire entry,
                      struct span usual_label)
{
	struct span name = wire_find(entry, ENTRY_NAME).bytes,
				label = wire_find(entry, ENTRY_LABEL).bytes;
	struct known_string *known = value_named(results, name);
	if (known && !known->added) {
		ncu_add(&results->reader,
		        describe(&results->reader, name, label.len ? label : usual_label, section->title),
		        known->value);
		known->added = true;
	}
	return known;
}

static void add_section(struct ncu_results *results, const struct result *result,
                        const struct section *section)
{
	struct wire header = wire_inside(&result->wire, section->header);
	for (struct wire_field field, option; wire_next(&header, &field);) {
		struct wire entry =
			wire_inside(&header, field.number == HEADER_ENTRY ? field.bytes : span_of(""));
		struct span label = wire_find(entry, ENTRY_LABEL).bytes;
		for (bool found = add_entry(results, section, entry, label);
		     !found && wire_next(&entry, &option);)
			found = option.number == ENTRY_ALTERNATIVE &&
			        add_entry(results, section, wire_inside(&entry, option.bytes), label);
	}
}

static int compare_sections(const void *a, const void *b)
{
	const struct section *x = a, *y = b;
	return x->order != y->order ? COMPARE(x->order, y->order) : COMPARE(x->place, y->place);
}

/* The metrics of the details page come first, in its order. */
static void add_metrics(struct ncu_results *results, struct result *result)
{
	vec_sort(&result->sections, compare_sections);
	vec_each(section, &result->sections)
		add_section(results, result, section);
	vec_each(id, &result->metrics) {
		struct known_string *known = &results->known[*id];
		if (known->added)
			continue;
		if (!known->unlabelled)
			known->unlabelled = describe(&results->reader, strpool_get(&results->strings, *id),
			                             span_of(""), span_of(""));
		ncu_add(&results->reader, known->unlabelled, known->value);
	}
}

static void add_without_markup(struct text *out, struct span text)
{
	while (text.len) {
		size_t at = span_find(text, "@");
		text_add_span(out, span_head(text, at));
		text = span_after(text, at);
		if (span_skip(&text, "@url:")) {
			struct span address = span_take_until(&text, "@"),
						words = span_take_until(&address, ":");
			text_addf(out, "%.*s (%.*s)", SPAN_ARG(words), SPAN_ARG(address));
		} else if (span_skip(&text, "@section:")) {
			span_take_until(&text, ":");
			text_add_span(out, span_take_until(&text, "@"));
		} else if (span_skip(&text, "@")) {
			text_add_char(out, '@');
		}
	}
}

static void add_rule(struct ncu_reader *reader, struct result *result, struct wire rule)
{
	static const char *const levels[] = {"", "INF", "WRN", "ERR", "OPT"};
	struct span section = wire_find(rule, RULE_SECTION).bytes;
	vec_each(each, &result->sections)
		section = span_equal(each->id, section) ? each->title : section;
	struct wire body = wire_inside(&rule, wire_find(rule, RULE_BODY).bytes);
	struct text text = {0};
	for (struct wire_field field; wire_next(&body, &field);) {
		struct wire item =
			wire_inside(&body, field.number == BODY_ITEM ? field.bytes : span_of(""));
		struct wire message = wire_inside(&item, wire_find(item, ITEM_MESSAGE).bytes);
		struct wire speedup = wire_inside(&item, wire_find(item, ITEM_SPEEDUP).bytes);
		struct wire_field percent = wire_find(speedup, SPEEDUP_PERCENT);
		uint64_t type = wire_find(message, MESSAGE_TYPE).value;
		text_truncate(&text, 0);
		vec_add(&result->sampled.advice, wire_find(message, MESSAGE_TEXT).bytes);
		add_without_markup(&text, *vec_last(&result->sampled.advice));
		ncu_add_advice(reader, section, span_of(type < ARRAY_LEN(levels) ? levels[type] : ""),
		               text_span(&text), wire_double(&percent),
		               wire_find(speedup, SPEEDUP_KIND).value == SPEEDUP_LOCAL);
	}
	text_free(&text);
}

static void describe_launch(struct ncu_results *results, const struct result *result)
{
	struct event *launch = &results->reader.launches.launch.event;
	struct shape *shape = &launch->label.shape;
	long double product = 1;
	for (uint64_t axis = 0; axis < 3; axis++) {
		shape->grid[axis] =
			axis_of((int64_t)(wire_find(wire_inside(&result->wire, result->grid), axis + 1).value &
		                      INT64_MAX));
		shape->block[axis] =
			axis_of((int64_t)(wire_find(wire_inside(&result->wire, result->block), axis + 1).value &
		                      INT64_MAX));
		product *= shape->grid[axis];
	}
	/* Up to 2020.2, the grid was stored in threads. */
	const struct known_string *blocks = value_named(results, span_of("launch__grid_size"));
	for (size_t axis = 0; blocks && blocks->value.mean < product && axis < 3; axis++)
		shape->grid[axis] /= MAX(shape->block[axis], 1);
	const struct known_string *device =
		value_named(results, span_of("device__attribute_device_index"));
	if (device && number_is_integer(device->value.mean)) {
		struct number_text index = quantity_text(QUANTITY_ID, device->value.mean);
		launch->device = cached_string(results->reader.source->name_cache, span_of(index.text));
	}
	launch->stream = result->stream;
}

static void add_samples(struct ncu_results *results, struct result *result)
{
	struct sampled_launch *launch = &result->sampled;
	launch->name = results->reader.launches.launch.event.label.name;
	launch->mangled = result->names[0];

	vec_each(rule, &result->rules) {
		struct wire wire = wire_inside(&result->wire, *rule);
		for (struct wire_field field; wire_next(&wire, &field);)
			if (field.number == RULE_MARKER)
				vec_add(&launch->markers, field.bytes);
	}

	if (!ncu_code_add_launch(&results->code, launch))
		report_warn(results->reader.source->report, 0,
		            "launch %zu: some counters of its instructions are damaged, and skipped",
		            results->launches - 1);
}

bool ncu_results_add(struct ncu_results *results, struct span message)
{
	bool damaged = false;
	struct result result = {.wire = {.rest = message, .damaged = &damaged}, .stream = UNKNOWN};
	if (!results->known)
		results->known = xcalloc(strpool_count(&results->strings), sizeof *results->known);
	results->launches++;
	collect(results, &result);
	struct span name = result.names[2].len   ? result.names[2]
	                   : result.names[1].len ? result.names[1]
	                                         : result.names[0];
	bool valid = !damaged && name.len;
	if (valid) {
		ncu_begin(&results->reader, name, UNKNOWN, 0);
		describe_launch(results, &result);
		add_metrics(results, &result);
		vec_each(rule, &result.rules)
			add_rule(&results->reader, &result, wire_inside(&result.wire, *rule));
		add_samples(results, &result);
	}

	vec_free(&result.sampled.metrics);
	vec_free(&result.sampled.markers);
	vec_free(&result.sampled.advice);
	vec_free(&result.metrics);
	vec_free(&result.sections);
	vec_free(&result.rules);
	return valid;
}
