#include "jobs/bench/ncu.h"

#include <unistd.h>

#include "base/os/path.h"
#include "base/os/process.h"
#include "jobs/bench/words.h"

static const struct symptom symptoms[] = {
	{.sign = "ERR_NVGPUCTRPERM",
     .advice = "You have no permission for the GPU's counters. Run ncu as root (--wrapper "
               "'sudo -n'), or ask an administrator to load the nvidia module with "
               "NVreg_RestrictProfilingToAdminUsers=0.",
     .hopeless = true},
	{.sign = "failed to connect to the CUDA driver",
     .advice = "ncu found no usable GPU driver. Run on a machine with an NVIDIA GPU, or reach one "
               "with --wrapper, as in --wrapper 'srun -G1'.",
     .hopeless = true},
	{.sign = "driver is not compatible with Nsight Compute",
     .advice = "This ncu does not suit the GPU driver. Name one that does with --ncu.",
     .hopeless = true},
	{.sign = "driver resource was unavailable",
     .advice = "Another tool holds the GPU's counters. Stop it, or pause DCGM with "
               "'dcgmi profile --pause'."},
	{.sign = "No kernels were profiled",
     .advice = "The program launched no kernel. Check its arguments, that it was built with CUDA "
               "for this GPU (-D, --cc), and that it can see a GPU (--wrapper)."},
	{0},
};

static const char *ncu_name(const struct bench_options *options)
{
	return options->ncu ? options->ncu : "ncu";
}

static void start_command(struct strings *command, const struct bench_options *options)
{
	strings_add_all(command, &options->wrapper);
	strings_add(command, ncu_name(options));
}

bool ncu_check(const struct bench_options *options, const char *log, struct error *err)
{
	const struct strings *wrapper = &options->wrapper;
	if (wrapper->count && !process_is_installed(wrapper->items[0]))
		return fail(err, "cannot find the wrapper '%s'", wrapper->items[0]);
	if (process_is_installed(ncu_name(options)))
		return true;
	if (!wrapper->count)
		return fail(err, "cannot find %s; put Nsight Compute on PATH, or name it with --ncu",
		            ncu_name(options));

	/* A login node often lacks what the compute nodes have. */
	bench_say("Looking for %s through the wrapper\n", ncu_name(options));
	struct strings command = {0};
	start_command(&command, options);
	strings_add(&command, "--version");
	struct step step = {.log = log};
	bool found = step_run(&step, &command, err);
	strings_free(&command);
	if (found)
		return true;

	bench_say("  failed: %s\n", err->message);
	return fail(err, "cannot find %s, here or through the wrapper; name it with --ncu",
	            ncu_name(options));
}

/* The report takes the program's name, which becomes that of its set. */
static char *export_name(const char *folder, const char *program)
{
	/* ncu expands macros such as %p in this name. */
	static const struct placeholder escapes[] = {{.name = "%", .value = "%%"}, {0}};
	char *path = xasprintf("%s/%s.ncu-rep", folder, path_base(program));
	char *escaped = word_fill(path, escapes);
	free(path);
	return escaped;
}

/* ncu refuses an option that is given twice. */
static bool chooses_clock(const struct strings *arguments)
{
	vec_each(word, arguments)
		if (span_starts(span_of(*word), "--clock"))
			return true;
	return false;
}

bool ncu_profile(struct step *step, const struct bench_options *options,
                 const struct strings *program, const char *folder, struct error *err)
{
	if (!step->dry_run && !path_make_folders(folder, err))
		return false;

	struct strings command = {0};
	start_command(&command, options);
	command_add(&command, "--import-source", "no", "--section", "LaunchStats", "--section",
	            "Occupancy", "--metrics", "gpu__time_duration.sum", NULL);
	/* The default became "boost" in 2026.1, which a history would show as a gain. */
	if (!chooses_clock(&options->ncu_arguments))
		command_add(&command, "--clock-control", "base", NULL);
	strings_add_all(&command, &options->ncu_arguments);
	command_add(&command, "-f", "-o", NULL);
	vec_add(&command, export_name(folder, program->items[0]));
	strings_add_all(&command, program);

	step->symptoms = symptoms;
	bool profiled = step_run(step, &command, err);

	/* With no kernel to profile, ncu writes nothing and still succeeds. */
	bool empty = !step->dry_run && rmdir(folder) == 0;
	if (profiled && empty)
		profiled = step_fail(step, &command, "exit status 0, but no report", err);

	strings_free(&command);
	return profiled;
}
