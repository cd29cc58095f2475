/* The SQLite file that "nvprof -o" writes. */
#include "readers/formats.h"
#include "readers/lookup.h"
#include "readers/nvprof/markers.h"

#define ACTIVITY "CUPTI_ACTIVITY_KIND_"

/* The file stores only these callback ids. */
static const char *const runtime_calls[] = {
	[3] = "cudaGetDeviceCount",
	[4] = "cudaGetDeviceProperties",
	[8] = "cudaConfigureCall",
	[9] = "cudaSetupArgument",
	[10] = "cudaGetLastError",
	[11] = "cudaPeekAtLastError",
	[13] = "cudaLaunch",
	[14] = "cudaFuncSetCacheConfig",
	[15] = "cudaFuncGetAttributes",
	[16] = "cudaSetDevice",
	[17] = "cudaGetDevice",
	[20] = "cudaMalloc",
	[21] = "cudaMallocPitch",
	[22] = "cudaFree",
	[23] = "cudaMallocArray",
	[24] = "cudaFreeArray",
	[25] = "cudaMallocHost",
	[26] = "cudaFreeHost",
	[27] = "cudaHostAlloc",
	[28] = "cudaHostGetDevicePointer",
	[30] = "cudaMemGetInfo",
	[31] = "cudaMemcpy",
	[32] = "cudaMemcpy2D",
	[33] = "cudaMemcpyToArray",
	[39] = "cudaMemcpyToSymbol",
	[40] = "cudaMemcpyFromSymbol",
	[41] = "cudaMemcpyAsync",
	[44] = "cudaMemcpy2DAsync",
	[47] = "cudaMemcpyToSymbolAsync",
	[48] = "cudaMemcpyFromSymbolAsync",
	[49] = "cudaMemset",
	[50] = "cudaMemset2D",
	[51] = "cudaMemsetAsync",
	[52] = "cudaMemset2DAsync",
	[55] = "cudaBindTexture",
	[58] = "cudaUnbindTexture",
	[123] = "cudaThreadExit",
	[126] = "cudaThreadSynchronize",
	[129] = "cudaStreamCreate",
	[130] = "cudaStreamDestroy",
	[131] = "cudaStreamSynchronize",
	[132] = "cudaStreamQuery",
	[133] = "cudaEventCreate",
	[134] = "cudaEventCreateWithFlags",
	[135] = "cudaEventRecord",
	[136] = "cudaEventDestroy",
	[137] = "cudaEventSynchronize",
	[138] = "cudaEventQuery",
	[139] = "cudaEventElapsedTime",
	[140] = "cudaMalloc3D",
	[144] = "cudaMemcpy3D",
	[145] = "cudaMemcpy3DAsync",
	[147] = "cudaStreamWaitEvent",
	[151] = "cudaPointerGetAttributes",
	[152] = "cudaHostRegister",
	[153] = "cudaHostUnregister",
	[155] = "cudaDeviceEnablePeerAccess",
	[160] = "cudaMemcpyPeer",
	[161] = "cudaMemcpyPeerAsync",
	[164] = "cudaDeviceReset",
	[165] = "cudaDeviceSynchronize",
	[198] = "cudaStreamCreateWithFlags",
	[200] = "cudaDeviceGetAttribute",
	[201] = "cudaStreamDestroy",
	[202] = "cudaStreamCreateWithPriority",
	[206] = "cudaMallocManaged",
	[211] = "cudaLaunchKernel",
	[252] = "cudaMemPrefetchAsync",
	[254] = "cudaMemAdvise",
	[269] = "cudaLaunchCooperativeKernel",
	[273] = "cudaFuncSetAttribute",
	[311] = "cudaGraphLaunch",
};

/* Of srcKind and dstKind. */
enum { UNKNOWN_KIND = 0, PAGEABLE_KIND = 1 };

static const char *const copy_kinds[] = {"Unknown", "HtoD", "DtoH", "HtoA", "AtoH", "AtoA",
                                         "AtoD",    "DtoA", "DtoD", "HtoH", "PtoP"};

struct timeline {
	struct database *database;
	struct recorder recorder;
	struct lookup strings, gpus;
	struct name_cache *names;
	struct text name;
	struct event first_call; /* without a name until there is one */
};

static void read_devices(struct timeline *timeline)
{
	struct cursor *cursor = database_select(timeline->database, ACTIVITY "DEVICE",
	                                        (const char *[]){"id", "name", NULL});
	while (cursor_next(cursor)) {
		const struct lookup_entry *name =
			lookup_find(&timeline->strings, cursor_integer(cursor, 1));
		if (name)
			lookup_add(&timeline->gpus, cursor_integer(cursor, 0), span_of(name->text));
	}
}

static void read_kernels(struct timeline *timeline, const char *table)
{
	static const char *const columns[] = {
		"start", "end",    "name",   "deviceId", "streamId",      "gridX", "gridY",
		"gridZ", "blockX", "blockY", "blockZ",   "correlationId", NULL};
	struct names *names = timeline->names->names;
	for (struct cursor *cursor = database_select(timeline->database, table, columns);
	     cursor_next(cursor);) {
		struct event event =
			event_of(EVENT_KERNEL, lookup_name(&timeline->strings, names, NAME_KERNEL,
		                                       cursor_integer(cursor, 2)));
		event.device = lookup_device(&timeline->gpus, names, cursor_integer(cursor, 3));
		event.stream = cursor_integer(cursor, 4);
		event.label.shape = cursor_shape(cursor, 5);
		event.id = cursor_integer(cursor, 11);

		if (!event.label.name)
			cursor_reject(cursor, "its name is not in StringTable");
		else if (cursor_times(cursor, &event))
			recorder_add(&timeline->recorder, &event);
	}
}

