#!/usr/bin/env bash
# The ways down from a kernel, and back up.
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/tui/tmux.bash
. "$top/tests/tui/tmux.bash"
mkdir night
cp -R "$top"/samples/{training,metrics} night

start 80x24 night
press 2 / && type_text flash_fwd && press Enter Enter
displays "a kernel's details say where they lead" "[Shapes] Launches  Timeline  Callers  Metrics"
press Enter
displays "Enter goes to its shapes" "by shape · 1 of"
exports_as_shown shapes.csv

press Escape l Enter
displays "its launches are of it alone" "Launches · 96 of"
displays "the slowest first" "Duration▼"
check "each with a start of its own" screen_matches ' [0-9]+\.[0-9]{3} ms '
exports_as_shown launches.csv

press Escape l Enter
displays "the trail leads on to the timeline" "› Timeline"
press q l Enter
displays "its callers are the tree above it" "▸ nn.Module: Block_0"
lacks "and not that above others" "backward"

press Escape l Enter
displays "its metrics are in another set" "set metrics"
displays "which has that kernel" "Metrics · 1 of 13"
press Escape Escape
displays "Esc comes back to the set that it left" "set training"

press a a / && type_text attention && press Enter Enter
displays "a category leads to its kernels" "Kernels · 2 of 11"
exports_as_shown attention.csv
press Escape a a a a / && type_text vectorized_elementwise && press Enter Enter
displays "and a template to its instances" "Kernels · 2 of 11"

press S
check "the list of sets has their totals" eventually screen_matches 'training +Kernels +261 ms'

finish
