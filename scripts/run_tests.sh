#!/usr/bin/env bash
# Sets up, builds, and runs every test.
# shellcheck source=scripts/lib/all.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/lib/all.sh"

parse_build_options "$@"
refuse_other_options "Usage: run_tests.sh [options]" "Sets up, builds, and runs every test."
with_tests=true
set_up
build_projects "${only[@]}"

failed=()
for project in common "${only[@]}"; do
  say "== $project"
  folder=$(build_folder "$project")
  ctest --test-dir "$folder" --output-on-failure --no-tests=error --timeout 900 \
    --parallel "$(nproc)" ||
    failed+=("$project")
  # ctest shows neither why a test was skipped nor the test cases that were skipped inside one.
  grep -ahE -A 2 'SKIPPED:|skipped: ' "$folder/Testing/Temporary/LastTest.log" |
    grep -aiE 'skipped: |no (gpu|browser|driver|locale)|chromium' | sort -u || true
done
if ((${#failed[@]})); then
  say "error: tests failed in: ${failed[*]}"
  exit 1
fi
say "All tests passed."
