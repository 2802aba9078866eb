// The limits of the chosen device: its FMA rate per type, and its bandwidth by working set.
#pragma once

#include <tensorbench/library.hpp>

namespace tensorbench::opencl {

Probe ceiling_probe(const Settings& settings);

}  // namespace tensorbench::opencl
