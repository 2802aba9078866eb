#!/usr/bin/env bash
# Configures and builds. It installs nothing: setup.sh does that.
set -euo pipefail
# shellcheck source=scripts/lib/build.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/lib/build.sh"

parse_build_options "$@"
refuse_other_options "Usage: build.sh [options]" "Builds the driver and the benchmark programs."
build_projects "${only[@]}"
