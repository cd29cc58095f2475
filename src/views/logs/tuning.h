/*
 * tuning.h - the options that narrow the candidates to those of one problem.
 */
#ifndef PROFSIFT_VIEWS_LOGS_TUNING_H
#define PROFSIFT_VIEWS_LOGS_TUNING_H

#include "views/view.h"

extern const struct view_option problem_option, problem_file_option, problem_line_option;

#endif
