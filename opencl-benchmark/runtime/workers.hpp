// Keeps a CPU driver's worker threads off each other's cores.
//
// PoCL's workers sleep between commands. Linux often wakes them all on one core, and a short kernel
// is over before it moves them. POCL_AFFINITY would prevent that, but ignores the affinity mask.
#pragma once

#include <vector>

#include "support/threads.hpp"

namespace tensorbench::opencl {

/// Deals the CPUs that the caller may use into `shares` disjoint sets, and confines each thread
/// that is not among `earlier` to the next set in turn. With fewer CPUs than shares, it does
/// nothing.
void spread_new_threads(const std::vector<int>& earlier, int shares);

}  // namespace tensorbench::opencl
