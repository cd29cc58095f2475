#!/usr/bin/env bash
# The stand-ins for well-known scripts.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/views/setup.sh
. "$top/tests/data/views/setup.sh"

# check_file DESCRIPTION FILE: standard input is what it holds.
check_file() {
	check_eq "$1" "$(cat)" "$(<"$2")"
}

# The runs have a gap, the name has an underscore, and one report is empty.
reports=study/reports
make_summary "$reports/report1_my_app_gpukernsum.csv" 'b(int, int)' 300 1 'a()' 100 1
make_summary "$reports/report3_my_app_gpukernsum.csv" 'c()' 7 1 'b(int, int)' 401 1
: >"$reports/report3_my_app_cudaapisum.csv"
printf '%s\n' 'Total,Operations,Average,Minimum,Maximum,Operation' \
	'1.501,1,1.501,1.501,1.501,[CUDA memcpy HtoD]' >"$reports/report1_my_app_gpumemsizesum.csv"
check_status "selectnsys" 0 "$PROFSIFT" compat selectnsys -i "$reports"
check_eq "writes a file for each report that there is" "study_kernel_time.csv study_memsize.csv" \
	"$(echo study_*)"
check_file "with means in order of first appearance" study_kernel_time.csv <<-END
	,Name,Kenerl Time (ns)
	0,"b(int, int)",350.5
	1,a(),100.0
	2,c(),7.0
	3,sum_above,457.5
END
check_contains "and sizes in the input's unit" "0,[CUDA memcpy HtoD],1.501" study_memsize.csv
make_summary "$reports/report1_other_gpukernsum.csv" 'z()' 5 1
refuses "choose a program with -e: my_app, other" compat selectnsys -i "$reports"
"$PROFSIFT" compat selectnsys --report-path "$reports" -e other -o chosen 2>err
check_contains "-e and -o" "0,z(),5.0" chosen_kernel_time.csv
refuses "absent is not a folder" compat selectnsys -i absent
refuses "needs -i DIR" compat selectnsys

printf '%s\n' './out/conv_driver.exe conv -n 2' 'kernel:igemm_a' 'kernel:igemm_b' \
	'min cost:0.040ms, tflops:1.000(1.00%)' 'kernel_name:' \
	$'selected cost:10000000.000ms, tflops:0.000(0.00%)\r' 'selected kernel:igemm_a' \
	'  fastest: [0]igemm_b, cost:0.060ms, tflops:2.500(5.00%)' 'kernel:igemm_c' \
	>fwd_fp32_nhwc_models.log
printf 'kernel_name:igemm_c' >>fwd_fp32_nhwc_models.log
check_status "conv-log --names" 0 "$PROFSIFT" compat conv-log --names
check_file "lists the first problem's kernels" out <<<$'\t"igemm_a",\n\t"igemm_b",'
check "and writes no file" test ! -e wrw_model.csv
check_status "conv-log" 0 "$PROFSIFT" compat conv-log
check_file "prints in file order" out <<<$'\ndriver_cost=10000000.0\nigemm_a\ndriver_cost=2.5\nigemm_c'
check_file "and saves four lists" wrw_model.csv <<<$'2.5\n10000000.0\n\nigemm_c\nigemm_a'
refuses "one of the inputs" compat conv-log -o ./fwd_fp32_nhwc_models.log
refuses "absent.log" compat conv-log absent.log

make_sweep_log sweep/read_block_overlap_t1_p2_d128_bs1G.txt 2.5
make_sweep_log sweep/read_block_overlap_t1_p2_d32_bs256K.txt 1.0
make_sweep_log sweep/read_block_overlap_ftd1_d32_bs1M_p8.txt
check_status "nvme-stats" 0 "$PROFSIFT" compat nvme-stats --log_dir sweep --metric read_speed
check_file "orders by the name's fields, also of mixed namings" out <<-END
	Parsing aio statistics
	args = Namespace(log_dir='sweep', metric='read_speed')
	('read', 'block', 'overlap', 1, 2, 32, 262144) = 1.0
	('read', 'block', 'overlap', 1, 2, 128, 1073741824) = 2.5
	('read', 'block', 'overlap', 'ftd1', 32, 1048576, 8) = None
END
refuses "holds no write logs" compat nvme-stats --logdir sweep --metric write_speed
refuses "read_speed or write_speed" compat nvme-stats --log_dir sweep --metric speed

make_layers
check_status "nvprof-plots" 0 "$PROFSIFT" compat nvprof-plots ./fwd_*.csv ./bwd_*.csv
check_eq "charts what the files have" \
	"dram_utilization.pdf ipc.pdf stall_reason_bwd_pool_2d.pdf stall_reason_fwd_pool_2d.pdf" \
	"$(echo *.pdf)"
check_contains "notes a metric that they lack" "no chart for alu_fu_utilization" err
check_contains "a missing partner" "bwd_fc: there is no such file" err
check_contains "and a poor choice" "its last kernel, fill, but the busiest is pool_fw" err
"$PROFSIFT" compat nvprof-plots --kernel busiest ./fwd_*.csv 2>err
check "--kernel busiest chooses another" test -s achieved_occupancy.pdf

finish
