# shellcheck shell=bash
# What the tests of the views share. Source it after lib.sh.

# So that paths in the output do not depend on where the sources are. The traced job has tests of
# its own, and would lead every table.
# shellcheck disable=SC2154 # lib.sh sets it
cp -R "$top/samples" samples
chmod -R u+w samples
rm -r samples/{training,kernels}

# rounded DIGITS: copies CSV, with every fraction cut to that many significant digits.
rounded() {
	awk -F, -v OFS=, -v format="%.$1g" '{
		for (i = 1; i <= NF; i++)
			if ($i ~ /^-?[0-9]+\.[0-9]+(e.*)?$/)
				$i = sprintf(format, $i)
		print
	}'
}

# check_cells DESCRIPTION COLUMNS ARGUMENT...: standard input holds the rows, to 7 digits.
check_cells() {
	local want
	want=$(cat)
	check_eq "$1" "$want" "$(cells "${@:2}" </dev/null | rounded 7)"
}

# make_summary FILE [NAME TOTAL_NS CALLS]...: a kernel summary as nsys writes it.
make_summary() {
	local file=$1
	shift
	mkdir -p "$(dirname "$file")"
	echo 'Time (%),Total Time (ns),Instances,Avg (ns),Med (ns),Min (ns),Max (ns),StdDev (ns),Name' \
		>"$file"
	while (($#)); do
		echo "1.0,$2,$3,$(($2 / $3)).0,$(($2 / $3)).0,$(($2 / $3)),$(($2 / $3)),0.0,\"$1\""
		shift 3
	done >>"$file"
}

# make_nvprof_metrics FILE [KERNEL CALLS METRIC VALUE]...
make_nvprof_metrics() {
	local file=$1
	shift
	printf '%s\n' '==7== Profiling application: ./bench' '==7== Profiling result:' \
		'==7== Metric result:' \
		'"Device","Kernel","Invocations","Metric Name","Metric Description","Min","Max","Avg"' >"$file"
	while (($#)); do
		echo "\"Tesla P100 (0)\",\"$1\",$2,\"$3\",\"About $3\",$4,$4,$4"
		shift 4
	done >>"$file"
}

# make_layers: two benchmarks, one of them without its backward file.
make_layers() {
	make_nvprof_metrics fwd_pool_2d_metrics.csv \
		'void dnn::pool_fw<float>(float*)' 1 inst_executed 9000 \
		'void dnn::pool_fw<float>(float*)' 1 ipc 1.500000 \
		'void dnn::pool_fw<float>(float*)' 1 achieved_occupancy 0.750000 \
		'void dnn::pool_fw<float>(float*)' 1 stall_sync 25.000000% \
		'void dnn::pool_fw<float>(float*)' 1 stall_inst_fetch 75.000000% \
		'fill(float*)' 4 inst_executed 10 \
		'fill(float*)' 4 ipc 0.250000 \
		'fill(float*)' 4 stall_other 100.000000%
	make_nvprof_metrics bwd_pool_2d_metrics.csv \
		'void dnn::pool_bw<float>(float*)' 1 ipc 2.000000 \
		'void dnn::pool_bw<float>(float*)' 1 dram_utilization '"Mid (5)"' \
		'void dnn::pool_bw<float>(float*)' 1 stall_texture 100.000000%
	make_nvprof_metrics fwd_fc_metrics.csv 'gemm(float*)' 2 ipc 3.000000
}

# make_sweep_log FILE [GIB_PER_S]: without a speed, the run failed.
make_sweep_log() {
	local op=Read
	[[ ${1##*/} == read* ]] || op=Write
	mkdir -p "$(dirname "$1")"
	if [[ ${2:-} ]]; then
		printf '%s\n' "Task $op Speed = 99.0 GB/sec" "E2E $op Latency = 0.1 sec" \
			"E2E $op Speed = $2 GB/sec"
	fi >"$1"
}

# make_history FILE: two kernels over three commits.
make_history() {
	cat >"$1" <<-END
		commit,kernel,throughput,throughput_dev,rec_throughput,rec_throughput_dev
		aaaaaaaaaaaa,fit,200,2,0.005,0.0001
		aaaaaaaaaaaa,seed,500,5,0.002,0.0001
		bbbbbbbbbbbb,fit,200,2,0.005,0.0001
		bbbbbbbbbbbb,seed,500,5,0.002,0.0001
		cccccccccccc,fit,125,2,0.008,0.0002
		cccccccccccc,seed,500,5,0.002,0.0001
	END
}
