#!/usr/bin/env bash
# Configures and builds. It installs nothing: setup.sh does that.
# shellcheck source=scripts/lib/all.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/lib/all.sh"

parse_build_options "$@"
refuse_other_options "Usage: build.sh [options]" "Builds the driver and the benchmark programs."
use_installed_tools
build_projects "${only[@]}"
