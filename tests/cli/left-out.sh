#!/usr/bin/env bash
# Whatever a report holds is read under its real name, or else named in a note.
. "$(dirname "$0")/../show.sh"

totals=name,calls,total_ns

## Nsight Systems

sqlite3 mpi.sqlite <<'SQL'
CREATE TABLE StringIds(id, value);
INSERT INTO StringIds VALUES (1, 'cudaMemcpy_v3020'), (2, 'MPI_Allreduce'), (3, 'MPI_Waitall'),
	(4, 'cublasGemmEx'), (5, 'cudnnAddTensor'), (6, 'Wait'), (7, 'heat.f90');
CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME(start, "end", nameId);
INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (110, 120, 1);
CREATE TABLE MPI_COLLECTIVES_EVENTS(start, "end", globalTid, textId);
INSERT INTO MPI_COLLECTIVES_EVENTS VALUES (100, 1000, 1, 2), (100, 1000, 2, 2);
CREATE TABLE MPI_START_WAIT_EVENTS(start, "end", globalTid, textId, requestHandle);
INSERT INTO MPI_START_WAIT_EVENTS VALUES (2000, 2500, 1, 3, 1), (2000, 2500, 1, 3, 2);
CREATE TABLE CUBLAS_EVENTS(start, "end", globalTid, nameId);
INSERT INTO CUBLAS_EVENTS VALUES (3000, 3400, 1, 4);
CREATE TABLE CUDNN_EVENTS(start, "end", globalTid, nameId);
INSERT INTO CUDNN_EVENTS VALUES (4000, 4300, 1, 5);
CREATE TABLE CUPTI_ACTIVITY_KIND_OPENACC_OTHER(start, "end", globalTid, nameId, srcFile, lineNo);
INSERT INTO CUPTI_ACTIVITY_KIND_OPENACC_OTHER VALUES (5000, 5200, 1, 6, 7, 12);
CREATE TABLE GPU_METRICS(timestamp, value);
INSERT INTO GPU_METRICS VALUES (1, 1);
CREATE TABLE OPENGL_API(start, "end");
CREATE TABLE PROFILER_OVERHEAD(start, "end");
INSERT INTO PROFILER_OVERHEAD VALUES (1, 2);
SQL
shows "libraries' calls count once, and stay out of CUDA's total" \
	"$(lines MPI_Allreduce,2,1800, MPI_Waitall,1,500, cublasGemmEx,1,400, cudnnAddTensor,1,300, \
		Wait@heat.f90:12,1,200, cudaMemcpy,1,10,100)" api $totals,share_pct mpi.sqlite
shows "other tables with rows are named" '"not read, as profsift has no view of them: GPU_METRICS"' \
	notes message mpi.sqlite

## Nsight Compute

# table TITLE ROW...: one of the further tables of "--print-details all".
table() {
	local rule='    ---------------- ----------- ------------'
	lines '' "    Table Name : $1" "$rule" '    Metric Name      Metric Unit Metric Value' "$rule" \
		"${@:2}" "$rule"
}
{
	lines '  k (4, 1, 1)x(32, 1, 1), Context 1, Stream 7' '    Section: Compute'
	table 'Active cycles' '    ALU                        %         0.70'
	table Instructions '    ALU                        %         0.25' \
		'     (sm__inst)             inst           12'
} >all.txt
shows "a label may come again in a section's further tables" \
	"$(lines 'Compute: Active cycles,ALU,0.7' 'Compute: Instructions,ALU,0.25' \
		'Compute: Instructions,sm__inst,12')" metrics section,metric,value --long all.txt
sed '3a\    The system does not have any NVLink connections.' "$formats/ncu-details.csv" >all.csv
shows "a sentence among the rows is no lost row" 4004250 kernels total_ns all.csv
shows "but is noted" 4,info notes line,level all.csv

## rocprof

sqlite3 rocpd.db <<'SQL'
CREATE TABLE rocpd_metadata(tag, value);
CREATE TABLE kernels(start, "end", name, queue_id);
INSERT INTO kernels VALUES (10, 9000, 'late', 1), (20, 25, 'k', 1), (30, 35, 'k', 1), (40, 45, 'k', 1);
CREATE TABLE regions(category, name, start, "end", extdata);
INSERT INTO regions VALUES
	('MARKER_CORE_RANGE_API', 'roctxThreadRangeA', 10, 40, '{"message": "layer \"1\""}'),
	('MARKER_CORE_RANGE_API', 'roctxProcessRangeA', 10, 30, '{"message": "epoch"}'),
	('MARKER_CORE_API', 'plain', 50, 60, '{}'),
	('OMPT', 'omp_parallel', 1, 2, '{}'), ('OMPT', 'omp_parallel', 3, 4, '{}');
CREATE TABLE memory_allocations(start, "end");
INSERT INTO memory_allocations VALUES (1, 2);
SQL
warns "a range has its own text for a name" "rocpd.db:1: this kernel's 8.99 µs may be far too long" \
	"$(lines '"layer ""1""",30' epoch,20 plain,10)" nvtx name,total_ns rocpd.db
check_eq "other calls and tables are named once" \
	"$(lines 'not read: its calls of the kind OMPT' \
		'"not read, as profsift has no view of them: memory_allocations"')" \
	"$(cells message show notes --where level=info rocpd.db)"

# kernel_trace ROW...: rows of QUEUE,START,END.
kernel_trace() {
	lines Kind,Agent_Id,Kernel_Name,Queue_Id,Start_Timestamp,End_Timestamp "${@/#/KERNEL_DISPATCH,2,k,}"
}
kernel_trace 1,10,20 1,30,9000 1,50,60 1,70,80 1,90,100 1,110,120 >late.csv
warns "an end after those of later kernels is doubted" "late.csv:3: this kernel's" 6 \
	kernels calls late.csv
kernel_trace 1,10,20 2,30,9000 1,50,60 1,70,80 1,90,100 1,110,120 >beside.csv
shows "unless they run in another queue" 6 kernels calls beside.csv
# shellcheck disable=SC2046
kernel_trace $(seq 9000 | awk '{ print "1," $1 * 10 "," $1 * 10 + ($1 == 8000 ? 500 : 5) }') >long.csv
warns "its line is known in a long trace too" "long.csv:8001: " 9000 kernels calls long.csv

# counters ROW...: rows of DISPATCH,COUNTER,VALUE,START,END.
counters() {
	lines Agent_Id,Kernel_Name,Dispatch_Id,Counter_Name,Counter_Value,Start_Timestamp,End_Timestamp \
		"${@/#/2,k,}"
}
counters 1,WAVES,8,100,140 1,BUSY,70,100,140 1,HITS,5,200,260 1,BUSY,90,200,260 2,BUSY,20,300,310 \
	>replayed.csv
shows "a replayed dispatch is one call, with the mean time of its passes" k,2,60 \
	kernels $totals replayed.csv
shows "and their mean counters" "$(lines WAVES,8 BUSY,50 HITS,5)" \
	metrics metric,value --long replayed.csv
counters 1,WAVES,8,100,140 2,WAVES,8,150,160 1,HITS,5,200,260 2,HITS,5,300,310 >apart.csv
shows "passes that stand apart keep the first time" k,2,50 kernels $totals apart.csv
shows "which one note says" 4,info notes line,level apart.csv

finish
