#include "miner/engine/results.h"

#include "base/text/number.h"
#include "model/parameters.h"

static const char *text_of(const struct fields *fields, enum capture capture, struct report *report)
{
	return report_string(report, fields_text(fields, capture));
}

static const char *joined_lists(struct span first, struct span second, struct report *report)
{
	struct text list = {0};

	text_add_span(&list, first);
	parameters_add_all(&list, second);

	const char *joined = report_string(report, text_span(&list));
	text_free(&list);
	return joined;
}

struct case_result result_of(const struct fields *fields, struct extractor *extractor)
{
	struct report *report = extractor->report;
	const char *captured = text_of(fields, CAPTURE_IDENTIFYING, report);
	struct value_unit unit = fields_value_unit(fields, extractor->file);

	struct case_result result = {
		.name = text_of(fields, CAPTURE_NAME, report),
		.config = text_of(fields, CAPTURE_CONFIG, report),
		.details = text_of(fields, CAPTURE_INCIDENTAL, report),
		.unit = report_string(report, unit.name),
		.time_ns = fields->time_ns,
		.value = fields->value * unit.scale,
		.sd = fields->sd * unit.scale,
		.lower_is_better = unit.lower_is_better,
		.wrong = fields->bad,
	};

	result.parameters = extract_parameters(extractor, captured, CAPTURE_NAME, result.name);
	result.details = extract_parameters(extractor, result.details, CAPTURE_CONFIG, result.config);
	if (!result.name)
		result.name = extractor_describe(extractor, captured);

	/* A benchmark that measures nothing but time is quoted by that. */
	if (isnan(result.value) && (!result.unit || unit.is_time)) {
		result.value = result.time_ns;
		result.unit = report_string(report, span_of("ns"));
		result.lower_is_better = extractor->file->better != BETTER_HIGHER;
		if (!unit.is_time)
			result.sd = fields->sd * extractor->file->time_scale;
	}
	return result;
}

void result_amend(struct case_result *result, const struct fields *fields,
                  struct extractor *extractor)
{
	struct case_result more = result_of(fields, extractor);

	if (isnan(result->sd) && same_string(more.unit, result->unit))
		result->sd = more.sd;
	if (isnan(result->time_ns))
		result->time_ns = more.time_ns;

	result->details =
		joined_lists(span_of(result->details), span_of(more.details), extractor->report);
	result->details =
		joined_lists(span_of(result->details), span_of(more.parameters), extractor->report);
	result->wrong |= more.wrong;
}

struct iteration iteration_of(const struct fields *fields, struct report *report, size_t line)
{
	return (struct iteration){
		.line = line,
		.number = fields->iteration,
		.tflops = fields->tflops,
		.time_ns = fields->time_ns,
		.parameters = joined_lists(fields_text(fields, CAPTURE_IDENTIFYING),
	                               fields_text(fields, CAPTURE_INCIDENTAL), report),
	};
}
