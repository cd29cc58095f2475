-- Synthetic: two processes on a GPU each, three steps, and every kind of event that is read.
-- The second process reuses the first one's correlation ids, and its last step never ends.
CREATE TABLE StringIds (id INTEGER PRIMARY KEY, value TEXT);
INSERT INTO StringIds VALUES
	(1, 'void gemm<float>(float *)'), (2, 'void gemm<double>(double *)'), (3, 'ncclAllReduce()'),
	(4, 'cudaLaunchKernel_v7000'), (5, 'cudaMemcpyAsync_v3020'), (6, 'poll'), (7, 'backward');
CREATE TABLE TARGET_INFO_GPU (id, name);
INSERT INTO TARGET_INFO_GPU VALUES (0, 'Test GPU'), (1, 'Test GPU');

CREATE TEMP TABLE steps AS
	WITH step(n) AS (VALUES (0), (1), (2)), process(p) AS (VALUES (1), (2))
	SELECT n, p, 1000 + n * 2000 + p * 10 AS at, p << 24 AS pid, (p << 24) + 1 AS tid, n * 10 AS id
	FROM step, process;

CREATE TABLE NVTX_EVENTS (start, end, eventType, text, textId, domainId, globalTid);
INSERT INTO NVTX_EVENTS
	SELECT at, CASE WHEN n < 2 OR p = 1 THEN at + 900 END, 59, 'step', NULL, 0, tid FROM steps
	UNION ALL SELECT at + 250, at + 450, 59, NULL, 7, 0, tid FROM steps WHERE n > 0;

CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME (start, end, nameId, globalTid, correlationId);
INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME
	SELECT at + 10, at + 40 + n, 5, tid, id + 1 FROM steps
	UNION ALL SELECT at + 100, at + 120, 4, tid, id + 2 FROM steps
	UNION ALL SELECT at + 300, at + 315 + p, 4, tid, id + 3 FROM steps
	UNION ALL SELECT at + 950, at + 960, 4, tid, id + 4 FROM steps;

CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start, end, deviceId, streamId, demangledName, globalPid,
	correlationId, gridX, gridY, gridZ, blockX, blockY, blockZ);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL
	SELECT at + 200, at + 600 + 30 * n, p - 1, 7, 1, pid, id + 2, 4 + 4 * (n % 2), 1, 1, 32, 1, 1
		FROM steps
	UNION ALL SELECT at + 500, at + 1100 + 70 * p, p - 1, 8, 2, pid, id + 3, 8, 2, 1, 64, 1, 1
		FROM steps
	UNION ALL SELECT at + 1400, at + 1700 - 70 * p, p - 1, 7, 3, pid, id + 4, 1, 1, 1, 32, 1, 1
		FROM steps;

CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY
	(start, end, deviceId, streamId, copyKind, bytes, globalPid, correlationId);
INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY
	SELECT at + 50, at + 250, p - 1, 9, 1 + n / 2, 4096 * (n + 1), pid, id + 1 FROM steps;
CREATE TABLE CUPTI_ACTIVITY_KIND_MEMSET
	(start, end, deviceId, streamId, bytes, globalPid, correlationId);
INSERT INTO CUPTI_ACTIVITY_KIND_MEMSET VALUES (100, 140, 0, 7, 512, 1 << 24, 99);

CREATE TABLE OSRT_API (start, end, eventClass, nameId, globalTid);
INSERT INTO OSRT_API SELECT at + 600, at + 800 + n, 27, 6, tid FROM steps;
