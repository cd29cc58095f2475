#!/usr/bin/env bash
# The lines above the Overview, and tab 0.
. "$(dirname "$0")/../lib.sh"
. "$top/tests/tui/tmux.bash"
cp -R "$top/samples" samples

start 80x24 samples/training
looks_like answer "DataLoader"

press 0
looks_like findings "Findings · "
exports_as_shown findings.csv

press Enter
displays "Enter opens the evidence" "Idle time"
press Escape Down Enter
displays "of the cursor's finding" "late"
press Enter
displays "whose first row is the late rank" "› rank 2"
press Escape
press Escape
displays "Esc comes back" "Findings · "

start 100x24 --set '^training$' samples
displays "the other findings have their key" "[0] 1 more"
displays "the lines are of the set on show" "DataLoader"
press ,
lacks "and go with it" "DataLoader"

start 80x24 samples/baseline
displays "sums are called that" "Summed GPU time"
press 0
displays "without findings, it says what to capture" "capture a timeline"

start 40x10 samples/training
displays "a small screen keeps its room for the table" "Kernels"
press 0
displays "and shows a finding" "a step"

finish
