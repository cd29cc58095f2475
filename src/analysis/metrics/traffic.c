#include "analysis/metrics/traffic.h"

#define L1_SECTORS(space, operation) "l1tex__t_sectors_pipe_lsu_mem_" space "_op_" operation ".sum"

enum { SECTOR_BYTES = 32 };

static double value(const struct measured_kernel *kernel, const char *name)
{
	return measure_value(kernel, name, NULL);
}

/* Someone who asks for single metrics may leave out those of local memory. */
static double sector_bytes(const struct measured_kernel *kernel, const char *name)
{
	return SECTOR_BYTES * fmax(value(kernel, name), 0);
}

bool traffic_of(const struct measured_kernel *kernel, struct traffic *traffic)
{
	double local_read = sector_bytes(kernel, L1_SECTORS("local", "ld"));
	double local_written = sector_bytes(kernel, L1_SECTORS("local", "st"));
	traffic->local_bytes = local_read + local_written;

	traffic->levels[LEVEL_L1] = (struct level_traffic){
		.read = SECTOR_BYTES * value(kernel, L1_SECTORS("global", "ld")) + local_read,
		.written = SECTOR_BYTES * value(kernel, L1_SECTORS("global", "st")) + local_written,
		.hit_pct = value(kernel, "l1tex__t_sector_hit_rate.pct"),
	};
	traffic->levels[LEVEL_L2] = (struct level_traffic){
		.read = value(kernel, "l1tex__m_xbar2l1tex_read_bytes.sum"),
		.written = value(kernel, "l1tex__m_l1tex2xbar_write_bytes.sum"),
		.hit_pct = value(kernel, "lts__t_sector_hit_rate.pct"),
	};
	traffic->levels[LEVEL_DRAM] = (struct level_traffic){
		.read = value(kernel, "dram__bytes_read.sum"),
		.written = value(kernel, "dram__bytes_write.sum"),
		.hit_pct = NAN,
	};
	traffic->dram_pct = value(kernel, "gpu__dram_throughput.avg.pct_of_peak_sustained_elapsed");

	for (size_t level = 0; level < MEMORY_LEVELS; level++)
		if (!isnan(traffic->levels[level].read) || !isnan(traffic->levels[level].written))
			return true;
	return false;
}
