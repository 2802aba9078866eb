#!/usr/bin/env bash
# Builds and starts the calibration of `tensorbench ab` and `compare`.
# shellcheck source=scripts/lib/all.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/lib/all.sh"

parse_build_options "$@"
if is_one_of --help "$@" || is_one_of -h "$@"; then
  refuse_other_options "Usage: calibrate.sh [ROW...] [--verdicts N] [--out DIR] [options]" \
    "Measures the false alarms and the power of ab and compare on this machine, as Markdown." \
    "Rows: ab-same ab-busy ab-10 ab-5 compare-same compare-2x placement (default: all)." \
    "Each takes at least N verdicts (default: 200). DIR keeps the runs."
fi
set_up
build_projects driver
folder=$(build_folder driver)
cmake --build "$folder" --target calibrate >>"$folder/build.log" 2>&1 ||
  refuse "the calibration, which needs OpenMP, failed to build; its log is $folder/build.log"
exec "$folder/_bin/calibrate" "${other_options[@]}"
