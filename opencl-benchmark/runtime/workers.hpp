// Keeps a CPU driver's worker threads off each other's cores.
//
// PoCL's workers sleep between commands. Linux often wakes them all on one core, and a short kernel
// is over before it moves them. POCL_AFFINITY would prevent that, but ignores the affinity mask.
#pragma once

#include <sys/types.h>

#include <set>

namespace tensorbench::opencl {

/// The threads of this process.
std::set<pid_t> thread_ids();

/// Deals the CPUs that the caller may use into `shares` disjoint sets, and confines each thread
/// that is not among `earlier` to the next set in turn. With fewer CPUs than shares, it does
/// nothing.
void spread_new_threads(const std::set<pid_t>& earlier, int shares);

}  // namespace tensorbench::opencl
