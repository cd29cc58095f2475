-- Synthetic: two ranks of a training job take four steps of 1000 ns. Each calls its own GPU 0.
-- The backward pass is launched from a second thread, and rank 51 comes late to the all-reduce.
CREATE TABLE StringIds (id INTEGER PRIMARY KEY, value TEXT);
INSERT INTO StringIds VALUES (1, 'gemm'), (2, 'grad'), (3, 'ncclAllReduce'),
	(4, 'cudaLaunchKernel_v7000'), (5, 'cudaMemcpyAsync_v3020');
CREATE TABLE TARGET_INFO_GPU (id, name);
INSERT INTO TARGET_INFO_GPU VALUES (0, 'Display GPU'), (1, 'Test GPU'), (2, 'Test GPU');
CREATE TABLE TARGET_INFO_CUDA_DEVICE (gpuId, cudaId, pid);
INSERT INTO TARGET_INFO_CUDA_DEVICE VALUES (1, 0, 50), (2, 0, 51);

CREATE TEMP TABLE steps AS
	WITH step(n) AS (VALUES (1), (2), (3), (4)), process(p) AS (VALUES (50), (51))
	SELECT n, p, n * 1000 AS at, p << 24 AS pid, (p << 24) + p AS tid, n * 10 AS id
	FROM step, process;

CREATE TABLE NVTX_EVENTS (start, end, eventType, text, domainId, globalTid);
INSERT INTO NVTX_EVENTS
	SELECT at, at + 1000, 59, 'step ' || n, 0, tid FROM steps
	UNION ALL SELECT at, at + 100, 59, 'load', 0, tid FROM steps
	UNION ALL SELECT at + 100, at + 300, 59, 'forward', 0, tid FROM steps
	UNION ALL SELECT at + 300, at + 600, 59, 'backward', 0, tid FROM steps;

CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME (start, end, nameId, globalTid, correlationId);
INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME
	SELECT at + 80, at + 90, 5, tid, id + 1 FROM steps
	UNION ALL SELECT at + 110, at + 120, 4, tid, id + 2 FROM steps
	UNION ALL SELECT at + 310, at + 320, 4, tid + 9, id + 3 FROM steps
	UNION ALL SELECT at + 330, at + 340, 4, tid + 9, id + 4 FROM steps;

CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start, end, deviceId, streamId, demangledName, globalPid,
	correlationId);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL
	SELECT at + 160, at + 360, 0, 7, 1, pid, id + 2 FROM steps
	UNION ALL SELECT at + 360, at + 760, 0, 7, 2, pid, id + 3 FROM steps
	UNION ALL SELECT at + 600 + (p - 50) * 250, at + 950, 0, 8, 3, pid, id + 4 FROM steps;

-- The first step's batch is in pageable memory, and the others in pinned.
CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY (start, end, deviceId, streamId, copyKind, bytes, srcKind,
	dstKind, globalPid, correlationId);
INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY
	SELECT at + 100, at + 150, 0, 7, 1, 64, n > 1, 2, pid, id + 1 FROM steps;
