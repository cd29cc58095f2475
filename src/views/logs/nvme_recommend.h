/*
 * nvme_recommend.h - the best settings of an NVMe sweep.
 */
#ifndef PROFSIFT_VIEWS_LOGS_NVME_RECOMMEND_H
#define PROFSIFT_VIEWS_LOGS_NVME_RECOMMEND_H

#include "views/view.h"

/*
 * Appends DeepSpeed's "aio" block for the read and write pair with the highest sum of speeds.
 * Remarks say how fast that is, and what had to be passed over.
 */
bool nvme_recommend(const struct scope *scope, struct text *json, struct strings *remarks,
                    struct error *err);

#endif
