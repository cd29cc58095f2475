#!/usr/bin/env bash
# DeepSpeed's NVMe sweeps.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/data/views/setup.sh
. "$top/tests/data/views/setup.sh"

make_sweep_log names/read_single_overlap_t2_p4_d32_bs256K.txt 2.0
make_sweep_log names/write_block_sequential_ftd1_d8_bs1M_p8.txt 5e-01
make_sweep_log names/read_gds__overlap_t2_p4_d128_bs1G.txt
check_cells "three namings; GB is 2^30 bytes, and a failed run keeps its row" \
	op,submit,overlap,processes,threads,queue_depth,block_bytes,bytes_per_s,status show nvme names <<-END
		read,,overlap,,2,128,1073741824,,failed
		read,single,overlap,2,4,32,262144,2147483648,ok
		write,block,sequential,1,8,8,1048576,536870912,ok
	END
check_golden nvme/names.txt "$PROFSIFT" show nvme names
refuses "no read log and write log" show nvme --recommend names

# The best read, the best write and the best sum are three different settings.
while read -r settings read write; do
	make_sweep_log "sweep/reads/read_$settings.txt" "$read"
	make_sweep_log "sweep/writes/write_$settings.txt" "$write"
done <<-END
	block_overlap_ftd1_d32_bs1M_p1 7.0 1.0
	single_sequential_ftd1_d16_bs2M_p8 6.0 3.5
	block_overlap_ftd1_d32_bs8M_p8 2.0 4.0
	block_overlap_ftd1_d64_bs8M_p8 20.0
END
check_golden nvme/recommend.json "$PROFSIFT" show nvme --recommend sweep 2>err
check_contains "the pair's speeds are stated" "read 6.00 GiB/s, write 3.50 GiB/s" err
check_contains "and so is the incomplete pair" "2 logs skipped" err
refuses "does not go with --recommend" show nvme --recommend --where 'threads<8' sweep
refuses "does not apply" show kernels --recommend sweep

finish
