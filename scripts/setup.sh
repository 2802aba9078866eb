#!/usr/bin/env bash
# Installs the dependencies. The other scripts do this by themselves.
# shellcheck source=scripts/lib/all.sh
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/lib/all.sh"

parse_build_options "$@"
refuse_other_options "Usage: setup.sh [--deps conda|system]" "Installs what the build needs."
set_up