static void read_copies(struct timeline *timeline, const char *table, bool fills)
{
	static const char *const columns[] = {"start",    "end",      "copyKind",      "bytes",
	                                      "deviceId", "streamId", "correlationId", "srcKind",
	                                      "dstKind",  NULL};
	for (struct cursor *cursor = database_select(timeline->database, table, columns);
	     cursor_next(cursor);) {
		size_t kind = (size_t)cursor_integer(cursor, 2);
		text_set(&timeline->name, span_of(fills ? "[CUDA memset]" : ""));
		if (!fills)
			text_addf(&timeline->name, "[CUDA memcpy %s]",
			          copy_kinds[kind < ARRAY_LEN(copy_kinds) ? kind : 0]);
		struct event event = event_of(
			EVENT_COPY, cached_name(timeline->names, NAME_COPY, text_span(&timeline->name)));
		event.label.bytes = cursor_real(cursor, 3);
		event.device =
			lookup_device(&timeline->gpus, timeline->names->names, cursor_integer(cursor, 4));
		event.stream = cursor_integer(cursor, 5);
		event.id = cursor_integer(cursor, 6);
		event.label.paging = cursor_paging(cursor, 7, PAGEABLE_KIND, UNKNOWN_KIND);

		if (event.label.bytes < 0)
			cursor_reject(cursor, "its size is negative");
		else if (cursor_times(cursor, &event))
			recorder_add(&timeline->recorder, &event);
	}
}

static void read_calls(struct timeline *timeline, const char *table, bool runtime)
{
	static const char *const columns[] = {"start",    "end",           "cbid", "processId",
	                                      "threadId", "correlationId", NULL};
	for (struct cursor *cursor = database_select(timeline->database, table, columns);
	     cursor_next(cursor);) {
		int64_t id = cursor_integer(cursor, 2);
		text_set(
			&timeline->name,
			span_of(runtime && (size_t)id < ARRAY_LEN(runtime_calls) ? runtime_calls[id] : NULL));
		if (!timeline->name.len)
			text_addf(&timeline->name, "CUDA %s call %lld", runtime ? "runtime" : "driver",
			          (long long)id);
		struct event event = event_of(
			EVENT_CALL, cached_name(timeline->names, NAME_PLAIN, text_span(&timeline->name)));
		event.process = cursor_integer(cursor, 3);
		event.thread = nvprof_thread(cursor_integer(cursor, 4));
		event.id = cursor_integer(cursor, 5);
		if (!cursor_times(cursor, &event))
			continue;

		recorder_add(&timeline->recorder, &event);
		if (!timeline->first_call.label.name || event.start < timeline->first_call.start)
			timeline->first_call = event;
	}
}

static bool read_timeline(const struct source *source, struct database *database)
{
	if (!database_has_table(database, "StringTable"))
		return false;
	struct timeline timeline = {.database = database, .names = source->name_cache};
	struct origin origin = source_origin(source, TOOL_NVPROF, FORM_DATABASE);
	origin.traced = true;
	origin.abilities = CAN_SHAPE | CAN_LAUNCH | CAN_WINDOW;
	source_start_recorder(source, &timeline.recorder, &origin);
	timeline.recorder.clock = TIME_ABSOLUTE;
	lookup_load(&timeline.strings, database, "StringTable", "_id_", "value");
	read_devices(&timeline);
	read_kernels(&timeline, ACTIVITY "CONCURRENT_KERNEL");
	read_kernels(&timeline, ACTIVITY "KERNEL");
	read_copies(&timeline, ACTIVITY "MEMCPY", false);
	read_copies(&timeline, ACTIVITY "MEMCPY2", false);
	read_copies(&timeline, ACTIVITY "MEMSET", true);
	read_calls(&timeline, ACTIVITY "RUNTIME", true);
	read_calls(&timeline, ACTIVITY "DRIVER", false);
	nvprof_record_ranges(&timeline.recorder, database, &timeline.strings);

	/* No thread has its process's id here, so the main one is that which first used CUDA. */
	const struct event *first = &timeline.first_call;
	if (first->label.name && recorder_keeps_events(&timeline.recorder))
		trace_thread(&timeline.recorder.events, first->process, first->thread)->is_main = true;

	struct cursor *metrics =
		database_select(database, ACTIVITY "METRIC", (const char *[]){"id", NULL});
	if (cursor_next(metrics)) {
		report_info(source->report, 0,
		            "its metrics are stored without names; to see them, run: nvprof --csv -i FILE");
		cursor_stop(metrics);
	}
	recorder_finish(&timeline.recorder);
	lookup_free(&timeline.strings);
	lookup_free(&timeline.gpus);
	text_free(&timeline.name);
	return true;
}

const struct database_format nvprof_database_format = {.name = "nvprof SQLite file",
                                                       .read = read_timeline};
