/*
 * slurm.h - a job array, through Slurm's own commands.
 */
#ifndef PROFSIFT_JOBS_DIGEST_SLURM_H
#define PROFSIFT_JOBS_DIGEST_SLURM_H

#include "base/error.h"
#include "base/vec.h"

enum task_stage { TASK_WAITING, TASK_RUNNING, TASK_ENDED };

struct slurm_task {
	enum task_stage stage;
	const char *ending; /* static, as "timed out"; NULL unless Slurm has said */
};

/* It owns its strings and tasks. */
struct slurm_array {
	char *id;
	char *cluster; /* NULL for the local one */
	VEC(struct slurm_task) tasks;
};

/* Everything in it is borrowed. */
struct slurm_submission {
	const char *name;
	const char *script;
	const char *log_prefix; /* a task's log is this, its index and ".log" */
	size_t task_count;
	const struct strings *options; /* the user's, for sbatch */
};

/* Fails if there is no sbatch, or if one of the user's options would undo ours. */
bool slurm_check(const struct strings *options, struct error *err);

/* The most tasks that the site allows an array, or SIZE_MAX if it does not say. */
size_t slurm_array_limit(void);

/* A stop signal does not interrupt this, so that a job never starts without its id being known. */
bool slurm_submit(const struct slurm_submission *submission, struct slurm_array *array,
                  struct error *err);

/* Brings the tasks up to date. After a failure they are as they were. */
bool slurm_poll(struct slurm_array *array, struct error *err);

bool slurm_cancel(const struct slurm_array *array, struct error *err);
size_t slurm_count(const struct slurm_array *array, enum task_stage stage);
void slurm_array_free(struct slurm_array *array);

#endif
