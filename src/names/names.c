#include "names/names.h"

#include <pthread.h>

#include "base/idmap.h"
#include "base/strpool.h"
#include "base/text/utf8.h"
#include "names/copies.h"
#include "names/signature.h"

/* Longer mangled names can exhaust the demangler's stack. */
enum { DEMANGLE_LIMIT = 8192 };

struct class_pool {
	struct strpool spellings;
	VEC(struct name *) names; /* by spelling */
	VEC(struct name *) owned;
};

struct names {
	pthread_rwlock_t lock;
	struct strpool strings;
	struct class_pool classes[NAME_CLASSES];
	struct idmap metric_ids;
	VEC(struct metric *) metrics;
};

struct names *names_new(void)
{
	struct names *names = xcalloc(1, sizeof *names);
	pthread_rwlock_init(&names->lock, NULL);
	return names;
}

void names_free(struct names *names)
{
	if (!names)
		return;
	for (struct class_pool *pool = names->classes; pool < names->classes + NAME_CLASSES; pool++) {
		vec_each(name, &pool->owned)
			free(*name);
		vec_free(&pool->owned);
		vec_free(&pool->names);
		strpool_free(&pool->spellings);
	}
	vec_each(metric, &names->metrics)
		free(*metric);
	vec_free(&names->metrics);
	idmap_free(&names->metric_ids);
	strpool_free(&names->strings);
	pthread_rwlock_destroy(&names->lock);
	free(names);
}

#ifdef HAVE_CXA_DEMANGLE
/* NOLINTNEXTLINE(bugprone-reserved-identifier): the C++ runtime's name for it */
char *__cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status);

static char *demangle(const char *mangled)
{
	int status;
	return __cxa_demangle(mangled, NULL, NULL, &status);
}
#else
static char *demangle(const char *mangled)
{
	(void)mangled;
	return NULL;
}
#endif

static void clean_kernel_name(struct text *name)
{
	struct span kept = text_span(name);
	if (span_chop(&kept, ".kd") || span_chop(&kept, " [clone .kd]") || span_chop(&kept, " (.kd)"))
		text_truncate(name, kept.len);
	char *plain =
		span_starts(kept, "_Z") && kept.len <= DEMANGLE_LIMIT ? demangle(text_str(name)) : NULL;
	if (plain)
		text_set(name, span_of(plain));
	free(plain);
}

static void make_key(struct text *key, enum name_class class, struct span name)
{
	if (class == NAME_RANGE)
		span_skip(&name, ":");
	if (class == NAME_KERNEL)
		signature_key(key, name);
	else if (class != NAME_COPY || !copy_label(key, name))
		text_add_span(key, name);
}

/* Spellings that clean up to the same text share one name. */
static struct name *add_name(struct names *names, enum name_class class, struct span spelling)
{
	struct class_pool *pool = &names->classes[class];
	size_t id = strpool_add(&pool->spellings, spelling);
	if (id < pool->names.count)
		return pool->names.items[id];
	vec_add(&pool->names, NULL);
	struct text clean = {0}, key = {0};
	utf8_add_valid(&clean, spelling);
	if (class == NAME_KERNEL)
		clean_kernel_name(&clean);
	struct name *name;
	if (span_equal(text_span(&clean), spelling)) {
		make_key(&key, class, spelling);
		name = xmalloc(sizeof *name);
		*name = (struct name){.text = strpool_get(&pool->spellings, id).data,
		                      .key = strpool_intern(&names->strings, text_span(&key))};
		vec_add(&pool->owned, name);
	} else {
		name = add_name(names, class, text_span(&clean));
	}
	text_free(&clean);
	text_free(&key);
	return pool->names.items[id] = name;
}

const struct name *names_intern(struct names *names, enum name_class class, struct span text)
{
	struct class_pool *pool = &names->classes[class];
	pthread_rwlock_rdlock(&names->lock);
	size_t id = strpool_find(&pool->spellings, text);
	const struct name *name = id == NOT_FOUND ? NULL : pool->names.items[id];
	pthread_rwlock_unlock(&names->lock);
	if (name)
		return name;
	pthread_rwlock_wrlock(&names->lock);
	name = add_name(names, class, text);
	pthread_rwlock_unlock(&names->lock);
	return name;
}

static const char *add_string(struct names *names, struct span text)
{
	return strpool_intern_valid(&names->strings, text);
}

const char *names_string(struct names *names, struct span text)
{
	if (!text.len)
		return NULL;
	pthread_rwlock_wrlock(&names->lock);
	const char *string = add_string(names, text);
	pthread_rwlock_unlock(&names->lock);
	return string;
}

const struct metric *names_metric(struct names *names, struct span name, struct span label,
                                  struct span section, struct span unit)
{
	pthread_rwlock_wrlock(&names->lock);
	struct metric wanted = {
		.name = add_string(names, name),
		.label = add_string(names, label),
		.section = add_string(names, section),
		.unit = add_string(names, unit),
	};
	struct text described = {0};
	text_addf(&described, "%s\n%s", wanted.label, wanted.unit);
	size_t id = idmap_add(&names->metric_ids, KEY(wanted.name, wanted.section,
	                                              add_string(names, text_span(&described))));
	text_free(&described);
	if (id == names->metrics.count) {
		struct metric *metric = xmalloc(sizeof *metric);
		*metric = wanted;
		vec_add(&names->metrics, metric);
	}
	const struct metric *metric = names->metrics.items[id];
	pthread_rwlock_unlock(&names->lock);
	return metric;
}

bool metric_is(const struct metric *metric, const char *name, const char *unit)
{
	return (strcmp(metric->name, name) == 0 || strcmp(metric->label, name) == 0) &&
	       (!unit || strcmp(metric->unit, unit) == 0);
}
